package watch

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/steady"
)

// A stackCopier keeps the steady copies of k0s's stacks. It never finishes, because k0s writes a stack
// again when its container restarts, and when the number of replicas changes.
type stackCopier struct {
	*Server
	stacks []*steady.Stack
}

func newStackCopier(s *Server) *stackCopier {
	copier := &stackCopier{Server: s}
	for _, g := range s.Guards {
		if g.Steady != nil {
			copier.stacks = append(copier.stacks, &steady.Stack{Dir: g.Dir, Copy: *g.Steady})
		}
	}
	return copier
}

func (c *stackCopier) step(context.Context) time.Duration {
	if len(c.stacks) == 0 {
		return time.Hour
	}
	for _, stack := range c.stacks {
		var warning string
		if err := stack.Update(); err != nil {
			warning = fmt.Sprintf("k0s's stack %s is not applied: %v", filepath.Base(stack.Dir), err)
		}
		c.warn(stack.Copy.Dir, warning)
	}
	return time.Second
}
