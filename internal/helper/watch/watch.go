// Package watch is the control plane's sidecar. It runs the health checks and the maintenance of
// the guest concurrently, so that no step waits for another, and puts their results into the pod's
// report.
package watch

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/election"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// The cluster is not ready until a report has no problem, so a step that is waiting for
	// something polls at shortInterval.
	shortInterval = 250 * time.Millisecond
	idleInterval  = 3 * time.Second

	// startupInterval is for the steps between a new API server's first answer and the first apply,
	// which gives the published kubeconfig its permissions.
	startupInterval = 50 * time.Millisecond
)

// firstBeat differs between processes, so the helpers on a host node do not all wake at once.
var firstBeat = time.Now()

// untilBeat is at most idleInterval. The steps that have nothing to do all wait that long, and so
// wake together: waking the process costs more than their checks do.
func untilBeat() time.Duration { return idleInterval - time.Since(firstBeat)%idleInterval }

// A Server watches one replica.
type Server struct {
	Pod       election.Pod
	Guest     *kube.Guest
	Judge     *health.Judge
	Datastore *health.Datastore
	Guards    []protocol.Guard
	Bundles   *Bundles

	SharedDir string
	Update    func(func(*protocol.Report))

	// session is nil while the API server is not ready. warmUp is set in a quick first
	// start, while the API server answers but is not ready yet.
	session   atomic.Pointer[session]
	warmUp    atomic.Pointer[session]
	datastore atomic.Pointer[datastoreState]

	// verdict is the last answer to /readyz, and wasReady is set once any was good.
	verdict  atomic.Pointer[verdict]
	wasReady atomic.Bool

	// launched is when the runner was first seen to run the server, which may have had to wait for its turn.
	launched atomic.Pointer[time.Time]

	// hasPassed is set once the deliverer has made a pass, whatever came of it.
	hasPassed atomic.Bool

	siblingsMayStart *bool
	failingSince     time.Time

	// unreadyChecked is when the datastore was last checked, if the API server has been unready since.
	unreadyChecked time.Time

	mu       sync.Mutex
	warnings map[string]string
}

// A session is a period in which the API server stays ready, with the same credentials.
type session struct {
	client *kube.Client
	since  time.Time

	// warmUp is the period that led into this one, if the API server has answered throughout.
	warmUp *session

	// ended is closed once the API server is unready, or another session has begun.
	ended chan struct{}
}

type datastoreState struct {
	problem  *protocol.Problem
	writable bool
}

// Run watches until ctx ends.
func (s *Server) Run(ctx context.Context) {
	s.datastore.Store(&datastoreState{})
	s.warnings = map[string]string{}
	s.Bundles.arrived = make(chan struct{}, 1)
	copier := newStackCopier(s) // It reads the guards before liftGuards changes them.
	var steps sync.WaitGroup
	for _, step := range []func(context.Context) time.Duration{
		s.checkHealth, s.checkDatastore, s.liftGuards, copier.step, s.Bundles.follow,
		(&deliverer{Server: s}).step, (&nodeWatcher{Server: s}).step, (&serviceKeeper{Server: s}).step,
		(&rotator{Server: s}).step, (&metricsKeeper{Server: s}).step, (&leaseReleaser{Server: s}).step, s.warnOfOwnership,
	} {
		steps.Go(func() { loop.Run(ctx, step) })
	}
	steps.Wait()
}

