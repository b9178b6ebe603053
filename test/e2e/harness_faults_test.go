package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// expectCause waits until the cluster is not Ready and a condition that is not True
// has the reason and all of the words.
func (c *cluster) expectCause(fault time.Time, reason string, words ...string) metav1.Condition {
	c.t.Helper()
	var found metav1.Condition
	err := poll(func() error {
		u := c.get()
		unready := !meta.IsStatusConditionTrue(conditions(u), "Ready")
		for _, found = range conditions(u) {
			lacks := func(word string) bool { return !strings.Contains(found.Message, word) }
			if found.Status != metav1.ConditionTrue && found.Reason == reason && !slices.ContainsFunc(words, lacks) && unready {
				return nil
			}
		}
		return fmt.Errorf("it has:\n%s", describeConditions(u))
	})
	if err != nil {
		c.t.Fatalf("%s should be unready for the reason %q, with the words %q, but %v", c.name, reason, words, err)
	}
	c.t.Logf("%.0f s from the fault to %s=%s %s: %s", time.Since(fault).Seconds(), found.Type, found.Status, found.Reason, found.Message)
	return found
}

// inServer runs a shell command beside the first replica's server.
func (c *cluster) inServer(command string) (string, error) {
	return kubectl("exec", "--namespace="+c.namespace.name, c.pods("control-plane")[0].Name, "--container=main", "--", "sh", "-c", command)
}

// process returns the ID of the process of a pod whose command starts with the words.
// The first word is a program's name without its folder.
func process(pod corev1.Pod, words ...string) (int, error) {
	folders, err := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		// A process may have ended since the listing.
		line, _ := os.ReadFile(folder + "/cmdline")
		mounts, _ := os.ReadFile(folder + "/mountinfo")
		args := strings.Split(string(line), "\x00")
		args[0] = filepath.Base(args[0])
		if len(args) >= len(words) && slices.Equal(args[:len(words)], words) && strings.Contains(string(mounts), string(pod.UID)+"/etc-hosts") {
			return strconv.Atoi(filepath.Base(folder))
		}
	}
	return 0, cmp.Or(err, fmt.Errorf("%s runs no %q", pod.Name, words))
}

// signal signals a program of the first replica. Only the private host shows its processes.
func (c *cluster) signal(program string, signal syscall.Signal) error {
	if program == "konnectivity-server" && c.distribution == upstream {
		program = "proxy-server"
	}
	pid, err := process(c.pods("control-plane")[0], program)
	if err != nil {
		return err
	}
	return syscall.Kill(pid, signal)
}

// crash kills a program of the first replica, and stops its successor before that can serve.
// The outage then lasts until resume is called, however long Crossplane takes to look.
func (c *cluster) crash(program string) (resume func()) {
	c.t.Helper()
	pod := c.pods("control-plane")[0]
	killed, err := process(pod, program)
	must(c.t, err)
	must(c.t, syscall.Kill(killed, syscall.SIGKILL))
	var next int
	eventually(c.t, program+" starts again", func() (err error) {
		if next, err = process(pod, program); err != nil || next == killed {
			return cmp.Or(err, errors.New("the killed process is still there"))
		}
		return syscall.Kill(next, syscall.SIGSTOP)
	})
	return func() { must(c.t, syscall.Kill(next, syscall.SIGCONT)) }
}

// etcdEnv is the part of a spec that gives etcd a variable.
func etcdEnv(name, value string) string {
	return fmt.Sprintf(`podTemplate: {spec: {containers: [{name: main, env: [{name: %s, value: %q}]}]}}`, name, value)
}
