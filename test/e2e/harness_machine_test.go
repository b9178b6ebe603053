package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// guestDNS is where k0s puts CoreDNS in the default range of Services.
const guestDNS = "10.53.0.10"

func needMachines(t *testing.T) {
	t.Helper()
	needPrivateHost(t, "has machines to spare")
}

// needEmulation is for a test that doesn't call t.Parallel: an emulated machine takes all of two cores.
func needEmulation(t *testing.T) {
	t.Helper()
	needMachines(t)
	needEnv(t, "E2E_EMULATE")
	if runtime.GOARCH != "amd64" {
		skip(t, "the emulated machines run this machine's programs, and are amd64")
	}
}

// slowly is eventually, for what waits on an emulated machine.
func slowly(t testing.TB, what string, check func() error) {
	t.Helper()
	began := time.Now()
	err := poll(check)
	for tries := 1; err != nil && tries < 4; tries++ {
		t.Logf("still waiting until %s %v", what, err)
		err = poll(check)
	}
	if err != nil {
		t.Fatalf("gave up after %s of waiting until %s %v", time.Since(began).Round(time.Second), what, err)
	}
	t.Logf("%s: %s", time.Since(began).Round(time.Second), what)
}

// startWithOwnShare starts a command as a session of its own, with a nice value. A kernel may share the processors
// among sessions, and each container is one. In the test's session, all machines would have the share of one program.
func startWithOwnShare(t *testing.T, cmd *exec.Cmd, nice int) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	must(t, cmd.Start())
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/autogroup", cmd.Process.Pid), fmt.Append(nil, nice), 0) // other kernels have no such file
}

// runUntilTheEnd runs hack/testhost until the test has ended and the clean-ups added after this one have run.
// The function that it returns has an error once the command has ended by itself.
func runUntilTheEnd(t *testing.T, args ...string) (alive func() error) {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, os.Getenv("E2E_TESTHOST"), args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &log, &log, time.Second
	startWithOwnShare(t, cmd, -5)
	var ending error
	ended := make(chan struct{})
	go func() {
		err := cmd.Wait()
		ending = errors.Join(fmt.Errorf("%q ended after saying:\n%s", args, log.Bytes()[max(0, log.Len()-4000):]), err)
		close(ended)
	}()
	t.Cleanup(func() {
		if t.Failed() && os.Getenv("E2E_KEEP") != "" {
			t.Logf("%q is kept, as process %d of the host", args, cmd.Process.Pid)
			return
		}
		_ = cmd.Process.Kill() // it may have ended
		if <-ended; t.Failed() {
			t.Log(ending)
		}
	})
	return func() error {
		select {
		case <-ended:
			return ending
		default:
			return nil
		}
	}
}

// startMachine starts a machine in Linux namespaces, and joins it with the published command or, for k0s, the published token.
func (c *cluster) startMachine(t *testing.T, name string) (alive func() error) {
	t.Helper()
	join := c.secret("join").Data
	if c.distribution != k0s {
		return runUntilTheEnd(t, "kubeadm-machine", name, c.status("version"), string(join["command"]))
	}
	bootstrap := filepath.Join(t.TempDir(), "bootstrap.kubeconfig")
	must(t, os.WriteFile(bootstrap, bootstrapKubeconfig(t, join["token"]), 0o600))
	return runUntilTheEnd(t, "machine", name, bootstrap, "--cluster-dns="+guestDNS)
}

// startMachines starts machines, and waits until their Nodes are ready.
func (c *cluster) startMachines(t *testing.T, names ...string) {
	t.Helper()
	var machines []func() error
	for _, name := range names {
		machines = append(machines, c.startMachine(t, name))
	}
	guest := c.guest()
	describeOnFailure(t, guest)
	for i, name := range names {
		eventually(t, name+" is ready", func() error {
			must(t, machines[i]())
			return nodeReady(guest, name)
		})
	}
}

// An emulated machine has a kernel of its own.
type emulated struct{ name string }

// emulate boots an outside "machine", or a "node" of the host.
func emulate(t *testing.T, role, name string, d distribution) emulated {
	t.Helper()
	m := emulated{name}
	alive := runUntilTheEnd(t, "emulate", role, name, d.name)
	t.Cleanup(func() {
		if t.Failed() {
			journal, err := m.run("journalctl --no-pager --lines=40 | cut -c 1-400")
			t.Logf("the journal of %s (%v):\n%s", name, err, journal)
		}
	})
	slowly(t, name+" has booted", func() error {
		must(t, alive())
		_, err := m.run("systemctl is-active multi-user.target")
		return err
	})
	return m
}

// run runs a script as root, and returns all that it printed.
func (m emulated) run(script string) (string, error) {
	output, err := run(script, os.Getenv("E2E_TESTHOST"), "shell", m.name)
	if err != nil {
		err = fmt.Errorf("%w%s", err, output)
	}
	return output, err
}

func (m emulated) must(t *testing.T, script string) string {
	t.Helper()
	output, err := m.run(script)
	must(t, err)
	return output
}

// addEmulatedNode gives the private host the node to which it sends privileged pods.
// Call it before newNamespace, so that the node outlasts the namespace.
func addEmulatedNode(t *testing.T, d distribution) emulated {
	t.Helper()
	name := fmt.Sprint("emulated-", time.Now().Unix())
	t.Cleanup(func() {
		if !t.Failed() || os.Getenv("E2E_KEEP") == "" {
			must(t, client.IgnoreNotFound(host.Delete(ctx, &corev1.Node{ObjectMeta: named("", name)})))
		}
	})
	m := emulate(t, "node", name, d)
	slowly(t, name+" is a ready node of the host", func() error { return nodeReady(host, name) })
	return m
}

func nodeReady(k *kube, name string) error {
	node := object("v1", "Node", "", name)
	if err := k.refresh(node); err != nil {
		return err
	}
	return isTrue(node, "Ready")
}

// describeOnFailure prints the guest's pods, with the warnings and logs of those that aren't ready.
func describeOnFailure(t *testing.T, guest *kube) {
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		var pods corev1.PodList
		var events corev1.EventList
		err := errors.Join(guest.List(ctx, &pods), guest.List(ctx, &events, client.MatchingFields{"type": corev1.EventTypeWarning}))
		var b strings.Builder
		fmt.Fprintf(&b, "\n== The guest's pods (%v)\n", err)
		for _, pod := range pods.Items {
			fmt.Fprintf(&b, "%s/%s on %s: %s, ready: %t, %d restarts\n",
				pod.Namespace, pod.Name, pod.Spec.NodeName, pod.Status.Phase, podReady(pod), restarts(pod))
			if podReady(pod) {
				continue
			}
			for _, e := range events.Items {
				if e.InvolvedObject.UID == pod.UID {
					fmt.Fprintf(&b, "  %s x%d: %.400s\n", e.Reason, e.Count, e.Message)
				}
			}
			options := &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name, TailLines: new(int64(10))}
			log, _ := guest.clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).DoRaw(ctx) // else it holds the refusal
			fmt.Fprintf(&b, "%.3000s\n", log)
		}
		fmt.Fprintln(t.Output(), b.String())
	})
}

// step runs a subtest on the cluster, and ends the test if it fails.
func (c *cluster) step(t *testing.T, name string, test func(t *testing.T, c *cluster)) {
	t.Helper()
	if !t.Run(name, func(t *testing.T) {
		ns := *c.namespace
		ns.t = t
		test(t, &cluster{namespace: &ns, name: c.name})
	}) {
		t.FailNow()
	}
}