func (s *Server) checkHealth(ctx context.Context) time.Duration {
	o := health.Observation{Now: time.Now()}
	if s.launched.Load() == nil && history.Read(history.File(s.SharedDir)).Running {
		s.launched.Store(new(o.Now))
	}
	o.API = s.Guest.Ready(ctx)
	s.verdict.Store(&verdict{o.API, time.Now()})
	s.releaseSiblings(o.API)
	if client, err := s.Guest.Client(); o.API != nil || err != nil {
		s.replaceSession(nil)
		s.noteWarmUp(client, o)
	} else {
		if current := s.session.Load(); current == nil || current.client != client {
			s.replaceSession(&session{client, o.Now, s.warmUp.Swap(nil), make(chan struct{})})
		}
		s.wasReady.Store(true)
		o.Components = health.AskComponents(ctx, s.Judge.Components)
	}
	datastore := s.datastore.Load()
	o.Exits, o.Datastore, o.Writable = history.Exits(s.SharedDir), datastore.problem, datastore.writable
	if ctx.Err() != nil {
		return 0
	}

	problems := s.Judge.Problems(o)
	if len(problems) == 0 && s.awaitsFirstPass() {
		problems = append(problems, health.Starting())
	}
	s.Update(func(r *protocol.Report) { r.Problems = problems })
	if len(problems) == 0 && o.API == nil {
		s.failingSince = time.Time{}
		return untilBeat()
	}
	if s.failingSince.IsZero() {
		s.failingSince = o.Now
	}
	if o.Now.Sub(s.failingSince) > 2*time.Minute {
		return time.Second
	}
	if s.isStartingQuickly() {
		return startupInterval
	}
	return shortInterval
}

func (s *Server) replaceSession(next *session) {
	if last := s.session.Swap(next); last != nil {
		close(last.ended)
	}
}

// checkDatastore checks every few seconds, and at once when the API server becomes ready or
// unready.
func (s *Server) checkDatastore(ctx context.Context) time.Duration {
	check := func(client *kube.Client) {
		problem, writable := s.Datastore.Check(ctx, client, time.Now())
		s.datastore.Store(&datastoreState{problem, writable})
	}
	if current := s.session.Load(); current != nil {
		check(current.client)
		select {
		case <-ctx.Done():
		case <-current.ended:
		case <-time.After(untilBeat()):
		}
		s.unreadyChecked = time.Time{}
		return 0
	}
	if time.Since(s.unreadyChecked) >= idleInterval {
		s.unreadyChecked = time.Now()
		check(nil)
	}
	return s.sessionInterval()
}

func (s *Server) liftGuards(ctx context.Context) time.Duration {
	s.Guards = slices.DeleteFunc(s.Guards, func(g protocol.Guard) bool {
		// k0s writes its charts only once their CRD, the stack's first file, is applied. A guest
		// without that CRD has no Helm release that k0s could prune.
		if filepath.Base(g.Dir) == "helm" && g.Files > 1 && s.lacksChartCRD(ctx) {
			g.Files = 1
		}
		gone, files, err := guard.Lift(g, time.Now())
		var warning string
		if current := s.session.Load(); !gone && current != nil && time.Since(current.since) > 2*time.Minute {
			if err != nil {
				warning = fmt.Sprintf("k0s's stack %s is not applied: %v", filepath.Base(g.Dir), err)
			} else if files > 0 {
				warning = fmt.Sprintf("k0s has written only %d of the %d manifests of its stack %s, which is not applied until it is whole; see the log of the container main", files, g.Files, filepath.Base(g.Dir))
			}
		}
		s.warn(g.Dir, warning)
		return gone
	})
	if len(s.Guards) == 0 {
		return time.Hour
	}
	return shortInterval
}

func (s *Server) lacksChartCRD(ctx context.Context) bool {
	current := s.session.Load()
	if current == nil {
		return false
	}
	const path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/charts.helm.k0sproject.io"
	return apierrors.IsNotFound(current.client.REST.Get().AbsPath(path).Do(ctx).Error())
}

// warn sets the warning about a topic. An empty warning clears it.
func (s *Server) warn(topic, warning string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.warnings[topic] == warning {
		return
	}
	if s.warnings[topic] = warning; warning == "" {
		delete(s.warnings, topic)
	}
	s.Update(func(r *protocol.Report) { r.Warnings = slices.Sorted(maps.Values(s.warnings)) })
}
