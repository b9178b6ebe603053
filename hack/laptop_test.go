// Package hack tests the scripts in this folder that users run.
package hack

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// standIn records each call with its kubeconfig, and answers the script's questions.
// It shows what hack/laptop asks of kind and Docker. Only the GitHub workflow shows that they do it.
const standIn = `#!/bin/sh
echo "${0##*/} $* [$KUBECONFIG]" >>"$CALLS"
case "${0##*/} $*" in
"kind get clusters") printf '%s\n' $CLUSTERS ;;
"docker info"*Cgroup*) echo "${CGROUP:-2}" ;;
"docker info"*Security*) echo "[name=seccomp,profile=builtin $SECURITY]" ;;
"docker info") exit "${DOCKER_STATUS:-0}" ;;
"docker version"*) echo arm64 ;;
"docker exec -i"*) read -r _ ;;
esac
`

// laptop runs a copy of hack/laptop on a machine that lacks one program, if that is named.
func laptop(t *testing.T, command, lacking string, env ...string) (output string, calls []string, kubeconfig string, err error) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	write := func(path string, content []byte) {
		must(os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		must(os.WriteFile(filepath.Join(dir, path), content, 0o700))
	}
	for _, path := range []string{"hack/laptop", "example/laptop/xr.yaml"} {
		content, err := os.ReadFile("../" + path)
		must(err)
		write(path, content)
	}
	for _, path := range strings.Fields("hack/install hack/install-tools hack/xpkg bin/curl bin/docker bin/go bin/helm bin/kind bin/kubectl bin/openssl") {
		if path != "bin/"+lacking {
			write(path, []byte(standIn))
		}
	}
	for _, program := range strings.Fields("bash date dirname grep mkdir rm sed") {
		path, err := exec.LookPath(program)
		must(err)
		must(os.Symlink(path, filepath.Join(dir, "bin", program)))
	}
	write("calls", nil)

	cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "bin/bash"), strings.Fields("hack/laptop "+command)...)
	cmd.Dir = dir
	cmd.Env = append([]string{"PATH=" + dir + "/bin", "HOME=" + dir, "PWD=" + dir, "CALLS=" + dir + "/calls", "KUBECONFIG=production.kubeconfig"}, env...)
	printed, failure := cmd.CombinedOutput()
	recorded, err := os.ReadFile(filepath.Join(dir, "calls"))
	must(err)
	for line := range strings.Lines(string(recorded)) {
		calls = append(calls, strings.TrimSpace(line))
	}
	return string(printed), calls, dir + "/dist/laptop/host.kubeconfig", failure
}

func TestLaptopTouchesOnlyItsOwnCluster(t *testing.T) {
	const others = "kind function-managed-cluster-2"
	for name, tc := range map[string]struct{ command, clusters, want, unwanted string }{
		"the first run": {"up", others, "kind create cluster", "kind delete"},
		"a second run":  {"up", others + " function-managed-cluster", "install example/composition.yaml", "kind create"},
		"for the tests": {"host v1.36.5 v1.37.2", others, "function-managed-cluster laptop.invalid/node:v1.37.2", "xpkg"},
		"down":          {"down", others + " function-managed-cluster", "kind delete cluster", "kubectl"},
	} {
		t.Run(name, func(t *testing.T) {
			output, calls, kubeconfig, err := laptop(t, tc.command, "", "CLUSTERS="+tc.clusters)
			all := strings.Join(calls, "\n")
			if err != nil || !strings.Contains(all, tc.want) || strings.Contains(all, tc.unwanted) {
				t.Fatalf("got %v and %q after these calls; want %q and no %q:\n%s", err, output, tc.want, tc.unwanted, all)
			}
			for _, call := range calls {
				if !strings.HasSuffix(call, "["+kubeconfig+"]") {
					t.Errorf("this call could reach the user's cluster: %s", call)
				}
				if strings.HasPrefix(call, "kind ") && !strings.HasPrefix(call, "kind get clusters") && !strings.Contains(call, " --name function-managed-cluster ") {
					t.Errorf("this call could reach another kind cluster: %s", call)
				}
			}
		})
	}
}

func TestLaptopNamesWhatIsMissingBeforeItCreatesAnything(t *testing.T) {
	for want, tc := range map[string]struct{ lacking, setting string }{
		"describes: helm":       {lacking: "helm"},
		"describes: docker":     {lacking: "docker"},
		"Docker doesn't answer": {setting: "DOCKER_STATUS=1"},
		"cgroup v1":             {setting: "CGROUP=1"},
		"rootless":              {setting: "SECURITY=name=rootless"},
	} {
		output, calls, _, err := laptop(t, "up", tc.lacking, strings.Fields(tc.setting)...)
		if err == nil || !strings.Contains(output, want) || strings.Contains(strings.Join(calls, "\n"), "kind ") {
			t.Errorf("got %v and %q after the calls %q; want an error with %q", err, output, calls, want)
		}
	}
}
