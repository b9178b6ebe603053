package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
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

	// Host is asked about claims, when a volume's class is not the one on record.
	Host *observed.World

	// OwnImage is the function's image, if that is known.
	OwnImage string

	// Distributions are those that a spec may name.
	Distributions []cluster.Distribution
}

// Resolve checks and defaults a spec. The Cluster is complete enough for
// further checks even when the Check has problems, but must not be built.
func Resolve(src Source) (*cluster.Cluster, *Check) {
	isNew := src.Recorded.Distribution == ""
	c, k := resolve(src, isNew)

	// What would be refused, were it not the platform's doing, is what the cluster lacks.
	if !isNew && len(k.problems) == 0 && len(fixedFields(k.enforced, c.Distribution)) > 0 {
		_, strict := resolve(src, true)
		for _, problem := range strict.problems {
			cause, _, _ := strings.Cut(problem.Detail, ";")
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s is not as the platform enforces it for new clusters: %s", problem.Field, cause))
		}
	}
	return c, k
}

// resolve refuses an enforced setting that the cluster cannot take only if it is strict.
func resolve(src Source, strict bool) (*cluster.Cluster, *Check) {
	k := &Check{Recorded: src.Recorded, Choices: src.Recorded.Choices, host: src.Host, distributions: src.Distributions, written: src.Spec, undecoded: map[string]bool{}}
	k.Choices.Volumes = map[string]string{} // a pool that is gone frees its name
	c := &cluster.Cluster{Name: src.Name, Namespace: src.Namespace}
	k.identity(c)
	k.input(c, src.Input)
	c.HelperImage = cmp.Or(c.Platform.Images.Helper, src.OwnImage, cluster.UnknownHelperImage)

	var spec v1alpha1.Spec
	if k.affordable(src.Spec) {
		c.Written, c.Merged = src.Spec, k.merge(c, src.Spec, strict)
		k.decoded(decode.Strict(cluster.Spec, c.Merged, &spec))
	} else {
		k.undecoded["spec.distribution"], k.undecoded["spec.version"] = true, true
	}

	c.Hibernate, k.hibernated = spec.Hibernate, spec.Hibernate
	c.Labels, c.Annotations = k.everywhere(cluster.Spec.Child("labels"), spec.Labels), k.everywhere(cluster.Spec.Child("annotations"), spec.Annotations)
	c.RestartedAt, c.DeletionProtection = spec.RestartedAt, protection(spec, k.enforced)
	if len(c.RestartedAt) > 64 {
		k.Add(field.TooLong(cluster.Spec.Child("restartedAt"), c.RestartedAt, 64))
	}
	k.Labels(cluster.Spec.Child("labels"), c.Labels)
	k.Annotations(cluster.Spec.Child("annotations"), c.Annotations)

	k.distribution(c, spec.Distribution, spec.Version)
	k.version(c, spec.Version)
	k.controlPlane(c, spec.ControlPlane)
	k.datastore(c, spec.Datastore)
	k.endpoint(c, spec.Endpoint)
	k.network(c, spec.Network)
	k.fixedConfig(c)
	k.access(c, spec)
	k.agents(c, spec.Agents)
	k.join(c, spec.Join)
	k.countJoinRevocations(c)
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

func protection(spec v1alpha1.Spec, enforced tree.Map) string {
	switch {
	case !spec.DeletionProtection:
		return ""
	case enforced["deletionProtection"] == true:
		return v1alpha1.ProtectionEnforced
	}
	return v1alpha1.ProtectionOn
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
	if addons.Monitoring != nil && addons.Monitoring.Off() {
		addons.Monitoring = nil
	}
	return addons
}
