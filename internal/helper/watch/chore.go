package watch

import (
	"context"
	"reflect"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// A chore is work on the guest that stays done until its instructions change, or one of the objects that it reads.
type chore struct {
	objects      kube.Watch
	instructions any
	isDone       bool
}

// isDue reports whether the work must be done. It then stays due until finish is called.
func (c *chore) isDue(ctx context.Context, client *kube.Client, instructions any, reads ...kube.Query) bool {
	if c.objects.Changed(ctx, client, reads...) || !reflect.DeepEqual(instructions, c.instructions) {
		c.instructions, c.isDone = instructions, false
	}
	return !c.isDone
}

func (c *chore) finish() { c.isDone = true }

// drop stops watching, and makes the work due.
func (c *chore) drop() { c.objects.Stop() }
