package sqlprobe

import (
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestKinesFlagsComeBeforeItsEnvironment(t *testing.T) {
	env := map[string]string{"KINE_CA_FILE": "/env/ca", "KINE_KEY_FILE": "/env/key"}
	got := KineTLS([]string{"--ca-file=/first", "--ca-file=/ca", "--server-key-file=/other", "--cert-file", "/cert", "--skip-verify"}, func(name string) string { return env[name] })
	ht.Equal(t, got, TLS{CAFile: "/ca", CertFile: "/cert", KeyFile: "/env/key", SkipVerify: true})
}

func TestOnlyANATSServerOnThePodsOwnAddressIsKines(t *testing.T) {
	for dataSource, want := range map[string]bool{
		"nats://": true, "nats://0.0.0.0:4222": true, "nats://localhost": true,
		"nats://localhost?noEmbed": false, "nats://nats.example.com": false,
	} {
		source, _ := ParseNATS(dataSource)
		if source.InPod() != want {
			t.Errorf("%s: want %v", dataSource, want)
		}
	}
}
