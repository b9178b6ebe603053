// Package spec merges the tenant's spec with the Input's defaults and enforced settings. The
// merge is pure, and knows no component by name: each declares its Rules.
package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Source is all that goes into the merge.
type Source struct {
	Name, Namespace string

	// Spec is the composite's spec, and Input the pipeline step's input. Either may be nil.
	Spec, Input tree.Map

	// OwnImage is the function's image, if that is known.
	OwnImage string

	Record        state.Record
	Distributions []cluster.Distribution
	Rules         []Rules

	// Strict makes an enforced value of an immutable field count as written, so that a cluster which
	// cannot adopt it is refused. Otherwise the value counts only as a default.
	Strict bool
}

// A Spec is the merged spec, before any component has checked or defaulted it.
type Spec struct {
	v1alpha1.Spec

	// EnforcedManifests are the platform's manifests. They win over the tenant's.
	EnforcedManifests []v1alpha1.Object

	// EnforcesImmutable is set if Strict could make a difference.
	EnforcesImmutable bool

	written, enforced tree.Map
}

// NewValidator returns a Validator that knows who set each of the Spec's fields.
func (s *Spec) NewValidator(record state.Record) *validate.Validator {
	return validate.New(s.written, s.enforced, record)
}

// Merge returns the merged spec, and a Cluster that has only the fields which concern every component.
func Merge(src Source) (*Spec, *cluster.Cluster, validate.Findings) {
	s, c := &Spec{written: src.Spec}, &cluster.Cluster{Name: src.Name, Namespace: src.Namespace}
	m := merger{Source: src, rules: combine(src.Rules), v: s.NewValidator(src.Record), spec: s, cluster: c}
	m.checkIdentity()
	m.readInput()
	c.HelperImage = cmp.Or(c.Platform.Images.Helper, src.OwnImage, cluster.UnknownHelperImage)

	cost, tooLarge := measure(src.Spec)
	if m.v.Unread(tooLarge); len(tooLarge) == 0 {
		c.Written, c.Merged, c.Cost = src.Spec, m.merge(withExtraArgsAsMaps(src.Spec)), cost
	}
	v := s.NewValidator(src.Record)
	v.Decoded(decode.Strict(cluster.Spec, c.Merged, &s.Spec))

	labels, annotations := cluster.Spec.Child("labels"), cluster.Spec.Child("annotations")
	c.Labels, c.Annotations = v.MetadataSize(labels, s.Labels), v.MetadataSize(annotations, s.Annotations)
	v.Labels(labels, c.Labels)
	v.Annotations(annotations, c.Annotations)
	if c.Hibernate, c.RestartedAt = s.Hibernate, s.RestartedAt; len(c.RestartedAt) > 64 {
		v.Add(field.TooLong(cluster.Spec.Child("restartedAt"), c.RestartedAt, 64))
	}
	return s, c, m.v.Findings().With(v.Findings())
}

// A merger fills in the Spec and the Cluster that Merge returns.
type merger struct {
	Source

	rules   Rules
	v       *validate.Validator
	spec    *Spec
	cluster *cluster.Cluster
}

func (m merger) checkIdentity() {
	metadata := field.NewPath("metadata")
	if m.Name == "" {
		m.v.Require(metadata.Child("name"), "every object is named after it")
	}
	if m.Namespace == "" {
		m.v.Require(metadata.Child("namespace"), "the composite must be namespaced")
	}
	m.v.Name(metadata.Child("name"), m.Name)
	m.v.Name(metadata.Child("namespace"), m.Namespace)
}

// distribution returns the distribution that the cluster runs. For a new cluster it is the one that
// the spec asks for, or else the one that the platform supplies.
func (m merger) distribution() string {
	const name = "distribution"
	platform := m.cluster.Platform
	return cmp.Or(m.Record[state.KeyDistribution], tree.Text(m.Spec, name), tree.Text(platform.Enforced, name), tree.Text(platform.Defaults, name))
}

// distributionFields are written for one distribution, and mean nothing to another.
var distributionFields = []string{configPath, argsPath, "controlPlane.image"}

