package validate

import (
	"cmp"
	"time"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func (k *Check) input(c *cluster.Cluster, raw tree.Map) {
	path, in := field.NewPath("input"), &c.Platform
	k.decoded(decode.Strict(path, raw, in))
	if in.APIVersion != "" && in.APIVersion != v1beta1.APIVersion {
		k.Invalid(path.Child("apiVersion"), in.APIVersion, "must be %s", v1beta1.APIVersion)
	}
	OneOf(k, path.Child("kind"), in.Kind, v1beta1.Kind)
	if problems := decode.Strict(path.Child("defaults"), tree.Map(in.Defaults), &v1alpha1.Spec{}); len(problems) > 0 {
		k.Add(problems...)
		in.Defaults = nil // so that the tenant is not blamed for them too
	}

	for name, instead := range map[string]string{"restartedAt": "use rollout, which spreads the restarts", "datastore.confirmMove": "each tenant confirms for its own cluster"} {
		if tree.Get(in.Defaults, name) != nil {
			k.Forbid(path.Child("defaults", name), "cannot be a default; %s", instead)
		}
	}
	k.enforceable(c, path.Child("enforced"))
	if in.Rollout != nil {
		c.Rollout = k.rollout(path.Child("rollout"), *in.Rollout)
	}

	k.registry(path.Child("images", "registry"), in.Images.Registry)
	if in.Images.Helper != "" {
		k.Image(path.Child("images", "helper"), in.Images.Helper)
	}
	for i, name := range in.Images.PullSecrets {
		k.RequiredName(path.Child("images", "pullSecrets").Index(i), name)
	}
	k.Selector(path.Child("addressNodeSelector"), in.AddressNodeSelector)

	policy := &in.Policy
	policy.PodSecurity = OneOf(k, path.Child("policy", "podSecurity"), policy.PodSecurity, "baseline", "restricted", "privileged")
	k.limits(path.Child("policy", "limits"), policy.Limits)
	if policy.Versions != "" {
		if _, err := semver.NewConstraint(policy.Versions); err != nil {
			k.Invalid(path.Child("policy", "versions"), policy.Versions, `must be a semver range, such as ">=1.33 <1.36"`)
		}
	}
}

func (k *Check) rollout(path *field.Path, rollout v1beta1.Rollout) cluster.Span {
	from, err := time.Parse(time.RFC3339, rollout.From)
	if err != nil {
		k.Invalid(path.Child("from"), rollout.From, "must be a time with its zone, such as 2027-01-05T02:00:00Z")
	}
	if rollout.Over == "" {
		k.Require(path.Child("over"), "say over how long the restarts are spread, such as 4h")
	}
	return cluster.Span{From: from, Over: k.Duration(path.Child("over"), rollout.Over, time.Hour, time.Minute)}
}

// withDefaults lays the tenant's spec over the platform's defaults.
func withDefaults(defaults, spec tree.Map, recorded record.State) tree.Map {
	if len(defaults) == 0 {
		return spec
	}
	defaults = tree.Merge(nil, defaults)
	dropRivalDatastore(defaults, spec)

	// A config, an image or a version is written for one distribution.
	distribution := cmp.Or(recorded.Distribution, tree.Text(spec, "distribution"))
	if meant := tree.Text(defaults, "distribution"); meant != "" && distribution != "" && meant != distribution {
		for _, path := range []string{"version", "controlPlane.config", "controlPlane.args", "controlPlane.image"} {
			tree.Set(defaults, path, nil)
		}
	}
	return tree.Merge(defaults, spec)
}
