package controlplane

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// stubs stand in for the guest and the clock. A query is answered from the file
// named after what it gets, and fails if there is none. The script is stopped as
// the kubelet would stop it.
const stubs = `
timeout() { shift; "$@"; }
kubectl() {
  shift
  echo "$*" >>calls
  [ "$1" != get ] || cat "answer-$2"
}
sleep() {
  echo >>ticks
  [ "$(wc -l <ticks)" -lt "$TICKS" ] || kill $$
}
`

// runSync runs the sidecar as its pod has it, among the given files. It returns
// its folder and its calls of kubectl.
func runSync(t *testing.T, ticks int, files map[string]string) (dir string, calls []string) {
	t.Helper()
	dir = t.TempDir()
	files["kubeconfig"], files["calls"], files["bundle/system.yaml"] = "", "", "# system\n"
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}

	script := strings.NewReplacer("$$", "$", "/etc/managed-cluster/bundle", "bundle", "/tmp/", "tmp/").Replace(syncScript)
	cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", stubs+script)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "TICKS=" + strconv.Itoa(ticks), "KUBECTL=kubectl", "KUBECONFIG=kubeconfig", "MANIFESTS_DIR=lib/manifests",
		"ADDON_KINDS=addons", "GENERATION_LABEL=generation", "POOL_LABEL=example.com/pool",
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("the script failed: %v\n%s", err, out)
	}
	return dir, strings.Split(read(t, dir, "calls"), "\n")
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// wantCalls compares the calls that start with a verb, without their common flags.
func wantCalls(t *testing.T, calls []string, verb string, want ...string) {
	t.Helper()
	var got []string
	for _, call := range calls {
		if rest, found := strings.CutPrefix(call, verb+" "); found {
			got = append(got, strings.TrimSuffix(rest, " --ignore-not-found --wait=false"))
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("%s: -want +got:\n%s", verb, diff)
	}
}

func TestOnlySilentNodesWhosePodsWillNotReturnAreRemoved(t *testing.T) {
	const pools = "\nfixed 2 demo-fixed\nburst 2 \n"
	for name, c := range map[string]struct {
		pools, nodes string
		want         []string
	}{
		"a pod that is being replaced":  {pools, "demo-fixed-0 fixed Unknown\ndemo-fixed-1 fixed Unknown\n", nil},
		"a scale-down":                  {pools, "demo-fixed-2 fixed Unknown\ndemo-fixed-10 fixed Unknown\n", []string{"demo-fixed-2", "demo-fixed-10"}},
		"a pod that is still stopping":  {pools, "demo-fixed-2 fixed True\ndemo-fixed-3 fixed False\ndemo-fixed-4 fixed \n", nil},
		"a pool that changed its kind":  {pools, "demo-fixed-5d4f8-x7k2p fixed Unknown\n", []string{"demo-fixed-5d4f8-x7k2p"}},
		"a Deployment that is short":    {pools, "a burst True\nb burst Unknown\ndemo-fixed-0 fixed True\n", nil},
		"a Deployment that is complete": {pools, "a burst True\nb burst Unknown\nc burst True\n", []string{"b"}},
		"the last pool, gone":           {"\n", "demo-fixed-0 fixed Unknown\ndemo-fixed-1 fixed True\n", []string{"demo-fixed-0"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, calls := runSync(t, 30, map[string]string{"bundle/pools": c.pools, "answer-nodes": c.nodes})
			wantCalls(t, calls, "delete node", c.want...)
			if !strings.HasPrefix(calls[0], "get nodes --selector=example.com/pool ") {
				t.Errorf("the query takes in machines that joined from outside: %s", calls[0])
			}
		})
	}
}

func TestAClusterThatNeverHadPoolsOrAddonsIsLeftAlone(t *testing.T) {
	_, calls := runSync(t, 30, map[string]string{"answer-nodes": "a pool Unknown\n", "answer-addons": "Namespace/a/\n"})
	wantCalls(t, calls, "delete")
}

func TestObjectsOfEarlierGenerationsThatAreNotListedArePrunedOnce(t *testing.T) {
	_, calls := runSync(t, 10, map[string]string{
		"bundle/addon-objects": "7\nDaemonSet/agent/addon\nClusterRole/ours:agent/\n",
		"answer-addons":        "DaemonSet/agent/addon\nDaemonSet/agent/old\nDaemonSet/agent/add\nClusterRole/ours:agent/\nNamespace/old/\n",
	})
	wantCalls(t, calls, "delete", "DaemonSet/agent --namespace=old", "DaemonSet/agent --namespace=add", "Namespace/old --namespace=")
	if !strings.Contains(calls[0], " --selector=generation<7 ") {
		t.Errorf("the query takes in objects that this pod has not heard of: %s", calls[0])
	}
}

func TestPruningIsTriedAgainWhileTheGuestDoesNotAnswer(t *testing.T) {
	_, calls := runSync(t, 10, map[string]string{"bundle/addon-objects": "2\n"})
	wantCalls(t, calls, "delete")
	if queries := strings.Count(strings.Join(calls, "\n"), "get addons"); queries < 2 {
		t.Errorf("got %d queries", queries)
	}
}

func TestEachStackGetsAFolderAndOneThatIsAbsentStays(t *testing.T) {
	dir, _ := runSync(t, 1, map[string]string{
		"bundle/addons.yaml": "# new\n",
		"lib/manifests/managed-cluster-addons/managed-cluster-addons.yaml":                 "# old\n",
		"lib/manifests/managed-cluster-manifests-from/managed-cluster-manifests-from.yaml": "# kept\n",
	})
	for stack, want := range map[string]string{"system": "# system\n", "addons": "# new\n", "manifests-from": "# kept\n"} {
		name := "managed-cluster-" + stack
		if got := read(t, dir, "lib/manifests", name, name+".yaml"); got != want {
			t.Errorf("%s holds %q, want %q", stack, got, want)
		}
	}
}
