// Package watch is the control plane's sidecar. It runs the checks and the upkeep
// of the guest side by side, so that none waits for another, and puts their
// findings into the pod's report. It may import any package of the helper.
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

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// The cluster's readiness waits for a clean report, so a step that waits for
	// something polls quickly.
	quickly = 250 * time.Millisecond
	atRest  = 3 * time.Second

	// closely is for the steps from a new API server's first answer to the first
	// delivery, which gives the published kubeconfig its rights.
	closely = 50 * time.Millisecond
)

// A Server watches one replica.
type Server struct {
	Guest     *kube.Guest
	Judge     *health.Judge
	Datastore *health.Datastore
	Guards    []protocol.Guard

	SharedDir, BundleDir string
	Update               func(func(*protocol.Report))

	// api is nil while the API server is not ready.
	api       atomic.Pointer[api]
	datastore atomic.Pointer[datastoreState]

	everReady        bool
	troubledSince    time.Time
	datastoreChecked time.Time
	checkedAPI       *api

	mu       sync.Mutex
	warnings map[string]string
}

// An api is one spell in which the API server is ready.
type api struct {
	client *kube.Client
	since  time.Time
}

type datastoreState struct {
	problem  *protocol.Problem
	writable bool
}

// Run watches until ctx ends.
func (s *Server) Run(ctx context.Context) {
	s.datastore.Store(&datastoreState{})
	s.warnings = map[string]string{}
	var steps sync.WaitGroup
	for _, step := range []func(context.Context) time.Duration{
		s.checkHealth, s.checkDatastore, s.liftGuards,
		(&deliverer{Server: s}).step, (&nodeWatcher{Server: s}).step, (&serviceKeeper{Server: s}).step,
		(&rotator{Server: s}).step, s.warnOfOwnership,
	} {
		steps.Go(func() { loop.Run(ctx, step) })
	}
	steps.Wait()
}

func (s *Server) checkHealth(ctx context.Context) time.Duration {
	o := health.Observation{Now: time.Now()}
	o.API = s.Guest.Ready(ctx)
	if client, err := s.Guest.Client(); o.API != nil || err != nil {
		s.api.Store(nil)
	} else {
		if current := s.api.Load(); current == nil || current.client != client {
			s.api.Store(&api{client, o.Now})
		}
		s.everReady = true
		o.Components = health.AskComponents(ctx, s.Judge.Components)
	}
	datastore := s.datastore.Load()
	o.Exits, o.Datastore, o.Writable = history.Exits(s.SharedDir), datastore.problem, datastore.writable
	if ctx.Err() != nil {
		return 0
	}

	problems := s.Judge.Problems(o)
	s.Update(func(r *protocol.Report) { r.Problems = problems })
	if len(problems) == 0 && o.API == nil {
		s.troubledSince = time.Time{}
		return atRest
	}
	if s.troubledSince.IsZero() {
		s.troubledSince = o.Now
	}
	if o.Now.Sub(s.troubledSince) > 2*time.Minute {
		return time.Second
	}
	if !s.everReady {
		return closely
	}
	return quickly
}

// checkDatastore looks every few seconds, and at once when the API server comes or goes.
func (s *Server) checkDatastore(ctx context.Context) time.Duration {
	var client *kube.Client
	current := s.api.Load()
	if current != nil {
		client = current.client
	}
	if current == s.checkedAPI && time.Since(s.datastoreChecked) < atRest {
		return quickly
	}
	s.datastoreChecked, s.checkedAPI = time.Now(), current
	problem, writable := s.Datastore.Check(ctx, client, time.Now())
	s.datastore.Store(&datastoreState{problem, writable})
	return quickly
}

func (s *Server) liftGuards(ctx context.Context) time.Duration {
	s.Guards = slices.DeleteFunc(s.Guards, func(g protocol.Guard) bool {
		// k0s writes its charts only once their CRD, the stack's first file, is applied.
		// A guest without that has no release to lose.
		if filepath.Base(g.Dir) == "helm" && g.Files > 1 && s.lacksChartCRD(ctx) {
			g.Files = 1
		}
		gone, files, err := guard.Lift(g, time.Now())
		var warning string
		if current := s.api.Load(); !gone && current != nil && time.Since(current.since) > 2*time.Minute {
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
	return quickly
}

func (s *Server) lacksChartCRD(ctx context.Context) bool {
	current := s.api.Load()
	if current == nil {
		return false
	}
	const path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/charts.helm.k0sproject.io"
	return apierrors.IsNotFound(current.client.REST.Get().AbsPath(path).Do(ctx).Error())
}

// warn sets the warning about a topic. An empty one takes it back.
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
