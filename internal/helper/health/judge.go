// Package health tells from what can be seen in a control-plane pod whether it
// works, and if not, the likeliest cause. Of ours it imports protocol, history,
// kube, etcd, ownership, sqlprobe and quote.
package health

import (
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// blip is how long a program that has not exited may fail to answer.
	blip = 10 * time.Second

	// componentStart is how long after the API server the other parts may start.
	componentStart = 90 * time.Second

	// related is how far apart the exits of one failure may be. k0s waits two
	// minutes for its API server before it gives up.
	related = 3 * time.Minute

	// A crash counts towards a loop if another came within this time. It is also
	// the longest that a replica must then stay up.
	memory = 10 * time.Minute
)

// An Observation is one look at a replica.
type Observation struct {
	// Now is from before the look.
	Now time.Time

	// API is why the API server is not ready. Components says which of the others answer.
	API        error
	Components map[string]bool
	Exits      []history.Exit

	// Datastore is a fault that has been found. Writable is set once a write has been seen.
	Datastore *protocol.Problem
	Writable  bool
}

// A Judge turns a series of observations into problems.
type Judge struct {
	Components []protocol.Component
	Companions []protocol.Companion

	// Secrets are kept out of the programs' words.
	Secrets []string

	// seen has when each program last answered.
	seen        map[string]time.Time
	apiUpSince  time.Time
	apiLastDown time.Time

	// healthySince is zero from a crash until all is well again.
	healthySince time.Time
	lastCrash    history.Exit
	hold         time.Duration

	// excused is when the datastore last had a fault, which explains any exit.
	excused time.Time
}

// Starting is the problem of a replica of which no fault is known.
func Starting() protocol.Problem {
	return problem(protocol.ReasonStarting, "the control plane is starting")
}

// Problems returns what is wrong, the likeliest cause first.
func (j *Judge) Problems(o Observation) []protocol.Problem {
	j.remember(o)
	o.Exits = slices.DeleteFunc(slices.Clone(o.Exits), func(e history.Exit) bool { return !j.matters(e) })
	if o.Datastore != nil {
		// All else follows from this, and kine's words would quote the data source.
		j.excused, j.healthySince, j.lastCrash, j.hold = o.Now, time.Time{}, history.Exit{}, 0
		return []protocol.Problem{*o.Datastore}
	}
	j.noteCrash(o)

	problems := j.down(o)
	if len(problems) == 0 && !o.Writable && j.healthySince.IsZero() {
		problems = append(problems, Starting())
	}
	if len(problems) > 0 {
		return problems
	}
	return j.looping(o)
}

// matters is false for a part that only gave up its lease because the API server was away.
func (j *Judge) matters(exit history.Exit) bool {
	if slices.ContainsFunc(j.Components, func(c protocol.Component) bool { return c.Name == exit.Program }) {
		return !lostLease(exit) || exit.At.After(j.apiLastDown.Add(blip))
	}
	return slices.Contains([]string{history.Server, history.APIServer, history.Kine}, exit.Program)
}

func lostLease(exit history.Exit) bool {
	return strings.Contains(strings.ToLower(exit.Words), "leaderelection lost")
}

func (j *Judge) remember(o Observation) {
	if j.seen == nil {
		j.seen = map[string]time.Time{}
	}
	if o.API != nil {
		j.apiUpSince, j.apiLastDown = time.Time{}, o.Now
		return
	}
	if j.seen[history.APIServer] = o.Now; j.apiUpSince.IsZero() {
		j.apiUpSince = o.Now
	}
	for name, up := range o.Components {
		if up {
			j.seen[name] = o.Now
		}
	}
}

func (j *Judge) down(o Observation) []protocol.Problem {
	if o.API != nil {
		seen := j.seen[history.APIServer]
		exit, exited := cause(o.Exits, seen, history.Kine, history.APIServer, history.Server)
		switch {
		case exited && exit.At.After(j.excused):
			return []protocol.Problem{problem(protocol.ReasonServerFailing, "%s. %s", j.exited(exit), j.advice(exit))}
		case seen.IsZero() || seen.Before(j.excused) && o.Now.Sub(j.excused) < related:
			return []protocol.Problem{Starting()}
		case o.Now.Sub(seen) >= blip:
			return []protocol.Problem{problem(protocol.ReasonServerFailing, "the API server is not ready: %s. See the log of the container main", o.API)}
		case j.healthySince.IsZero():
			return []protocol.Problem{Starting()}
		}
		return nil
	}

	var problems []protocol.Problem
	starting := false
	for _, component := range j.Components {
		seen := j.seen[component.Name]
		exit, exited := cause(o.Exits, seen, component.Name)
		wasUp := !seen.Before(j.apiUpSince)
		switch {
		case o.Components[component.Name]:
		case exited && exit.At.After(j.excused):
			problems = append(problems, problem(protocol.ReasonComponentDown, "%s. %s", j.exited(exit), j.advice(exit)))
		case wasUp && o.Now.Sub(seen) >= blip, !wasUp && o.Now.Sub(j.apiUpSince) >= componentStart:
			problems = append(problems, problem(protocol.ReasonComponentDown, "%s does not answer. See the log of the container %s", title(component.Name), j.container(component.Name)))
		case j.healthySince.IsZero():
			starting = true
		}
	}
	if starting {
		problems = append(problems, Starting())
	}
	return problems
}

// noteCrash sets how long a replica that worked, and crashed, must stay up before
// it is believed: well over the time that it lasted.
func (j *Judge) noteCrash(o Observation) {
	i := slices.IndexFunc(o.Exits, func(e history.Exit) bool { return e.At.After(j.healthySince) })
	if j.healthySince.IsZero() || i < 0 {
		return
	}
	exit := o.Exits[i]
	if lasted := exit.At.Sub(j.healthySince); lasted < time.Minute || exit.At.Sub(j.lastCrash.At) < memory {
		j.hold = max(j.hold, min(2*lasted+30*time.Second, memory))
	}
	j.healthySince, j.lastCrash = time.Time{}, exit
}

// looping is for a replica whose every part answers.
func (j *Judge) looping(o Observation) []protocol.Problem {
	if j.healthySince.IsZero() {
		j.healthySince = o.Now
		// It may have been crashing too fast to be seen working.
		if n := len(o.Exits); j.hold == 0 && n >= 2 && o.Now.Sub(o.Exits[n-2].At) < time.Minute && o.Exits[n-2].At.After(j.excused) {
			j.hold, j.lastCrash = blip, o.Exits[n-1]
		}
	}
	if o.Now.Sub(j.healthySince) >= j.hold {
		j.hold = 0
		return nil
	}
	return []protocol.Problem{problem(protocol.ReasonCrashLooping, "the control plane is up for now, but does not stay up: %s. %s", j.exited(j.lastCrash), j.advice(j.lastCrash))}
}
