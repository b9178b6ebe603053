package spec

import (
	"time"

	"github.com/Masterminds/semver/v3"
	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// readInput checks the pipeline step's input, and puts it into the Cluster.
func (m merger) readInput() {
	path, in, v := field.NewPath("input"), &m.cluster.Platform, m.v
	v.Decoded(decode.Strict(path, m.Input, in))
	if in.APIVersion != "" && in.APIVersion != v1beta1.APIVersion {
		v.Invalid(path.Child("apiVersion"), in.APIVersion, "must be %s", v1beta1.APIVersion)
	}
	validate.OneOf(v, path.Child("kind"), in.Kind, v1beta1.Kind)
	in.Defaults, in.Enforced = withExtraArgsAsMaps(in.Defaults), withExtraArgsAsMaps(in.Enforced)

	if problems := decode.Strict(path.Child("defaults"), tree.Map(in.Defaults), &v1alpha1.Spec{}); len(problems) > 0 {
		v.Add(problems...)
		in.Defaults = nil // Otherwise the same problems would be reported again under spec.
	}
	for name, instead := range m.rules.NoDefault {
		if tree.Get(in.Defaults, name) != nil {
			v.Forbid(path.Child("defaults", name), "cannot be a default; %s", instead)
		}
	}
	before := len(v.Findings().Errors)
	if m.checkEnforced(path.Child("enforced"), in.Enforced); len(v.Findings().Errors) > before {
		in.Enforced = nil
	}

	if in.Rollout != nil {
		m.cluster.Rollout = checkRollout(v, path.Child("rollout"), *in.Rollout)
	}
	checkImages(v, path.Child("images"), in.Images)
	v.Selector(path.Child("addressNodeSelector"), in.AddressNodeSelector)
	in.Policy = checkPolicy(v, path.Child("policy"), in.Policy)
}

func (m merger) checkEnforced(path *field.Path, enforced tree.Map) {
	var typed v1alpha1.Spec
	m.v.Add(decode.Strict(path, enforced, &typed)...)
	for name, instead := range m.rules.Unenforceable {
		if tree.Get(enforced, name) != nil {
			m.v.Forbid(path.Child(name), "cannot be enforced; %s", instead)
		}
	}
	if enforced["deletionProtection"] == false {
		m.v.Forbid(path.Child("deletionProtection"), "can only be enforced as true, since the admission policies read a tenant's own true; remove it")
	}
	names := make([]v1alpha1.Distribution, len(m.Distributions))
	for i, d := range m.Distributions {
		names[i] = d.Name
	}
	validate.OneOf(m.v, path.Child("distribution"), typed.Distribution, names...)
	m.spec.EnforcedManifests = m.v.Manifests(path.Child("manifests"), typed.Manifests)
}

func checkRollout(v *validate.Validator, path *field.Path, rollout v1beta1.Rollout) cluster.Span {
	from, err := time.Parse(time.RFC3339, rollout.From)
	if err != nil {
		v.Invalid(path.Child("from"), rollout.From, "must be a time with its zone, such as 2027-01-05T02:00:00Z")
	}
	if rollout.Over == "" {
		v.Require(path.Child("over"), "say over how long the restarts are spread, such as 4h")
	}
	return cluster.Span{From: from, Over: v.Duration(path.Child("over"), rollout.Over, time.Hour, time.Minute)}
}

func checkImages(v *validate.Validator, path *field.Path, images v1beta1.Images) {
	if images.Registry != "" {
		if named, err := reference.ParseNamed(images.Registry + "/team/image"); err != nil || reference.Domain(named) == "" {
			v.Invalid(path.Child("registry"), images.Registry, "must be host[:port][/prefix], such as mirror.example.com/k8s, with no scheme and no final slash")
		}
	}
	if images.Helper != "" {
		v.Image(path.Child("helper"), images.Helper)
	}
	for i, name := range images.PullSecrets {
		v.RequiredName(path.Child("pullSecrets").Index(i), name)
	}
}

func checkPolicy(v *validate.Validator, path *field.Path, policy v1beta1.Policy) v1beta1.Policy {
	policy.PodSecurity = validate.OneOf(v, path.Child("podSecurity"), policy.PodSecurity, "baseline", "restricted", "privileged")
	if _, err := semver.NewConstraint(policy.Versions); policy.Versions != "" && err != nil {
		v.Invalid(path.Child("versions"), policy.Versions, `must be a semver range, such as ">=1.33 <1.36"`)
	}
	limits := policy.Limits
	for name, count := range map[string]int32{"controlPlaneReplicas": limits.ControlPlaneReplicas, "agentReplicas": limits.AgentReplicas, "machines": limits.Machines} {
		if count < 0 {
			v.Invalid(path.Child("limits", name), count, "must not be negative; 0 leaves the built-in limit")
		}
	}
	if size := validate.ParseSize(limits.Storage); limits.Storage != "" && limits.Storage != "0" && size.IsZero() {
		v.Invalid(path.Child("limits", "storage"), limits.Storage, "must be a size with its unit, such as 100Gi")
	}
	return policy
}
