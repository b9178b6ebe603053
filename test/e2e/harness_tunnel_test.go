package e2e

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// expectWebhookWorksOnANewReplica replaces a replica, and has it call the webhook of expectWebhookWorks as soon as it
// serves. No agent can have found it by then.
func (c *cluster) expectWebhookWorksOnANewReplica(t *testing.T, a *application) {
	t.Helper()
	eventually(t, "each node has an agent for Services", func() error {
		agents := &appsv1.DaemonSet{ObjectMeta: named("kube-system", "konnectivity-services")}
		if err := a.guest.refresh(agents); err != nil || agents.Status.NumberReady == 0 || agents.Status.NumberUnavailable > 0 {
			return errors.Join(fmt.Errorf("their status is %+v", agents.Status), err)
		}
		return nil
	})
	old := c.pods("control-plane")[0]
	must(t, host.Delete(ctx, &old))
	var answer error
	eventually(t, "the new replica calls the webhook", func() error {
		pod := corev1.Pod{ObjectMeta: named(old.Namespace, old.Name)}
		if err := host.refresh(&pod); err != nil || pod.UID == old.UID || !podReady(pod) {
			return errors.Join(errors.New("it is not ready"), err)
		}
		_, answer = a.kubectl(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "checked", "labels": {"checked": "yes"}}}`,
			"create", "--raw=/api/v1/namespaces/default/configmaps?dryRun=All", "--filename=-",
			"--server=https://"+net.JoinHostPort(pod.Status.PodIP, "6443"), "--tls-server-name=kubernetes")
		return nil
	})
	// On a busy host the agents may take longer than the webhook's timeout, but the call must have waited for them.
	if text := fmt.Sprint(answer); !strings.Contains(text, "refused by webhook") && !strings.Contains(text, "deadline exceeded") {
		t.Errorf("its first call gave: %v", answer)
	}
	c.waitUp()
}
