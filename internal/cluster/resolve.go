package cluster

import (
	"cmp"
	"maps"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Source is everything from which a Cluster is resolved.
type Source struct {
	Name, Namespace string

	// Spec is the composite's spec, without Crossplane's own fields.
	Spec tree.Map

	// Input is the pipeline step's input, or nil.
	Input tree.Map

	Recorded State
}

// Resolve checks and defaults a spec. The Cluster is complete enough for
// further checks even when the Check has problems, but must not be built.
func Resolve(src Source) (*Cluster, *Check) {
	k := &Check{Recorded: src.Recorded, State: src.Recorded, written: src.Spec, undecoded: map[string]bool{}}
	k.State.Volumes = map[string]string{} // a pool that is gone frees its name
	c := &Cluster{Name: src.Name, Namespace: src.Namespace}
	k.identity(c)
	k.input(c, src.Input)

	var spec v1alpha1.Spec
	if k.measure(Spec, src.Spec, maxSpecBytes) {
		k.decoded(decode.Strict(Spec, withDefaults(c.Platform.Defaults, src.Spec, src.Recorded), &spec))
	} else {
		k.undecoded["spec.distribution"], k.undecoded["spec.version"] = true, true
	}

	c.Hibernate, k.hibernated = spec.Hibernate, spec.Hibernate
	c.Labels, c.Annotations = k.everywhere(Spec.Child("labels"), spec.Labels), k.everywhere(Spec.Child("annotations"), spec.Annotations)
	c.UserKeys = spec.PKI.SecretName
	k.Labels(Spec.Child("labels"), c.Labels)
	k.Annotations(Spec.Child("annotations"), c.Annotations)
	k.Name(Spec.Child("pki", "secretName"), c.UserKeys)

	k.distribution(c, spec.Distribution, spec.Version)
	k.version(c, spec.Version)
	k.controlPlane(c, spec.ControlPlane)
	k.datastore(c, spec.Datastore)
	k.endpoint(c, spec.Endpoint)
	k.network(c, spec.Network)
	k.agents(c, spec.Agents)
	k.join(c, spec.Join)
	k.manifests(c, spec.Manifests, spec.ManifestsFrom)
	c.Addons = enabled(spec.Addons)
	return c, k
}

func (k *Check) decoded(problems field.ErrorList) {
	k.Add(problems...)
	for _, problem := range problems {
		k.undecoded[problem.Field] = true
	}
}

func (k *Check) identity(c *Cluster) {
	metadata := field.NewPath("metadata")
	if c.Name == "" {
		k.Require(metadata.Child("name"), "every object is named after it")
	}
	if c.Namespace == "" {
		k.Require(metadata.Child("namespace"), "the composite must be namespaced")
	}
	k.Name(metadata.Child("name"), c.Name)
	k.Name(metadata.Child("namespace"), c.Namespace)
}

func (k *Check) input(c *Cluster, raw tree.Map) {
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

	k.registry(path.Child("images", "registry"), in.Images.Registry)
	for i, name := range in.Images.PullSecrets {
		k.RequiredName(path.Child("images", "pullSecrets").Index(i), name)
	}
	k.Selector(path.Child("addressNodeSelector"), in.AddressNodeSelector)

	policy := &in.Policy
	policy.PodSecurity = OneOf(k, path.Child("policy", "podSecurity"), policy.PodSecurity, "baseline", "restricted", "privileged")
	if policy.Versions != "" {
		if _, err := semver.NewConstraint(policy.Versions); err != nil {
			k.Invalid(path.Child("policy", "versions"), policy.Versions, `must be a semver range, such as ">=1.33 <1.36"`)
		}
	}
}

// withDefaults lays the tenant's spec over the platform's defaults.
func withDefaults(defaults, spec tree.Map, recorded State) tree.Map {
	if len(defaults) == 0 {
		return spec
	}
	defaults = tree.Merge(nil, defaults)
	dropRivalDatastore(defaults, spec)

	// A config, an image or a version is written for one distribution.
	distribution := cmp.Or(recorded.Distribution, text(spec, "distribution"))
	if meant := text(defaults, "distribution"); meant != "" && distribution != "" && meant != distribution {
		for _, path := range []string{"version", "controlPlane.config", "controlPlane.args", "controlPlane.image"} {
			tree.Set(defaults, path, nil)
		}
	}
	return tree.Merge(defaults, spec)
}

func text(m tree.Map, path string) string {
	s, _ := tree.Get(m, path).(string)
	return s
}

func (k *Check) distribution(c *Cluster, wanted v1alpha1.Distribution, version string) {
	path := Spec.Child("distribution")
	settled := v1alpha1.Distribution(k.fixed(path, k.Recorded.Distribution, string(wanted)))
	if settled == "" {
		k.Require(path, "must be k0s or k3s")
	}
	c.Distribution = OneOf(k, path, settled, v1alpha1.DistributionK0s, v1alpha1.DistributionK3s)
	// The rest of the spec is checked for the distribution that seems to be meant.
	if c.Distribution != settled && strings.Contains(strings.ToLower(string(wanted)+version), string(v1alpha1.DistributionK3s)) {
		c.Distribution = v1alpha1.DistributionK3s
	}
	k.State.Distribution = string(c.Distribution)
}

func (k *Check) controlPlane(c *Cluster, spec v1alpha1.ControlPlane) {
	path := Spec.Child("controlPlane")
	k.Config(path.Child("config"), spec.Config)
	c.ControlPlane = ControlPlane{
		Replicas:  k.Count(path.Child("replicas"), spec.Replicas, 1, 1, 9),
		Config:    spec.Config,
		Args:      spec.Args,
		Overrides: k.Overrides(path, spec.Workload),
	}
	k.fixedConfig(c)
}

func enabled(addons v1alpha1.Addons) v1alpha1.Addons {
	if addons.FlatcarUpdates != nil && addons.FlatcarUpdates.Off() {
		addons.FlatcarUpdates = nil
	}
	if addons.Aperture != nil && addons.Aperture.Off() {
		addons.Aperture = nil
	}
	if addons.Cortex != nil && addons.Cortex.Off() {
		addons.Cortex = nil
	}
	return addons
}

// With returns base with more entries, and leaves base as it is.
func With(base, more map[string]string) map[string]string {
	if len(base)+len(more) == 0 {
		return nil
	}
	out := make(map[string]string, len(base)+len(more))
	maps.Copy(out, base)
	maps.Copy(out, more)
	return out
}
