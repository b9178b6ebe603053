package milestone

import (
	"context"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestAMilestoneIsAwaitedAndDoesNotOutlastAReboot(t *testing.T) {
	dir := t.TempDir()
	time.AfterFunc(30*time.Millisecond, func() { ht.Must(t, Prepared.Set(dir, true)) })
	ht.Equal(t, []bool{Prepared.Await(t.Context(), dir), Installed.Reached(dir)}, []bool{true, false})

	ht.Write(t, Prepared.path(dir), "boot of-yesterday\n")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	ht.Equal(t, Prepared.Await(stopped, dir), false)
}
