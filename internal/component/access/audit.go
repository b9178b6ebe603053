package access

import (
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/apis/audit"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	auditvalidation "k8s.io/apiserver/pkg/apis/audit/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// defaultAuditPolicy logs no request or response body, because any object may hold a secret. It
// leaves out the health checks and lease renewals that the control plane repeats every few seconds.
func defaultAuditPolicy() auditv1.Policy {
	return auditv1.Policy{
		OmitStages: []auditv1.Stage{auditv1.StageRequestReceived},
		Rules: []auditv1.PolicyRule{
			{Level: auditv1.LevelNone, NonResourceURLs: []string{"/healthz*", "/livez*", "/readyz*"}},
			{
				Level:     auditv1.LevelNone,
				Users:     []string{"system:apiserver", "system:kube-controller-manager", "system:kube-scheduler"},
				Resources: []auditv1.GroupResources{{Group: "coordination.k8s.io", Resources: []string{"leases"}}},
			},
			{Level: auditv1.LevelMetadata},
		},
	}
}

// resolveAudit builds the audit policy and runs the API server's own validation on it, because the
// API server does not start with an invalid policy. It also refuses a misspelt field, which the
// API server would ignore.
func resolveAudit(v *validate.Validator, c *cluster.Cluster, spec *v1alpha1.Audit) {
	if spec == nil || spec.Off() {
		return
	}
	path, policy := cluster.Spec.Child("audit", "policy"), defaultAuditPolicy()
	if len(spec.Policy) > 0 {
		policy = auditv1.Policy{}
		v.Decoded(decode.Strict(path, tree.Map(spec.Policy), &policy))
	}
	policy.APIVersion = validate.OneOf(v, path.Child("apiVersion"), policy.APIVersion, auditv1.SchemeGroupVersion.String())
	policy.Kind = validate.OneOf(v, path.Child("kind"), policy.Kind, "Policy")
	if len(policy.Rules) == 0 {
		v.Require(path.Child("rules"), "a policy needs a rule, such as {level: Metadata}")
	}

	var internal audit.Policy
	// The conversion cannot fail, because the two types have the same fields.
	utilruntime.Must(auditv1.Convert_v1_Policy_To_audit_Policy(&policy, &internal, nil))
	addErrorsAt(v, path, auditvalidation.ValidatePolicy(&internal))

	c.Access.AuditPolicy = tree.JSON(policy)
	if size := len(c.Access.AuditPolicy); size > maxAPIServerFileBytes {
		v.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, maxAPIServerFileBytes>>10)
		return
	}
	policy.Rules = withoutCredentials(policy.Rules)
	if c.Access.AuditPolicy = tree.JSON(policy); len(c.Access.AuditPolicy) > 2*maxAPIServerFileBytes {
		v.Forbid(path.Child("rules"), "too many match every resource at the level Request or above; merge them")
	}
}
