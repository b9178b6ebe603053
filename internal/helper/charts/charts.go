// Package charts installs, upgrades and removes Helm releases in a guest, with Helm's own library.
//
// Each run starts from what the guest has, so it can follow one that was interrupted at any point.
// What is ours is recorded in the labels of Helm's own records, which a snapshot holds too.
package charts

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Job is one run.
type Job struct {
	protocol.Charts

	Guest *rest.Config

	// SecretsDir has a folder for each of the user's Secrets. WorkDir takes temporary files.
	SecretsDir, WorkDir string

	// Progress tells the function what the Job is doing. Nothing is changed until it has succeeded once.
	Progress func(protocol.ChartsProgress) error
}

// Run returns an error only if it could not deal with the releases one by one.
func (j Job) Run(ctx context.Context) (protocol.ChartsReport, error) {
	guest, err := connect(j.Guest)
	if err != nil {
		return protocol.ChartsReport{}, err
	}
	r := &run{Job: j, guest: guest}
	err = guest.exclusively(ctx, func(ctx context.Context) error {
		if err := j.Progress(protocol.ChartsProgress{ChartsRun: j.ChartsRun}); err != nil {
			return fmt.Errorf("cannot report to the host: %w", err)
		}
		return errors.Join(r.reconcile(ctx), ctx.Err())
	})
	r.report.ChartsRun, r.report.FinishedAt = j.ChartsRun, time.Now().UTC().Truncate(time.Second)
	return r.report, err
}

type run struct {
	Job

	guest  *guest
	report protocol.ChartsReport

	// uninstalled are the releases that the spec asks to uninstall, and that are gone. inherited are
	// the objects of theirs that other releases have taken over.
	uninstalled []protocol.ReleaseName
	inherited   []id
}

// An outcome is what has become of a listed release.
type outcome struct {
	*installer

	err error
}

func (r *run) reconcile(ctx context.Context) error {
	var outcomes []outcome
	for _, wanted := range r.Releases {
		if !wanted.Uninstall && !wanted.Skip {
			outcomes = append(outcomes, outcome{installer: &installer{release: r.release(wanted)}})
		}
	}
	install := func(only func(outcome) bool, mayWait bool) {
		for i, o := range outcomes {
			if only(o) && ctx.Err() == nil {
				outcomes[i].err = o.converge(ctx, mayWait)
			}
		}
	}
	// The charts whose hooks may hang go last, because a network plugin may be what those hooks lack.
	install(func(outcome) bool { return true }, false)
	install(func(o outcome) bool { return errors.Is(o.err, errMayWait) }, true)

	unlisted, err := r.unlisted(ctx)
	if err != nil {
		return fmt.Errorf("cannot list the guest's releases: %w", err)
	}
	asked := slices.DeleteFunc(slices.Clone(r.Releases), func(wanted protocol.Release) bool { return !wanted.Uninstall })
	var removed []*release
	for _, leaving := range [][]protocol.Release{asked, unlisted} {
		if removed = append(removed, r.remove(ctx, leaving, outcomes)...); len(leaving) > 0 && len(removed)+len(r.uninstalled) > 0 {
			install(func(o outcome) bool { return isConflict(o.err) }, true) // What was in its way may be gone.
		}
	}
	for _, release := range removed {
		r.warnOfKept(release)
	}
	for _, o := range outcomes {
		if o.err != nil {
			r.fail(o.release, o.err)
		} else {
			r.warnOfKept(o.release)
		}
	}
	return nil
}

// A finalError will not go away until the spec changes, or the user asks for another try.
type finalError struct{ error }

func finalf(format string, args ...any) error { return finalError{fmt.Errorf(format, args...)} }

func (r *run) fail(release *release, err error) {
	problem := protocol.ReleaseProblem{Release: release.ReleaseName, Message: release.quote(err.Error())}
	_, problem.Final = errors.AsType[finalError](err)
	if waits, ok := errors.AsType[nodeError](err); ok {
		problem.Needs = waits.needs
	}
	slog.Warn("A release is not as it should be", "release", problem.Release.String(), "problem", problem.Message)
	r.report.Problems = append(r.report.Problems, problem)
}

func (r *run) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.report.Warnings, warning) {
		slog.Warn(warning)
		r.report.Warnings = append(r.report.Warnings, warning)
	}
}

// announce says what the run is about to wait for. The run goes on if the host does not answer.
func (r *run) announce(doing string) {
	if err := r.Progress(protocol.ChartsProgress{ChartsRun: r.ChartsRun, Doing: doing}); err != nil {
		slog.Warn("Cannot report progress", "error", err)
	}
}
