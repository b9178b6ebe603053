// Package version resolves a cluster's distribution and version, and tracks an upgrade until every
// replica has finished it.
package version

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component resolves spec.distribution and spec.version.
var Component = component.Component{
	Name:      "version",
	DependsOn: []string{"maintenance"},
	Rules:     spec.Rules{Unenforceable: map[string]string{"version": "use policy.versions, as an upgrade goes one minor version at a time"}},
	Observe:   observe,
	Inherit: func(snapshot state.Record) state.Record {
		return state.Record{protocol.RecordStartedVersion: snapshot[protocol.RecordStartedVersion]}
	},
	Resolve: resolve,
	Build:   build,
}

var versionField = cluster.Spec.Child("version")

type section struct {
	Distribution string `json:"distribution"`

	// Wanted is the last version that was accepted. Started is the last version on which any replica
	// was ready, and Running is the last on which all replicas were.
	Wanted  string `json:"wantedVersion"`
	Started string `json:"startedVersion"`
	Running string `json:"version"`

	// Follows is set if the last version that the spec or the Input's defaults gave was a minor one.
	Follows bool `json:"followsMinor,string"`
}

func observe(host *observed.Host, recorded, backup state.Record) state.Record {
	s := state.Read[section](recorded)
	s.Started = cmp.Or(s.Started, state.Read[section](backup).Started)

	servers := host.StatefulSet(cluster.ComponentControlPlane)
	if live := servers.Annotations[cluster.AnnotationVersion]; live != "" && servers.GenerationObserved && servers.Wanted > 0 {
		// If more pods are ready than are outdated, at least one is ready on the new version.
		if outdated := servers.Pods - servers.Updated; servers.Ready > outdated {
			s.Started = live
		}
		if servers.Settled() {
			s.Running = live
		}
	}
	return state.Of(s)
}

