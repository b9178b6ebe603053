package integration

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/google/go-cmp/cmp"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A kubernetesDir is a folder with the programs of one release.
type kubernetesDir string

func installedKubernetes(t *testing.T) kubernetesDir {
	return kubernetesDir(filepath.Dir(rig.Program(t, "kube-apiserver")))
}

// With ADD_KUBERNETES set to folders of programs, the test puts their releases into the table instead.
func TestTheTableOfReleasesIsWhatTheProgramsSay(t *testing.T) {
	releases := slices.Clone(program.Releases())
	if dirs := filepath.SplitList(os.Getenv("ADD_KUBERNETES")); len(dirs) > 0 {
		for _, dir := range dirs {
			release := kubernetesDir(dir).survey(t)
			releases = append(slices.DeleteFunc(releases, func(r program.Release) bool { return r.Minor == release.Minor }), release)
		}
		slices.SortFunc(releases, func(a, b program.Release) int { return a.Minor - b.Minor })
		rig.Must(t, os.WriteFile(filepath.Join(rig.Root, "internal/distro/program/releases.txt"), []byte(program.Format(releases)), 0o644))
		return
	}

	want := installedKubernetes(t).survey(t)
	at := slices.IndexFunc(releases, func(r program.Release) bool { return r.Minor == want.Minor })
	if at < 0 {
		t.Fatalf("the table lacks Kubernetes 1.%d", want.Minor)
	}
	if diff := cmp.Diff(want, releases[at]); diff != "" {
		t.Errorf("-the programs +the table:\n%s", diff)
	}
}

// run returns what a program prints. Its arguments make it stop once it has checked its flags and its
// config, before it listens or touches the machine.
func (d kubernetesDir) run(t *testing.T, name program.List, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	missing := filepath.Join(dir, "missing")
	stop := []string{"--secure-port=-1", "--cert-dir=" + dir}
	switch name {
	case program.Kubelet:
		stop = []string{"--tls-cipher-suites=none", "--tls-cert-file=" + missing, "--tls-private-key-file=" + missing, "--kubeconfig=" + missing, "--root-dir=" + dir}
	case program.KubeProxy:
		stop = []string{"--proxy-mode=none", "--kubeconfig=" + missing}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, filepath.Join(string(d), string(name)), append(stop, args...)...).CombinedOutput()
	if len(out) == 0 || ctx.Err() != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

var (
	loggedFlag     = regexp.MustCompile(`FLAG: --([^=]+)=`)
	gateInHelp     = regexp.MustCompile(`(\w+)=true\|false \(\w+ - default=(\w+)\)`)
	gateInMetrics  = regexp.MustCompile(`kubernetes_feature_enabled\{name="(\w+)".*\} (\d)`)
	lockedGate     = regexp.MustCompile(`cannot set feature gate (\w+) to`)
	admissionNames = regexp.MustCompile(`Comma-delimited list of admission plugins: ([\w, ]+)\.`)
)

func (d kubernetesDir) survey(t *testing.T) program.Release {
	t.Helper()
	gates := map[string]program.Mark{}
	release := program.Release{Names: map[program.List]map[string]program.Mark{program.Gates: gates, program.AdmissionPlugins: {}}}
	_, err := fmt.Sscanf(d.run(t, program.APIServer, "--version"), "Kubernetes v1.%d.%d", &release.Minor, &release.Patch)
	rig.Must(t, err)

	for _, name := range []program.List{program.APIServer, program.ControllerManager, program.Scheduler, program.Kubelet, program.KubeProxy} {
		// The log has the hidden and deprecated flags too, which the help leaves out.
		release.Names[name] = map[string]program.Mark{}
		for _, match := range loggedFlag.FindAllStringSubmatch(d.run(t, name, "-v=1"), -1) {
			release.Names[name][strings.ReplaceAll(match[1], "_", "-")] = program.Present
		}
		if len(release.Names[name]) == 0 {
			t.Fatalf("%s of 1.%d logs no flags", name, release.Minor)
		}
		help := d.run(t, name, "--help")
		for _, match := range gateInHelp.FindAllStringSubmatch(help, -1) {
			gates[match[1]] = map[string]program.Mark{"true": program.On, "false": program.Off}[match[2]]
		}
		if match := admissionNames.FindStringSubmatch(help); match != nil {
			for plugin := range strings.SplitSeq(match[1], ", ") {
				release.Names[program.AdmissionPlugins][plugin] = program.Present
			}
		}
	}
	// Earlier releases have no such metric. No cluster runs them, so they only show what was removed since.
	if release.Minor >= 26 {
		maps.Copy(gates, d.runningGates(t))
	}
	return release
}

// runningGates asks a running API server for its feature gates, since the help leaves out the stable and
// the deprecated ones. It then finds the locked ones, by asking for the other value of each.
func (d kubernetesDir) runningGates(t *testing.T) map[string]program.Mark {
	t.Helper()
	config := d.startAPIServer(t, nil)
	_, metrics := get(t, config, "/metrics")
	gates, flipped := map[string]program.Mark{}, map[string]string{}
	for _, match := range gateInMetrics.FindAllStringSubmatch(metrics, -1) {
		gates[match[1]] = map[string]program.Mark{"1": program.On, "0": program.Off}[match[2]]
		flipped[match[1]] = fmt.Sprintf("%s=%t", match[1], match[2] == "0")
	}
	for {
		answer := d.run(t, program.APIServer, "--feature-gates="+strings.Join(slices.Collect(maps.Values(flipped)), ","))
		locked := lockedGate.FindAllStringSubmatch(answer, -1)
		if len(locked) == 0 {
			return gates
		}
		for _, match := range locked {
			if name := match[1]; flipped[name] != "" {
				gates[name] = map[program.Mark]program.Mark{program.On: program.LockedOn, program.Off: program.LockedOff}[gates[name]]
				delete(flipped, name)
			}
		}
	}
}

// startAPIServer starts an API server with some more flags, for the length of the test.
func (d kubernetesDir) startAPIServer(t *testing.T, flags map[string]string) *rest.Config {
	t.Helper()
	log.SetLogger(logr.Discard())
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlane: envtest.ControlPlane{
			Etcd:      &envtest.Etcd{Path: rig.Program(t, "etcd")},
			APIServer: &envtest.APIServer{Path: filepath.Join(string(d), "kube-apiserver")},
		},
	}
	for name, value := range flags {
		env.ControlPlane.APIServer.Configure().Set(name, value)
	}
	t.Cleanup(func() { rig.Must(t, env.Stop()) })
	config, err := env.Start()
	rig.Must(t, err)
	return config
}

func get(t *testing.T, config *rest.Config, path string) (status int, body string) {
	t.Helper()
	client, err := rest.HTTPClientFor(config)
	rig.Must(t, err)
	response, err := client.Get(strings.TrimSuffix(config.Host, "/") + path)
	rig.Must(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	rig.Must(t, err)
	return response.StatusCode, string(content)
}
