// Package hibernation puts a cluster to sleep and wakes it on a schedule. A function cannot write the
// spec, so each call works out from the clock what spec.hibernate would be.
package hibernation

import (
	"cmp"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/machines"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Component comes before every component that reads Cluster.Hibernate.
var Component = component.Component{
	Name:      "hibernation",
	DependsOn: []string{"datastore"},
	Resolve:   resolve,
	Build:     build,
}

var (
	root          = cluster.Spec.Child("hibernation")
	scheduleField = root.Child("schedule")
)

// machinesDeadline is how long the control plane stays up for machines that do not go.
const machinesDeadline = 10 * time.Minute

type section struct {
	// SleptAt is when the function began the present sleep, and WokeAt when it ended the last one.
	SleptAt string `json:"sleptAt"`
	WokeAt  string `json:"wokeAt"`

	Unhealthy bool `json:"sleptUnhealthy,string"`
}

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	schedule := readSchedule(v, in.Spec.Hibernation)
	if schedule != nil && c.Datastore.Volume.Ephemeral {
		const why = "the cluster would lose every object, since its datastore is ephemeral"
		if schedule = nil; v.FromPlatform(scheduleField) {
			v.Warnf("%s is ignored: %s", scheduleField, why)
		} else {
			v.Forbid(scheduleField, why)
		}
	}
	if schedule == nil || c.Hibernate {
		return component.Resolved{Cluster: c, State: state.Of(section{}), Findings: v.Findings()}
	}

	created := in.Host.Composite.CreationTimestamp.Time
	if created.IsZero() || !in.Record.HasStarted() {
		created = in.Now
	}
	c.Sleep.Due, c.Sleep.Changes = schedule.at(in.Now, created)

	s, now := state.Read[section](in.Record), in.Now.UTC().Format(time.RFC3339)
	switch {
	case c.Sleep.Due && s.SleptAt == "":
		s = section{SleptAt: now, Unhealthy: in.Host.Composite.Status.Activity == v1alpha1.ActivityDegraded}
	case !c.Sleep.Due && s.SleptAt != "":
		s = section{WokeAt: now}
	}
	c.Sleep.Unhealthy = s.Unhealthy
	c.Sleep.WokeAt, _ = time.Parse(time.RFC3339, s.WokeAt)
	if c.Sleep.Due {
		// Cluster API needs the guest's API to drain the machines and to delete their Nodes.
		since, _ := time.Parse(time.RFC3339, cmp.Or(s.SleptAt, now))
		servers := in.Host.StatefulSet(cluster.ComponentControlPlane)
		c.Hibernate = servers.Wanted == 0 || in.Now.Sub(since) >= machinesDeadline || !machines.Remain(in)
	}
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

func build(in component.Input) component.Result {
	sleep := in.Cluster.Sleep
	if sleep.Changes.IsZero() {
		return component.Result{}
	}
	status := &v1alpha1.HibernationStatus{SleepsAt: sleep.Changes.Format(time.RFC3339)}
	if sleep.Due {
		status = &v1alpha1.HibernationStatus{WakesAt: status.SleepsAt}
	}
	// Crossplane may wait a tenth longer than it is asked to, so the calls close in on the time.
	early := sleep.Changes.Sub(in.Now) / 5
	return component.Result{Status: v1alpha1.Status{Hibernation: status}, RequeueAt: sleep.Changes.Add(-early)}
}
