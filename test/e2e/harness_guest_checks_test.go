package e2e

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The formatting verbs are the certificate, its key, and the certificate again, in base64.
const webhookManifest = `
apiVersion: v1
kind: Secret
metadata: {name: webhook}
data: {tls.crt: %[1]s, tls.key: %[2]s}
---
apiVersion: v1
kind: Pod
metadata: {name: webhook, labels: {app: webhook}}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: webhook, image: "example.com/e2e/webhook:1", volumeMounts: [{name: tls, mountPath: /tls}]}]
  volumes: [{name: tls, secret: {secretName: webhook}}]
---
apiVersion: v1
kind: Service
metadata: {name: webhook}
spec: {selector: {app: webhook}, ports: [{port: 443, targetPort: 8443}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: webhook}
webhooks:
- name: refuse.example.com
  clientConfig: {service: {namespace: default, name: webhook}, caBundle: %[1]s}
  objectSelector: {matchLabels: {checked: "yes"}}
  rules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE]}]
  admissionReviewVersions: [v1]
  sideEffects: None
`

// expectWebhookWorks has the API server call an admission webhook that runs in the guest.
func (a *application) expectWebhookWorks(t *testing.T) {
	t.Helper()
	cert, key, err := certutil.GenerateSelfSignedCertKey("webhook.default.svc", nil, nil)
	must(t, err)
	_, err = a.kubectl(fmt.Sprintf(webhookManifest, base64.StdEncoding.EncodeToString(cert), base64.StdEncoding.EncodeToString(key)), "apply", "--filename=-")
	must(t, err)
	a.wait(t, "the webhook refuses an object", func() error {
		checked := &corev1.ConfigMap{ObjectMeta: named("default", "checked")}
		checked.Labels = map[string]string{"checked": "yes"}
		if err := a.guest.Create(ctx, checked, client.DryRunAll); err == nil || !strings.Contains(err.Error(), "refused by webhook") {
			return errors.Join(errors.New("it has not"), err)
		}
		return nil
	})
}

// expectNetworkPolicyWorks shuts the front end out of the back end, and lets it in again.
func (a *application) expectNetworkPolicyWorks(t *testing.T) {
	t.Helper()
	admit := func(app string) {
		_, err := a.kubectl(`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: back},
  spec: {podSelector: {matchLabels: {app: back}}, ingress: [{from: [{podSelector: {matchLabels: {app: `+app+`}}}]}]}}`, "apply", "--filename=-")
		must(t, err)
	}
	// The command succeeds either way, so that a failing exec isn't mistaken for a blocked connection.
	knock := func() (string, error) {
		return a.curl("--max-time 3 http://" + a.back.Status.PodIP + ":8080 || echo shut out")
	}
	admit("nobody")
	a.wait(t, "the front end is shut out", func() error { return says("shut out")(knock()) })
	admit("front")
	a.wait(t, "the front end is let in", func() error { return says(a.back.Name)(knock()) })
	_, err := a.kubectl("", "delete", "networkpolicy", "back")
	must(t, err)
}

// expectNewPodsOnEveryNode shows that the controllers, the scheduler and each kubelet act on a change.
func (a *application) expectNewPodsOnEveryNode(t *testing.T) {
	t.Helper()
	back, front := a.back, a.front
	must(t, errors.Join(a.guest.Delete(ctx, &back), a.guest.Delete(ctx, &front)))
	a.wait(t, "the old pods are gone", func() error { return errors.Join(a.guest.lacks(&back), a.guest.lacks(&front)) })
	a.waitServing(t)
}

// awaitControllers returns once the controller manager has acted on a new object.
func (c *cluster) awaitControllers() {
	guest, namespace := c.guest(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "new-"}}
	must(c.t, guest.Create(ctx, namespace))
	closelyAwait(c.t, func() error {
		return guest.refresh(&corev1.ServiceAccount{ObjectMeta: named(namespace.Name, "default")})
	})
}
