package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Source is everything from which a Cluster is resolved.
type Source struct {
	Name, Namespace string

	// Spec is the composite's spec, without Crossplane's own fields.
	Spec tree.Map

	// Input is the pipeline step's input, or nil.
	Input tree.Map

	Recorded record.State

	// Distributions are those that a spec may name.
	Distributions []cluster.Distribution
}

// Resolve checks and defaults a spec. The Cluster is complete enough for
// further checks even when the Check has problems, but must not be built.
func Resolve(src Source) (*cluster.Cluster, *Check) {
	k := &Check{Recorded: src.Recorded, Choices: src.Recorded.Choices, distributions: src.Distributions, written: src.Spec, undecoded: map[string]bool{}}
	k.Choices.Volumes = map[string]string{} // a pool that is gone frees its name
	c := &cluster.Cluster{Name: src.Name, Namespace: src.Namespace}
	k.identity(c)
	k.input(c, src.Input)

	var spec v1alpha1.Spec
	if k.measure(cluster.Spec, src.Spec, maxSpecBytes) {
		k.decoded(decode.Strict(cluster.Spec, withDefaults(c.Platform.Defaults, src.Spec, src.Recorded), &spec))
	} else {
		k.undecoded["spec.distribution"], k.undecoded["spec.version"] = true, true
	}

	c.Hibernate, k.hibernated = spec.Hibernate, spec.Hibernate
	c.Labels, c.Annotations = k.everywhere(cluster.Spec.Child("labels"), spec.Labels), k.everywhere(cluster.Spec.Child("annotations"), spec.Annotations)
	c.UserKeys = spec.PKI.SecretName
	k.Labels(cluster.Spec.Child("labels"), c.Labels)
	k.Annotations(cluster.Spec.Child("annotations"), c.Annotations)
	k.Name(cluster.Spec.Child("pki", "secretName"), c.UserKeys)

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

func (k *Check) identity(c *cluster.Cluster) {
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

func (k *Check) distribution(c *cluster.Cluster, wanted v1alpha1.Distribution, version string) {
	path := cluster.Spec.Child("distribution")
	names := make([]string, len(k.distributions))
	for i, d := range k.distributions {
		names[i] = string(d.Name)
	}
	name := k.fixed(path, k.Recorded.Distribution, string(wanted))
	if name == "" {
		k.Require(path, "must be %s", strings.Join(names, " or "))
	}
	if OneOf(k, path, name, names...) != name {
		// The rest of the spec is checked for the distribution that seems to be meant.
		meant := slices.IndexFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(string(wanted)+version), name) })
		name = names[max(meant, 0)]
	}
	c.Distribution, k.Choices.Distribution = k.distributions[slices.Index(names, name)], name
}

func (k *Check) controlPlane(c *cluster.Cluster, spec v1alpha1.ControlPlane) {
	path := cluster.Spec.Child("controlPlane")
	k.Config(path.Child("config"), spec.Config)
	c.ControlPlane = cluster.ControlPlane{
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
