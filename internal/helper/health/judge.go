// Package health decides whether a control-plane pod works, and if not, finds the likeliest cause.
package health

import (
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// answerGrace is how long a program that has not exited may fail to answer.
	answerGrace = 10 * time.Second

	// componentStart is how long after the API server the other components may take to start.
	componentStart = 90 * time.Second

	// relatedExits is how far apart the exits of one failure may be. k0s waits two
	// minutes for its API server before it gives up.
	relatedExits = 3 * time.Minute

	// Two crashes within crashWindow are a crash loop. It is also the longest time that a replica
	// must then stay up to count as healthy.
	crashWindow = 10 * time.Minute
)

// An Observation is the result of one check of a replica.
type Observation struct {
	// Now is the time at which the check began.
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
	Siblings   []protocol.Sibling

	// Secrets are redacted from the programs' messages.
	Secrets []string

	// seen has when each program last answered.
	seen        map[string]time.Time
	apiUpSince  time.Time
	apiLastDown time.Time

	// healthySince is zero from a crash until all is well again.
	healthySince time.Time
	lastCrash    history.Exit
	minUptime    time.Duration

	// datastoreFaultAt is when the datastore last had a fault. Earlier exits are attributed to that
	// fault.
	datastoreFaultAt time.Time
}

// Starting is the problem of a replica that is not ready and has no known fault.
func Starting() protocol.Problem {
	return problem(protocol.ReasonStarting, "the control plane is starting")
}

// Problems returns what is wrong, the likeliest cause first.
func (j *Judge) Problems(o Observation) []protocol.Problem {
	j.remember(o)
	o.Exits = slices.DeleteFunc(slices.Clone(o.Exits), func(e history.Exit) bool { return !j.matters(e) })
	if o.Datastore != nil {
		// A datastore fault causes all other problems, and kine's message would quote the data
		// source.
		j.datastoreFaultAt, j.healthySince, j.lastCrash, j.minUptime = o.Now, time.Time{}, history.Exit{}, 0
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
	return j.crashLooping(o)
}

// matters reports whether an exit is a fault. A component that lost its Lease or gave up because the
// API server was down is not at fault.
func (j *Judge) matters(exit history.Exit) bool {
	if slices.ContainsFunc(j.Components, func(c protocol.Component) bool { return c.Name == exit.Program }) {
		return !missedServer(exit) || exit.At.After(j.apiLastDown.Add(answerGrace))
	}
	return slices.Contains([]string{history.Server, history.APIServer, history.Kine}, exit.Program)
}

func missedServer(exit history.Exit) bool {
	message := strings.ToLower(exit.Message)
	return strings.Contains(message, "leaderelection lost") || strings.Contains(message, "failed to wait for apiserver")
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
		case exited && exit.At.After(j.datastoreFaultAt):
			return []protocol.Problem{problem(protocol.ReasonServerFailing, "%s. %s", j.exited(exit), j.advice(exit))}
		case seen.IsZero() || seen.Before(j.datastoreFaultAt) && o.Now.Sub(j.datastoreFaultAt) < relatedExits:
			return []protocol.Problem{Starting()}
		case o.Now.Sub(seen) >= answerGrace:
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
		case exited && exit.At.After(j.datastoreFaultAt):
			problems = append(problems, problem(protocol.ReasonComponentDown, "%s. %s", j.exited(exit), j.advice(exit)))
		case wasUp && o.Now.Sub(seen) >= answerGrace, !wasUp && o.Now.Sub(j.apiUpSince) >= componentStart:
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

// noteCrash sets how long a replica that was healthy and then crashed must stay up to count as
// healthy again. That is over twice as long as it last stayed up.
func (j *Judge) noteCrash(o Observation) {
	i := slices.IndexFunc(o.Exits, func(e history.Exit) bool { return e.At.After(j.healthySince) })
	if j.healthySince.IsZero() || i < 0 {
		return
	}
	exit := o.Exits[i]
	if lasted := exit.At.Sub(j.healthySince); lasted < time.Minute || exit.At.Sub(j.lastCrash.At) < crashWindow {
		j.minUptime = max(j.minUptime, min(2*lasted+30*time.Second, crashWindow))
	}
	j.healthySince, j.lastCrash = time.Time{}, exit
}

// crashLooping returns a problem if all of a replica's programs answer, but have not yet stayed up
// for minUptime.
func (j *Judge) crashLooping(o Observation) []protocol.Problem {
	if j.healthySince.IsZero() {
		j.healthySince = o.Now
		// The replica may have been crashing too fast for any check to find it healthy.
		if n := len(o.Exits); j.minUptime == 0 && n >= 2 && o.Now.Sub(o.Exits[n-2].At) < time.Minute && o.Exits[n-2].At.After(j.datastoreFaultAt) {
			j.minUptime, j.lastCrash = answerGrace, o.Exits[n-1]
		}
	}
	if o.Now.Sub(j.healthySince) >= j.minUptime {
		j.minUptime = 0
		return nil
	}
	return []protocol.Problem{problem(protocol.ReasonCrashLooping, "the control plane is up for now, but does not stay up: %s. %s", j.exited(j.lastCrash), j.advice(j.lastCrash))}
}
