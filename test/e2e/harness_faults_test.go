package e2e

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// expectCause waits until the cluster is not Ready and a condition that is not True
// has the reason and all of the words. An empty reason stands for any.
func (c *cluster) expectCause(fault time.Time, reason string, words ...string) metav1.Condition {
	c.t.Helper()
	var found metav1.Condition
	err := poll(func() error {
		u := c.get()
		unready := !meta.IsStatusConditionTrue(conditions(u), "Ready")
		for _, found = range conditions(u) {
			lacks := func(word string) bool { return !strings.Contains(found.Message, word) }
			if found.Status != metav1.ConditionTrue && (reason == "" || found.Reason == reason) && !slices.ContainsFunc(words, lacks) && unready {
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

// signal signals one of k0s's children.
func (c *cluster) signal(program, signal string) error {
	_, err := c.inServer(fmt.Sprintf(`kill -%s "$(cat /run/k0s/%s.pid)"`, signal, program))
	return err
}

// etcdEnv is the part of a spec that gives etcd a variable.
func etcdEnv(name, value string) string {
	return fmt.Sprintf(`podTemplate: {spec: {containers: [{name: main, env: [{name: %s, value: %q}]}]}}`, name, value)
}
