package watch

import (
	"errors"
	"log/slog"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/milestone"
)

const firstPassGrace = 2 * time.Second

// awaitsFirstPass reports whether the news that the replica works should wait a moment for the result of the first
// pass. Each report makes Crossplane reconcile, and the cluster is not Ready before it has both.
func (s *Server) awaitsFirstPass() bool {
	current := s.session.Load()
	return !s.hasPassed.Load() && current != nil && time.Since(current.since) < firstPassGrace
}

func (s *Server) isStartingQuickly() bool {
	launched := s.launched.Load()
	return launched != nil && time.Since(*launched) < kube.UsualStart
}

// sessionInterval is how soon a step looks again whether the API server has become ready.
func (s *Server) sessionInterval() time.Duration {
	if s.isStartingQuickly() {
		return startupInterval
	}
	return shortInterval
}

// isWarmingUp reports whether an unready API server already listens, in a quick start. It then sleeps for a
// second, which others can use. In a slow start they would only take its processors.
func (s *Server) isWarmingUp(unready error) bool {
	return !errors.Is(unready, kube.ErrNotStarted) && !errors.Is(unready, kube.ErrSilent) && s.isStartingQuickly()
}

// noteWarmUp begins or ends the warm-up, given a check that has found the API server unready.
func (s *Server) noteWarmUp(client *kube.Client, o health.Observation) {
	if client == nil || s.wasReady.Load() || !s.isWarmingUp(o.API) {
		s.warmUp.Store(nil)
		return
	}
	s.warmUp.CompareAndSwap(nil, &session{client: client, since: o.Now})
}

// releaseSiblings lets the other programs start while the API server is ready or soon will be. The
// controller manager gives up on one that takes long.
func (s *Server) releaseSiblings(unready error) {
	mayStart := unready == nil || s.isWarmingUp(unready)
	if s.siblingsMayStart != nil && *s.siblingsMayStart == mayStart {
		return
	}
	if err := milestone.ServerAnswers.Set(s.SharedDir, mayStart); err != nil {
		slog.Warn("Cannot tell the other containers about the API server", "error", err)
		return
	}
	s.siblingsMayStart = &mayStart
}
