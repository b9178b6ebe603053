package supervise

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestEtcdIsAwaitedUntilAnyEndpointListens(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ht.Must(t, err)
	defer listener.Close()
	Replica{}.AwaitEtcd(t.Context(), []string{"://", "https://" + listener.Addr().String()})
	conn, err := listener.Accept()
	ht.Must(t, err)
	conn.Close()

	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	Replica{}.AwaitEtcd(stopped, []string{"://"})
}

func TestALaterReplicaStartsOnceTheServiceLeadsToAnother(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ht.Must(t, err)
	defer listener.Close()
	ReplicaIn("demo-1").AwaitAnother(t.Context(), "https://"+listener.Addr().String(), time.Hour)
	conn, err := listener.Accept()
	ht.Must(t, err)
	conn.Close()
}

func TestOnlyLaterReplicasWaitForAnotherAndNotForEver(t *testing.T) {
	const leadsNowhere, limit = "://", 8 * time.Second
	for pod, want := range map[string]time.Duration{"demo-0": 0, "demo-1": limit, "demo-0-2": limit, "demo-10": limit} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			ReplicaIn(pod).AwaitAnother(t.Context(), leadsNowhere, limit)
			ht.Equal(t, time.Since(began), want)
		})
	}
}
