package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A localPod is a composed pod whose ConfigMaps and Secrets are files on this
// machine, so that its program can read them.
type localPod struct {
	t    *testing.T
	spec corev1.PodSpec
	root string

	// paths turns a path in the pod into one under root.
	paths *strings.Replacer
	env   map[string]string
}

// localPods returns an example's pods whose component starts with prefix.
func localPods(t *testing.T, composed []*unstructured.Unstructured, prefix string) []*localPod {
	t.Helper()
	var pods []*localPod
	for _, u := range composed {
		if pod := podOf(t, u); pod != nil && strings.HasPrefix(pod.Labels["app.kubernetes.io/component"], prefix) {
			pods = append(pods, newLocalPod(t, pod, composed))
		}
	}
	return pods
}

func newLocalPod(t *testing.T, pod *corev1.Pod, composed []*unstructured.Unstructured) *localPod {
	t.Helper()
	spec := pod.Spec
	p := &localPod{t: t, spec: spec, root: t.TempDir(), env: map[string]string{"POD_IP": "127.0.0.1", "AZURE_STORAGE_KEY": "a2V5"}}
	mounts := spec.Containers[0].VolumeMounts
	var pairs []string
	for _, mount := range mounts {
		rig.Must(t, os.MkdirAll(p.root+mount.MountPath, 0o700))
		pairs = append(pairs, "="+mount.MountPath, "="+p.root+mount.MountPath, ": "+mount.MountPath, ": "+p.root+mount.MountPath)
	}
	p.paths = strings.NewReplacer(pairs...)
	for _, mount := range mounts {
		volume := spec.Volumes[slices.IndexFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]
		for name, content := range filesOf(t, volume, composed) {
			rig.Must(t, os.WriteFile(filepath.Join(p.root, mount.MountPath, name), []byte(p.paths.Replace(content)), 0o600))
		}
	}
	if helperConfig := pod.Annotations[podspec.AnnotationHelperConfig]; helperConfig != "" {
		p.prepare(helperConfig)
	}
	return p
}

// prepare runs the init container's code in this process, since its program reads fixed paths.
func (p *localPod) prepare(text string) {
	var helperConfig protocol.PodConfig
	rig.Must(p.t, json.Unmarshal([]byte(text), &helperConfig))
	config := helperConfig.Prepare.Config
	config.From, config.To = p.root+config.From, p.root+config.To
	for name, value := range p.env {
		p.t.Setenv(name, value)
	}
	rig.Must(p.t, prepare.Pod{}.Run(p.t.Context(), helperConfig.Prepare))
}

func filesOf(t *testing.T, volume corev1.Volume, composed []*unstructured.Unstructured) map[string]string {
	t.Helper()
	var wanted []string
	switch {
	case volume.Secret != nil:
		wanted = []string{"Secret/" + volume.Secret.SecretName}
	case volume.ConfigMap != nil:
		wanted = []string{"ConfigMap/" + volume.ConfigMap.Name}
	case volume.Projected != nil:
		for _, source := range volume.Projected.Sources {
			wanted = append(wanted, "ConfigMap/"+source.ConfigMap.Name)
		}
	}
	files := map[string]string{}
	for _, u := range composed {
		switch {
		case !slices.Contains(wanted, u.GetKind()+"/"+u.GetName()):
		case u.GetKind() == "Secret":
			for name, content := range rig.As[corev1.Secret](t, u).Data {
				files[name] = string(content)
			}
		default:
			for name, content := range rig.As[corev1.ConfigMap](t, u).Data {
				files[name] = content
			}
		}
	}
	return files
}

// command prepares a container's command as the kubelet would, for the program
// of the same name on PATH.
func (p *localPod) command(line []string, more ...string) *exec.Cmd {
	expand := strings.NewReplacer("$$", "$", "$(POD_IP)", p.env["POD_IP"])
	var args []string
	for _, arg := range line[1:] {
		args = append(args, p.paths.Replace(expand.Replace(arg)))
	}
	cmd := exec.CommandContext(p.t.Context(), rig.Program(p.t, filepath.Base(line[0])), append(args, more...)...)
	cmd.Dir, cmd.Env = p.root, []string{"PATH=" + os.Getenv("PATH")}
	for name, value := range p.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

func (p *localPod) main(flags ...string) *exec.Cmd {
	main := p.spec.Containers[0]
	return p.command(slices.Concat(main.Command, main.Args), flags...)
}

// serves starts cmd, and returns nil once a path answers, or else why it ended.
func serves(cmd *exec.Cmd, address, path string) error {
	var log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop() // it may have ended already
	for {
		select {
		case err := <-ended:
			return fmt.Errorf("%s ended before it was ready: %w\n%s", cmd, err, &log)
		case <-time.After(50 * time.Millisecond):
		}
		response, err := http.Get("http://" + address + path)
		if err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			err := cmd.Process.Kill()
			<-ended
			return err
		}
	}
}

