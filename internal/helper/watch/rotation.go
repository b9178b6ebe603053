package watch

import (
	"context"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/rotation"
)

// namedNodes is how many nodes a MigrationReport names.
const namedNodes = 10

// A rotator does the guest's part of a rotation of keys.
type rotator struct {
	*Server

	// rewriter belongs to the step in migrating. removed are the retired CAs that have been removed
	// from the guest.
	migrating int32
	rewriter  rotation.Rewriter
	removed   []string
}

func (r *rotator) step(ctx context.Context) time.Duration {
	current := r.session.Load()
	if current == nil {
		return shortInterval
	}
	bundle, err := r.Bundles.latest()
	if err != nil {
		return idleInterval // the deliverer warns of it
	}

	var report *protocol.MigrationReport
	if bundle.Migration != nil {
		report = r.migrate(ctx, current, *bundle.Migration)
	}
	if ctx.Err() != nil || r.session.Load() != current {
		return shortInterval
	}
	r.Update(func(whole *protocol.Report) { whole.Migration = report })

	if len(bundle.RetiredCAs) > 0 && !slices.Equal(bundle.RetiredCAs, r.removed) {
		var warning string
		if err := rotation.RemoveRetired(ctx, current.client, bundle.RetiredCAs); err != nil {
			warning = "the guest's extension API servers may still accept a retired CA: " + quote.Text(err.Error())
		} else {
			r.removed = bundle.RetiredCAs
		}
		r.warn("retired", warning)
	}
	if report != nil {
		return max(idleInterval, time.Duration(report.NodesLeft)*time.Second/20)
	}
	return untilBeat()
}

func (r *rotator) migrate(ctx context.Context, current *session, migration protocol.Migration) *protocol.MigrationReport {
	if r.migrating != migration.Step {
		r.migrating, r.rewriter = migration.Step, rotation.Rewriter{}
	}
	var left []string
	var err error
	if migration.RewriteSecrets {
		err = r.rewriter.Rewrite(ctx, current.client)
	}
	if err == nil && migration.NodeCA != "" {
		left, err = rotation.NodesLeft(ctx, current.client, migration.NodeCA)
	}
	if err != nil {
		return &protocol.MigrationReport{Step: migration.Step, Error: quote.Text(err.Error())}
	}
	return &protocol.MigrationReport{Step: migration.Step, NodesLeft: len(left), Nodes: left[:min(len(left), namedNodes)]}
}
