package e2e

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// sharedKernelSkips has the tests that cannot run on the private host's machines, which share the real machine's kernel.
var sharedKernelSkips = []skipRule{
	{`Job should allow to use (the|a) pod failure policy (on exit code|to ignore failure matching)`, "it runs a privileged pod"},
	{`should support sysctls`, "it changes a kernel setting"},
	{`Pod InPlace Resize`, "it reads the pod's cgroups, and the machines make none"},
	{`ImageVolume should succeed`, "it needs containerd 2.1, and the machines have Debian's"},
}

// sharedKernelPolicy refuses a test's pod that would have power over the real machine, in case a later
// suite has one that sharedKernelSkips lacks. The suite labels its namespaces. One test reads the machine's /etc/hosts.
var sharedKernelPolicy = []string{`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: shared-kernel}
spec:
  matchConstraints:
    namespaceSelector: {matchExpressions: [{key: e2e-framework, operator: Exists}]}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  validations:
  - expression: >
      !(object.spec.containers + object.spec.?initContainers.orValue([])).exists(c, c.?securityContext.?privileged.orValue(false)) &&
      !object.spec.?volumes.orValue([]).exists(v, has(v.hostPath) && v.hostPath.path != "/etc/hosts")
    message: the machines share a kernel, so a test's pod may not be privileged or mount a hostPath
`, `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: shared-kernel}
spec: {policyName: shared-kernel, validationActions: [Deny]}
`, `
apiVersion: v1
kind: Namespace
metadata: {name: shared-kernel, labels: {e2e-framework: shared-kernel}}
`}

// protectSharedKernel returns once the guest enforces sharedKernelPolicy.
func protectSharedKernel(t *testing.T, guest *kube) {
	t.Helper()
	for _, manifest := range sharedKernelPolicy {
		u := object("", "", "", "")
		must(t, yaml.Unmarshal([]byte(manifest), &u.Object))
		must(t, guest.Create(ctx, u))
	}
	eventually(t, "the guest refuses a privileged pod", func() error {
		err := guest.Create(ctx, &corev1.Pod{ObjectMeta: named("shared-kernel", "privileged"), Spec: corev1.PodSpec{
			Containers: []corev1.Container{{Name: "main", Image: "none", SecurityContext: &corev1.SecurityContext{Privileged: new(true)}}},
		}}, client.DryRunAll)
		return says("share a kernel")(fmt.Sprint(err), nil)
	})
	must(t, guest.Delete(ctx, &corev1.Namespace{ObjectMeta: named("", "shared-kernel")}))
}