// Nothing here opens an object store: -modules stops after the config's check,
// and the runtime config is loaded by a target that needs nothing else.
func TestCortexAcceptsEveryConfig(t *testing.T) {
	server := rig.Function(t)
	var checked []*localPod
	for _, e := range rig.Examples(t) {
		pods := localPods(t, e.Preview(t, server).Composed, "cortex-")
		for _, pod := range pods {
			if out, err := pod.main("-modules").CombinedOutput(); err != nil {
				t.Errorf("%s: %q: %v\n%s", e.Name, pod.spec.Containers[0].Command, err, out)
			}
		}
		if len(pods) > 0 {
			if err := loadRuntimeConfig(pods[0]); err != nil {
				t.Errorf("%s: %v", e.Name, err)
			}
		}
		checked = append(checked, pods...)
	}
	if len(checked) == 0 {
		t.Fatal("no example runs Cortex")
	}
	t.Logf("checked the config and flags of %d workloads", len(checked))

	// The checks above prove something only if they can fail.
	// Cortex may exit before it has logged why a module failed, so the cause is shown by two files that differ in one letter.
	pod, misspelt := checked[0], []byte("overides: {}\n")
	rig.Must(t, os.WriteFile(pod.root+"/etc/cortex/runtime-config.yaml", []byte("overrides: {}\n"), 0o600))
	rig.Must(t, loadRuntimeConfig(pod))
	rig.Must(t, os.WriteFile(pod.root+"/etc/cortex/runtime-config.yaml", misspelt, 0o600))
	if err := loadRuntimeConfig(pod); err == nil || !strings.Contains(err.Error(), "error running cortex") {
		t.Errorf("a misspelt runtime config gave error %v", err)
	}
	out, err := pod.command([]string{"cortex", "-modules"}, "-config.file="+rig.WriteFile(t, misspelt)).CombinedOutput()
	if err == nil || !bytes.Contains(out, []byte("overides")) {
		t.Errorf("a misspelt config gave error %v: %s", err, out)
	}
}

func loadRuntimeConfig(pod *localPod) error {
	address := rig.FreeAddress(pod.t)
	host, port, _ := strings.Cut(address, ":")
	return serves(pod.main("-target=overrides-exporter", "-server.http-listen-address="+host, "-server.http-listen-port="+port,
		"-server.grpc-listen-address="+host, "-server.grpc-listen-port=0"), address, "/ready")
}

// Prometheus has no flag that only checks its config. It reads that before it
// listens, and scrapes only afterwards, so it is given an address that is taken.
func TestPrometheusAcceptsEveryConfig(t *testing.T) {
	// Debian's package, which brings promtool, has an older one.
	if help, _ := exec.Command("prometheus", "--help").CombinedOutput(); !bytes.Contains(help, []byte("--[no-]agent")) {
		t.Skip("Prometheus 3 is not installed; run hack/install-tools prometheus")
	}
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(t, err)
	defer taken.Close()
	accepts := func(pod *localPod) (bool, []byte) {
		line := slices.DeleteFunc(slices.Clone(pod.spec.Containers[0].Command), func(arg string) bool { return strings.HasPrefix(arg, "--web.listen-address") })
		out, _ := pod.command(line, "--web.listen-address="+taken.Addr().String()).CombinedOutput() // it fails either way
		return bytes.Contains(out, []byte("address already in use")), out
	}

	server := rig.Function(t)
	var checked []*localPod
	for _, e := range rig.Examples(t) {
		for _, pod := range localPods(t, e.Preview(t, server).Composed, "prometheus-agent") {
			if ok, out := accepts(pod); !ok {
				t.Errorf("%s:\n%s", e.Name, out)
			}
			checked = append(checked, pod)
		}
	}
	if len(checked) == 0 {
		t.Fatal("no example runs the agent")
	}
	rig.Must(t, os.WriteFile(checked[0].root+"/etc/prometheus/prometheus.yml", []byte("scrape_config: []\n"), 0o600))
	if ok, out := accepts(checked[0]); ok {
		t.Errorf("a misspelt config passes, so the checks above prove nothing:\n%s", out)
	}
}
