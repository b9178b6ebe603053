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

// These name the admission policies in deploy/rbac, and their bindings.
var (
	// basePolicies are needed by every cluster.
	basePolicies = []string{
		"function-managed-cluster-protect-resources",
		"function-managed-cluster-protect-definition",
		"function-managed-cluster-protect-package",
		"function-managed-cluster-enforce-composition",
	}

	// protectionPolicies enforce spec.deletionProtection.
	protectionPolicies = []string{
		"function-managed-cluster-protect-cluster",
		"function-managed-cluster-protect-namespace",
		"function-managed-cluster-protect-data",
	}
)

// The reasons of DeletionProtected. Neither holds Ready back: the cluster works.
const (
	reasonPoliciesMissing = "PoliciesMissing"
	reasonTurnedOff       = "TurnedOff"
)

// unprotected names an admission policy that the cluster needs and the host lacks.
func (e *emitter) unprotected() condition.Wait {
	needed := basePolicies
	if e.cluster.DeletionProtection != "" {
		needed = slices.Concat(basePolicies, protectionPolicies)
	}
	var lacking condition.Wait
	for _, name := range needed {
		version := admissionv1.SchemeGroupVersion.String()
		policy, binding := e.host.ClusterWide(version, "ValidatingAdmissionPolicy", name), e.host.ClusterWide(version, "ValidatingAdmissionPolicyBinding", name)
		denies := slices.Contains(tree.Strings(binding.Get("spec", "validationActions").Value()), string(admissionv1.Deny))
		if (!policy.Exists() || !denies) && !e.host.Preview() {
			lacking = lacking.Or(condition.Forf(reasonPoliciesMissing, "the cluster is not fully protected: the host lacks ValidatingAdmissionPolicy %s, "+
				"or a binding that denies; ask the platform team to run kubectl apply -f deploy/rbac", name))
		}
	}
	return lacking
}

// protectionConditions has DeletionProtected once protection has been on or a policy has been
// missing, and from then on, since Crossplane would leave an omitted condition as it was.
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
