package integration

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// The informer stands for a kubelet on a machine that stays up during the restore.
func TestAClientThatSurvivesARestoreOfSQLiteCatchesUp(t *testing.T) {
	s, claim, ctx := rig.NewSnapshots(t), snapshot.Claim(t.TempDir()), t.Context()
	server := rig.APIServerOnKine(t, s.Backup.SQLiteVolume)
	guest := kubernetes.NewForConfigOrDie(server.Config)
	factory := informers.NewSharedInformerFactory(guest, 0)
	seen := factory.Core().V1().Namespaces().Lister()
	factory.Start(ctx.Done())

	create := func(name string) {
		t.Helper()
		_, err := guest.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
		rig.Must(t, err)
	}
	sees := func(name string) bool { _, err := seen.Get(name); return err == nil }
	await := func(name string) {
		t.Helper()
		// client-go waits up to a minute between its attempts to reconnect.
		if wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, 90*time.Second, true, func(context.Context) (bool, error) { return sees(name), nil }) != nil {
			t.Fatalf("the client never sees the Namespace %s", name)
		}
	}

	create("before")
	_, err := s.Source.Take(ctx, claim, s.Backup, snapshotTime)
	rig.Must(t, err)
	// These writes put the client's revision further ahead than a restarted API server's own writes would reach.
	for i := range 300 {
		create(fmt.Sprint("lost-", i))
	}
	await("lost-299")

	_, err = s.RestoreFrom(ctx, claim)
	rig.Must(t, err)
	server.Restart(t, filepath.Join(s.Restore.Volume, "restored"))
	create("after")
	await("after")
	ht.Equal(t, []bool{sees("before"), sees("lost-0")}, []bool{true, false})
}
