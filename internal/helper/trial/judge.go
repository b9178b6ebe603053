package trial

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

const (
	// patience is how long the programs have to start, from when all their containers run.
	patience = 5 * time.Minute

	// steadyFor is how long healthy programs must stay so if the controllers show no sign of work,
	// as when the settings turn off the one that would give it.
	steadyFor = 20 * time.Second
)

// A Judge watches the programs of a trial.
type Judge struct {
	Server *protocol.Server
	Trial  *protocol.Trial

	// Dir is the folder that the pod's helpers share.
	Dir string

	// Ready returns why the API server is not ready, and Healthy says which Components are.
	Ready   func(context.Context) error
	Healthy func(context.Context, []protocol.Component) map[string]bool

	// Working reports whether the controllers have done some work. The controller manager is
	// healthy before it has read their settings.
	Working func(context.Context) bool

	began, healthySince time.Time
}

// Run returns why the programs do not start, or "" if they do. It returns an error if ctx ends
// before that is known.
func (j *Judge) Run(ctx context.Context) (refusal string, err error) {
	var known bool
	loop.Until(ctx, interval, func() bool {
		refusal, known = j.step(ctx, time.Now())
		return known
	})
	// The programs of a pod that is being evicted stop too, which says nothing of their settings.
	return refusal, ctx.Err()
}

// End makes the other containers exit.
func (j *Judge) End() error { return os.WriteFile(endedFile(j.Dir), nil, 0o600) }

func (j *Judge) step(ctx context.Context, now time.Time) (refusal string, known bool) {
	refusal, unchecked := j.checks()
	if refusal != "" {
		return refusal, true
	}
	exits := j.exits()
	for i, exit := range exits {
		// A program may exit once because another was slow to start.
		if slices.ContainsFunc(exits[:i], func(earlier history.Exit) bool { return earlier.Program == exit.Program }) {
			return exited(likeliestCause(exits[:i+1])), true
		}
	}

	// An image that is slow to pull is no fault of the settings.
	if !j.allStarted() {
		return "", false
	}
	if j.began.IsZero() {
		j.began = now
	}
	awaited := j.awaited(ctx, unchecked)
	if awaited == "" {
		if j.healthySince.IsZero() {
			j.healthySince = now
		}
		steady := now.Sub(j.healthySince) >= steadyFor
		return "", steady || (len(exits) == 0 && j.Working(ctx))
	}
	j.healthySince = time.Time{}
	if now.Sub(j.began) < patience {
		return "", false
	}
	return fmt.Sprintf("after %.0f minutes, %s", patience.Minutes(), awaited), true
}

// checks returns the first refusal of a Check, and the name of a Check that has yet to end.
func (j *Judge) checks() (refusal, unchecked string) {
	for _, check := range j.Trial.Checks {
		exits := history.Read(history.SiblingFile(j.Dir, check.Container)).Exits
		if len(exits) == 0 {
			unchecked = check.Name
		} else if !slices.ContainsFunc(check.Passed, func(part string) bool { return strings.Contains(exits[0].Message, part) }) {
			return exited(exits[0]), ""
		}
	}
	return "", unchecked
}

// exits returns the exits of the programs that are meant to keep running.
func (j *Judge) exits() []history.Exit {
	return slices.DeleteFunc(history.Exits(j.Dir), func(exit history.Exit) bool {
		return slices.ContainsFunc(j.Trial.Checks, func(check protocol.Check) bool { return check.Name == exit.Program })
	})
}

// likeliestCause returns the last exit, unless that is of a distribution whose child exited before.
// k0s gives up on an API server that does not start, and only the API server has said why.
func likeliestCause(exits []history.Exit) history.Exit {
	last := exits[len(exits)-1]
	if i := slices.IndexFunc(exits, func(e history.Exit) bool { return e.Program != history.Server }); last.Program == history.Server && i >= 0 {
		return exits[i]
	}
	return last
}

func exited(exit history.Exit) string {
	name := exit.Program
	if name == history.Server {
		name = "the server"
	}
	if exit.Message == "" {
		return name + " exited"
	}
	return name + " exited: " + strings.TrimSuffix(quote.Text(exit.Message), ".")
}

func (j *Judge) allStarted() bool {
	return !slices.ContainsFunc(programs(j.Server), func(p protocol.Sibling) bool { return !exists(startedFile(j.Dir, p.Container)) }) &&
		!slices.ContainsFunc(j.Trial.Checks, func(c protocol.Check) bool { return !exists(startedFile(j.Dir, c.Container)) })
}

// awaited says what is not yet as it should be, or returns "".
func (j *Judge) awaited(ctx context.Context, unchecked string) string {
	if err := j.Ready(ctx); err != nil {
		return "the API server is not ready: " + err.Error()
	}
	healthy := j.Healthy(ctx, j.Server.Components)
	for _, component := range j.Server.Components {
		if !healthy[component.Name] {
			return component.Name + " does not answer"
		}
	}
	if unchecked != "" {
		return unchecked + " has not read its config"
	}
	return ""
}
