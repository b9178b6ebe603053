package scenario

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func (s *scenario) userData() map[string]string {
	return s.host.Get("Secret", s.get(machinePoolKey).Text("spec.template.spec.bootstrap.dataSecretName")).Data()
}

// runOnMachine runs a join script with programs that only print their arguments, of which the one named fails.
func runOnMachine(t *testing.T, script, failing string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for _, program := range []string{"k0s", "curl", "env", "install", "touch", "prepare"} {
		text := "#!/bin/sh\nprintf '%s|' " + program + ` "$@" >&2; echo >&2` + "\n"
		if program == "install" || program == "env" {
			text += "/bin/cat >/dev/null\n"
		}
		if program == failing {
			text += "exit 1\n"
		}
		if err := os.WriteFile(filepath.Join(dir, program), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "bash", "-c", script)
	command.Env = []string{"PATH=" + dir}
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestCloudInitRunsTheJoinCommand(t *testing.T) {
	const class = `machines: {classes: {small: {preJoinCommands: ["prepare {version}"], nodeName: "{{ v1.local_hostname }}", kubeletArgs: {cloud-provider: external}}}}`
	const pool = `machinePools: [{name: general, class: small, nodeLabels: {a: b}, nodeTaints: ["c:NoSchedule"]}]`
	for distribution, want := range map[string][]string{
		"k0s": {"prepare|v1.34.3+k0s.0|", "--labels=a=b,managedcluster.fn.crossplane.io/machine-pool=general|--taints=c:NoSchedule|" +
			"--kubelet-extra-args=--cloud-provider=external --hostname-override=node-1|\nk0s|start|"},
		"k3s": {"INSTALL_K3S_VERSION=v1.34.3+k3s1|K3S_URL=https://192.0.2.10:6443|", "--node-taint=c:NoSchedule|--kubelet-arg=cloud-provider=external|--node-name=node-1|"},
	} {
		s := withMachinePool(t, "distribution: "+distribution, pool).input(class).becomesReady()
		data := s.userData()
		rendered, isTemplate := strings.CutPrefix(strings.ReplaceAll(data["value"], "{{ v1.local_hostname }}", "node-1"), "## template: jinja\n#cloud-config\n")
		if !isTemplate || data["format"] != "cloud-config" {
			t.Fatalf("cloud-init would not render %v", data)
		}
		config := parseObject(t, rendered)
		wantSame(t, "the command", config.Text("write_files.0.path"), config.Text("runcmd.0"))

		output, err := runOnMachine(t, config.Text("write_files.0.content"), "")
		if wantIn(t, "what ran", output, append(want, "bootstrap-success.complete")...); err != nil {
			t.Error(err)
		}
		for _, failing := range map[string][]string{"k0s": {"prepare", "install", "k0s"}, "k3s": {"curl", "env"}}[distribution] {
			output, err := runOnMachine(t, config.Text("write_files.0.content"), failing)
			if wantNotIn(t, "what ran after "+failing+" failed", output, "bootstrap-success"); err == nil {
				t.Errorf("the script succeeded although %s failed", failing)
			}
		}
	}
}

func TestAFlatcarPoolIsOneThatTheUpdateAgentSelects(t *testing.T) {
	t.Parallel()
	const flatcar = `{machinePools: [{name: general, class: flatcar}], addons: {flatcarUpdates: {delivery: Provider}}}`
	s := withMachinePool(t, flatcar).becomesReady()
	var selected string
	for _, object := range s.host.All("Object") {
		for key, value := range object.Map("spec.forProvider.manifest.spec.template.spec.nodeSelector") {
			if object.Text("spec.forProvider.manifest.kind") == "DaemonSet" && value == "flatcar" {
				selected = key + "=flatcar"
			}
		}
	}
	wantSame(t, "the agent's selector", "x-kubernetes.io/distribution=flatcar", selected)
	kubeadm := s.host.All("KubeadmConfigTemplate")[0].Map("spec.template.spec")
	wantIn(t, "the Node's labels", kubeadm.Text("joinConfiguration.nodeRegistration.kubeletExtraArgs.node-labels.value"), selected)
	wantFields(t, kubeadm, `format: ignition`)
	wantFields(t, parseObject(t, kubeadm.Text("ignition.containerLinuxConfig.additionalConfig")), `systemd.units.0: {name: locksmithd.service, mask: true}`)

	data := withMachinePool(t, flatcar, `distribution: k0s`).becomesReady().userData()
	config := parseObject(t, data["value"])
	script, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(config.Text("storage.files.0.contents.source"), "data:;base64,"))
	if err != nil || data["format"] != "ignition" {
		t.Fatalf("Ignition cannot read %v: %v", data, err)
	}
	wantIn(t, "the script", string(script), "k0s install worker", selected)
	wantIn(t, "the unit", config.Text("systemd.units.0.contents"), "ExecStart="+config.Text("storage.files.0.path"))
	wantFields(t, config, `systemd.units.1: {name: locksmithd.service, mask: true}`)

	s.edit(`addons: {flatcarUpdates: {nodeSelector: {os: flatcar}}}`).keepsItsMachines()
	wantIn(t, "the warnings", s.warnings(), "spec.machinePools[0].nodeLabels lacks os=flatcar")
}