func resolve(in component.Input) component.Resolved {
	c, v, s := *in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	c.Distribution = resolveDistribution(in, v, s.Distribution)
	text, offered := in.Spec.Version, readOffers(in, v, &c)
	minor, follows := cluster.ParseMinor(text)
	if wanted, ok := c.Distribution.ParseVersion(s.Wanted); ok && !v.Written(versionField) {
		text, minor, follows = s.Wanted, wanted.Minor, s.Follows // A change of the Input's defaults upgrades no cluster.
	}
	if follows {
		text = follow(in, v, &c, offered, minor, s)
	}
	if c.FollowsMinor, s.Follows = follows, follows; text != "" || !follows {
		c.Version = resolveVersion(&c, v, text, s)
	}
	if follows || !v.Written(versionField) {
		// A change of the merged version is what restarts the pods. It must follow the cluster's version
		// and not the default, or an upgrade to the version that the default has moved to would go unnoticed.
		c.Merged = maps.Clone(c.Merged)
		if c.Merged != nil {
			c.Merged["version"] = c.Version.String()
		}
	}

	// A kubelet must never be newer than any API server that it may talk to.
	var hasRun bool
	if c.AgentVersion, hasRun = c.Distribution.ParseVersion(cmp.Or(s.Running, s.Started)); !hasRun {
		c.AgentVersion = c.Version
	}
	c.StartedVersion = s.Started
	s.Distribution, s.Wanted = string(c.Distribution.Name), c.Version.String()
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

func resolveDistribution(in component.Input, v *validate.Validator, recorded string) cluster.Distribution {
	path := cluster.Spec.Child("distribution")
	names := make([]string, len(in.Distributions))
	for i, d := range in.Distributions {
		names[i] = string(d.Traits().Name)
	}
	name := v.Immutable(path, recorded, string(in.Spec.Distribution))
	if name == "" {
		v.Require(path, "must be %s, as the Composition has no default for it", strings.Join(names, " or "))
	}
	if validate.OneOf(v, path, name, names...) != name {
		// The rest of the spec is checked for the distribution that the tenant seems to mean.
		hints := strings.ToLower(string(in.Spec.Distribution) + in.Spec.Version)
		name = names[max(slices.IndexFunc(names, func(name string) bool { return strings.Contains(hints, name) }), 0)]
	}
	return in.Distributions[slices.Index(names, name)].Traits()
}

func resolveVersion(c *cluster.Cluster, v *validate.Validator, text string, recorded section) cluster.Version {
	path := versionField
	wanted, ok := c.Distribution.ParseVersion(text)
	if text == "" {
		v.Require(path, "must be a release, such as 1.34.3, as the Composition has no default for this cluster's distribution")
		return wanted
	}
	if !ok {
		example, _ := c.Distribution.ParseVersion("1.34.3")
		v.Invalid(path, text, "must be a full release, such as 1.34.3 or %s, or a minor version, such as v1.34", example)
		return wanted
	}

	if wanted.Minor > cluster.NewestMinor {
		v.Warnf("%s: Kubernetes 1.%d is newer than this release of the function, which sets it up like 1.%d and cannot check its flags or feature gates",
			path, wanted.Minor, cluster.NewestMinor)
	}
	// Going back to the running version undoes an upgrade that never started, so the
	// platform's policy must not refuse it.
	if wanted.String() != recorded.Wanted && wanted.String() != recorded.Running {
		if wanted.Minor < cluster.OldestMinor {
			v.Invalid(path, text, "must be 1.%d or later", cluster.OldestMinor)
		}
		if !isAllowed(c, wanted) {
			v.Invalid(path, text, "the platform allows versions %s (policy.versions)", c.Platform.Policy.Versions)
		}
	}
	if started, ok := c.Distribution.ParseVersion(recorded.Started); ok && wanted.Minor < started.Minor {
		v.Invalid(path, text, "the cluster has run %s and cannot go back a minor version; use 1.%d, or restore an older snapshot into a new ManagedCluster", started, started.Minor)
	}
	if running, ok := c.Distribution.ParseVersion(cmp.Or(recorded.Running, recorded.Started)); ok && wanted.Minor > running.Minor+1 {
		v.Invalid(path, text, "the cluster runs %s and cannot skip a minor version; upgrade to 1.%d and wait for status.version to show it", running, running.Minor+1)
	}
	return wanted
}

// build publishes the running version, and the bounds that resolve puts on an edit.
func build(in component.Input) component.Result {
	c, s := in.Cluster, state.Read[section](in.Record)
	status := v1alpha1.Status{Version: s.Running}
	if !in.Record.IsNew() {
		status.Fixed.Distribution = c.Distribution.Name
	}
	if c.Restore.Active {
		return component.Result{Status: status} // Another snapshot may yet be chosen.
	}
	if started, ok := c.Distribution.ParseVersion(s.Started); ok {
		status.Fixed.OldestMinor = int32(started.Minor) //nolint:gosec // A minor version has at most four digits.
	}
	if running, ok := c.Distribution.ParseVersion(cmp.Or(s.Running, s.Started)); ok {
		status.Fixed.NewestMinor = int32(running.Minor) + 1 //nolint:gosec // The same.
	}
	return component.Result{Status: status}
}

// CheckImage refuses a custom image of the distribution that would bypass the rules for versions.
func CheckImage(v *validate.Validator, c *cluster.Cluster, overrides cluster.Overrides, image string) {
	path := overrides.Field.Child("image")
	if overrides.Image == "" {
		path = overrides.Field.Child("podTemplate")
	}
	tag, pinned := podspec.TagOf(image)
	tagged, isVersion := c.Distribution.ParseVersion(tag)
	switch {
	case c.Version == cluster.Version{}: // The error is in spec.version, and has been reported.
	case isVersion && tagged != c.Version:
		v.Invalid(path, image, "is of version %s, while spec.version is %s; change both together", tagged, c.Version)
	case c.Platform.Policy.Versions != "" && (!isVersion || pinned):
		v.Invalid(path, image, "the platform limits versions (policy.versions), so the image must have the tag %s and no digest", c.Version.Tag())
	}
}
