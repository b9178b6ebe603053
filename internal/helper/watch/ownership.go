package watch

import (
	"context"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
)

// warnOfOwnership reports a server that started although its datastore's owner could not be checked.
func (s *Server) warnOfOwnership(context.Context) time.Duration {
	var warning string
	if verdict := ownership.ReadVerdict(s.SharedDir); verdict.MayStart {
		warning = verdict.Message
	}
	s.warn("ownership", warning)
	return untilBeat()
}