// withDefaults merges a spec over those of the platform's defaults that apply to it.
func (m merger) withDefaults(defaults, spec tree.Map) tree.Map {
	if len(defaults) == 0 {
		return spec
	}
	defaults = tree.Merge(nil, defaults)
	for path, replaced := range m.rules.Replaces {
		if value := tree.Get(spec, path); value != nil && value != "" {
			tree.Delete(defaults, replaced...)
		}
	}
	if meant := tree.Text(defaults, "distribution"); meant != "" && meant != m.distribution() {
		tree.Delete(defaults, append([]string{"version"}, distributionFields...)...)
	}
	return tree.Merge(defaults, spec)
}

// merge combines three layers. The enforced settings win over the tenant's spec, which wins over the
// defaults.
func (m merger) merge(spec tree.Map) tree.Map {
	platform := m.cluster.Platform
	if len(platform.Enforced) == 0 {
		return m.withDefaults(platform.Defaults, spec)
	}
	// Merging copies a spec several times. The manifests are large and never edited, so they are set
	// aside.
	settings := maps.Clone(spec)
	delete(settings, "manifests")

	tenant := m.newEditor(settings)
	enforced, defaults := tenant.Enforced, *tenant
	defaults.Spec = tree.Merge(nil, platform.Defaults)
	m.cluster.EnforcedWorkloads = tenant.seal()
	tenant.overrule()
	defaults.overrule()
	tenant.warn()

	written := mergeEnforced(tenant.Spec, enforced)
	merged := mergeEnforced(m.withDefaults(defaults.Spec, tenant.Spec), enforced)
	if platform.Enforced["distribution"] != nil && tree.Text(spec, "distribution") == "" {
		merged["distribution"] = m.distribution()
	}
	if manifests := spec["manifests"]; manifests != nil {
		merged["manifests"], written["manifests"] = manifests, manifests
	}

	// An enforced value that a running cluster need not adopt counts only as a default, and not as
	// written.
	immutable := tenant.enforcedImmutable()
	tree.Delete(written, slices.DeleteFunc(slices.Clone(m.rules.Places), func(path string) bool { return !tenant.Enforces(path) })...)
	if !m.Strict {
		tree.Delete(written, immutable...)
		tree.Delete(written, slices.DeleteFunc(slices.Clone(m.rules.Kinds), func(path string) bool { return tree.Get(tenant.Spec, path) != nil })...)
	}
	m.spec.written, m.spec.enforced, m.spec.EnforcesImmutable = written, enforced, len(immutable) > 0
	return merged
}

// newEditor returns the Editor of a copy of the tenant's spec, with the enforced settings that apply to this cluster.
func (m merger) newEditor(spec tree.Map) *Editor {
	platform := m.cluster.Platform
	e := &Editor{
		Spec: tree.Merge(nil, spec), Enforced: tree.Merge(nil, platform.Enforced), Record: m.Record, Validator: m.v,
		rules: m.rules, hasManifests: len(m.spec.EnforcedManifests) > 0,
	}
	tree.Delete(e.Enforced, "manifests", "distribution") // Enforced manifests are added to the tenant's, and replace no list.
	for _, d := range m.Distributions {
		if string(d.Name) == m.distribution() {
			e.Distribution = d
		}
	}

	// Another distribution is refused and not overridden, because the tenant's version and config are
	// written for the one that the spec names.
	if meant := tree.Text(platform.Enforced, "distribution"); meant != "" && meant != m.distribution() {
		if m.Record.IsNew() {
			m.v.Invalid(cluster.Spec.Child("distribution"), m.distribution(), "the platform enforces %s; write that, or remove this", meant)
		}
		e.Exempt(fmt.Sprintf("spec.distribution cannot change to %s, which the platform enforces, so its controlPlane.config, args and image do not apply", meant), distributionFields...)
	}
	m.rules.Exempt(e)
	e.Platform = tree.Merge(platform.Defaults, e.Enforced)
	return e
}
