// Package protection keeps a mistake from deleting a cluster's keys or data. The admission policies in
// deploy/rbac do most of that. This package reports a missing policy, and marks the desired resources
// so that neither Crossplane nor the garbage collector removes them by accident.
package protection

import (
	"cmp"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// Component reports on spec.deletionProtection and on the policies.
var Component = component.Component{Name: "protection", Build: build}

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

// These are the reasons of the condition DeletionProtected.
const (
	reasonPoliciesMissing = "PoliciesMissing"
	reasonTurnedOff       = "TurnedOff"
)

func build(in component.Input) component.Result {
	const conditionType = v1alpha1.ConditionDeletionProtected
	result, needed := component.Result{Standing: condition.Set{}}, basePolicies
	if in.Spec.DeletionProtection {
		result.Status.DeletionProtection, needed = v1alpha1.ProtectionOn, slices.Concat(basePolicies, protectionPolicies)
		if in.Cluster.Platform.Enforced["deletionProtection"] == true {
			result.Status.DeletionProtection = v1alpha1.ProtectionEnforced
		}
	}

	switch missing := missingPolicy(in.Host, needed); {
	case missing.Exists():
		result.Standing[conditionType], result.Warnings = missing, []string{missing.Message}
	case in.Spec.DeletionProtection:
		result.Standing.Add(conditionType)
	case in.Host.Composite.Conditions.Has(conditionType):
		// Crossplane keeps the last value of a condition that a function omits, so it must be set to
		// false.
		result.Standing[conditionType] = condition.Blocker{Reason: reasonTurnedOff, Advisory: true}
	}
	return result
}

func missingPolicy(host *observed.Host, names []string) (missing condition.Blocker) {
	for _, name := range names {
		policy := host.ClusterScoped(&admissionv1.ValidatingAdmissionPolicy{}, name)
		binding := observed.As[admissionv1.ValidatingAdmissionPolicyBinding](host.ClusterScoped(&admissionv1.ValidatingAdmissionPolicyBinding{}, name))
		if (!policy.Exists() || !slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny)) && !host.Preview() {
			missing = cmp.Or(missing, condition.Advisoryf(reasonPoliciesMissing, "the cluster is not fully protected: the host lacks ValidatingAdmissionPolicy %s, "+
				"or a binding that denies; ask the platform team to run kubectl apply -f deploy/rbac", name))
		}
	}
	return missing
}

// metadataOf gives access to the metadata of a desired resource.
func metadataOf(resource component.Resource) metav1.Object {
	return &unstructured.Unstructured{Object: resource.Object}
}
