package plan

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// protectionPolicies name the policies in deploy/deletion-protection.yaml, and their bindings.
var protectionPolicies = []string{
	"function-managed-cluster-protect-cluster",
	"function-managed-cluster-protect-namespace",
	"function-managed-cluster-protect-data",
	"function-managed-cluster-protect-definition",
}

// The reasons of DeletionProtected. Neither holds Ready back: the cluster works.
const (
	reasonPoliciesMissing = "PoliciesMissing"
	reasonTurnedOff       = "TurnedOff"
)

// unprotected says why a cluster that asks for protection does not have it.
func (e *emitter) unprotected() condition.Wait {
	if e.cluster.DeletionProtection == "" {
		return condition.Wait{}
	}
	var lacking condition.Wait
	for _, name := range protectionPolicies {
		version := admissionv1.SchemeGroupVersion.String()
		policy, binding := e.host.ClusterWide(version, "ValidatingAdmissionPolicy", name), e.host.ClusterWide(version, "ValidatingAdmissionPolicyBinding", name)
		denies := slices.Contains(tree.Strings(binding.Get("spec", "validationActions").Value()), string(admissionv1.Deny))
		if (!policy.Exists() || !denies) && !e.host.Preview() {
			lacking = lacking.Or(condition.Forf(reasonPoliciesMissing, "spec.deletionProtection is not in force: the host lacks ValidatingAdmissionPolicy %s, "+
				"or a binding that denies; ask the platform team to apply deploy/deletion-protection.yaml", name))
		}
	}
	return lacking
}

// protectionConditions has DeletionProtected once protection has been on, and from
// then on, since Crossplane would leave a condition that is omitted as it was.
func (e *emitter) protectionConditions() []wire.Condition {
	const about = v1alpha1.ConditionDeletionProtected
	switch lacking := e.unprotected(); {
	case lacking.Exists():
		return []wire.Condition{{Type: about, Reason: lacking.Reason, Message: lacking.Message}}
	case e.cluster.DeletionProtection != "":
		return []wire.Condition{{Type: about, True: true, Reason: condition.Available}}
	case observed.Condition(e.host.Composite(), about).Exists():
		return []wire.Condition{{Type: about, Reason: reasonTurnedOff}}
	}
	return nil
}
