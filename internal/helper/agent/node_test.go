package agent

import (
	"fmt"
	"net"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestANodeEndsWithEitherOfItsPrograms(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(runtime, kubelet string) string {
		return fmt.Sprint(RunNode(t.Context(), []string{"sh", "-c", runtime}, "runtime.sock", []string{kubelet}))
	}
	// The kubelet is not started while the runtime takes no connections.
	ht.Contains(t, run("sleep 0.2; exit 3", "no-such-kubelet"), "sh exited with status 3")

	listener, err := net.Listen("unix", "runtime.sock")
	ht.Must(t, err)
	defer listener.Close()
	const untilTheTestEnds = "exec >&- 2>&-; while [ -e runtime.sock ]; do sleep 0.1; done"
	ht.Contains(t, run(untilTheTestEnds, "no-such-kubelet"), "the pool's image must have no-such-kubelet")
	ht.Contains(t, run(untilTheTestEnds, "false"), "false exited with status 1")
}
