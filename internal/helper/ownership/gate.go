package ownership

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

const (
	attemptTimeout = 10 * time.Second

	// quietPeriod is the duration of the controller manager's Lease. A cluster that has
	// not renewed it for so long is not running.
	quietPeriod = 15 * time.Second

	// maxFailures allows for the errors of replicas that create one table at the same time.
	maxFailures = 3
)

// A Gate decides whether a cluster may start on its datastore.
type Gate struct {
	Claimant Claimant
	Open     func(context.Context) (Store, error)

	// Secrets are redacted from the datastore's error messages.
	Secrets []string

	failures int

	// taken is the last verdict that found another owner. Errors do not overrule it.
	taken Verdict

	// lease is the leader's Lease as it was last read, and leaseSince is when that value was first
	// read. renewed is set once the Lease has been seen to change.
	lease      []byte
	leaseSince time.Time
	renewed    bool
}

// Await reports whether the server may start, and is false only when ctx has ended. It
// leaves each verdict in the shared folder, for the pod's report.
func (g *Gate) Await(ctx context.Context, sharedDir string) bool {
	last := ReadVerdict(sharedDir)
	g.Claimant.HasRun = g.Claimant.HasRun || last.MayStart // only the container has restarted
	if last.Reason == protocol.ReasonDatastoreTaken {
		g.taken = last
	}
	for {
		verdict := g.Check(ctx, time.Now())
		if ctx.Err() != nil {
			return false
		}
		if verdict != last {
			slog.Info("Checked who owns the datastore", "mayStart", verdict.MayStart, "message", verdict.Message)
			verdict.write(sharedDir)
			last = verdict
		}
		if verdict.MayStart {
			return true
		}
		pause := time.Second
		if verdict.Reason != "" {
			pause = 5 * time.Second
		}
		loop.Sleep(ctx, pause)
	}
}

// Check makes one attempt to claim the datastore.
func (g *Gate) Check(ctx context.Context, now time.Time) Verdict {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	var verdict Verdict
	err := loop.Try(func() error {
		store, err := g.Open(ctx)
		if err != nil {
			return err
		}
		defer store.Close()
		verdict, err = g.claim(ctx, store, now)
		return err
	})
	dial, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case err == nil:
		if g.failures = 0; verdict.Reason == protocol.ReasonDatastoreTaken {
			g.taken = verdict
		}
		return verdict
	case g.taken.Reason != "":
		return g.taken
	case errors.Is(err, errRace), errors.Is(err, errUnreachable), isNetwork && dial.Op == "dial":
		return Verdict{} // the sidecar reports a datastore that does not answer
	}
	if g.failures++; g.failures < maxFailures {
		return Verdict{}
	}
	return g.unchecked(err)
}

// unchecked returns the verdict for a check that keeps failing. A cluster that has run before may
// start, because the check may need permissions or settings that the API server does not.
func (g *Gate) unchecked(err error) Verdict {
	cause := "cannot check that no other cluster uses the datastore: " + quote.Text(err.Error(), g.Secrets...)
	value := g.Claimant.Mark.confirmation("unchecked")
	if g.Claimant.HasRun || g.Claimant.TakeOver == value {
		return Verdict{MayStart: true, Message: "the control plane started, but " + cause}
	}
	return Verdict{Reason: protocol.ReasonDatastoreUnchecked, Message: fmt.Sprintf(
		"%s. Correct that or, if you are sure that none does, set spec.datastore.takeOver to %q", cause, value)}
}

// An owner is the cluster whose mark or data a datastore holds.
type owner struct {
	description string

	// identity stays the same while the owner runs.
	identity  []string
	takeovers int

	// isClaimant is set if the owner is the claimant. mayBeClaimant is set if it is either the
	// claimant or another cluster with the same name and keys.
	isClaimant, mayBeClaimant bool
}

func (g *Gate) findOwner(ctx context.Context, store Store, contents Contents) (owner, error) {
	claimant := g.Claimant
	if contents.Mark != "" {
		var mark Mark
		_ = json.Unmarshal([]byte(contents.Mark), &mark) // a damaged mark matches no cluster
		return owner{
			description: mark.describeTo(claimant.Mark), identity: []string{mark.UID, strconv.Itoa(mark.Takeovers)},
			takeovers: mark.Takeovers, isClaimant: mark.sameCluster(claimant.Mark),
		}, nil
	}
	if !contents.HasData {
		return owner{isClaimant: true}, nil
	}
	found, err := readTraces(ctx, store)
	fits := found.fit(claimant)
	return owner{description: found.describe(), identity: found.cas, isClaimant: fits && claimant.HasRun, mayBeClaimant: fits}, err
}

func (g *Gate) claim(ctx context.Context, store Store, now time.Time) (Verdict, error) {
	contents, err := store.Inspect(ctx)
	if err != nil {
		return Verdict{}, err
	}
	found, err := g.findOwner(ctx, store, contents)
	if err != nil {
		return Verdict{}, err
	}
	mark, whose := g.Claimant.Mark, quote.Text(found.description)
	mark.Takeovers = found.takeovers

	switch value := mark.confirmation(found.identity...); {
	case contents.OtherPrefix != "":
		return taken("the etcd prefix overlaps %s, which holds the data of %s. Create this ManagedCluster again with a prefix that neither contains that one nor lies within it",
			quote.Text(contents.OtherPrefix), whose), nil
	case found.isClaimant:
	case found.mayBeClaimant, g.Claimant.TakeOver == value:
		if quiet, err := g.isQuiet(ctx, store, now); err != nil || (!quiet && !g.renewed) {
			return Verdict{}, err
		} else if !quiet {
			return taken("the datastore holds the data of %s, and that cluster is still running. Give this one a datastore of its own, or delete that one", whose), nil
		}
		mark.Takeovers++
	default:
		return taken("the datastore holds the data of %s, so this cluster does not start. Give it a datastore of its own or, if that cluster is gone for good "+
			"and this one is to have its data, set spec.datastore.takeOver to %q", whose, value), nil
	}

	text, err := json.Marshal(mark)
	if err == nil && string(text) != contents.Mark {
		err = store.SetMark(ctx, string(text))
	}
	return Verdict{MayStart: err == nil}, err
}

// isQuiet reports whether the datastore's owner has stopped running. It watches the
// Lease for changes, since the clocks of two hosts may differ.
func (g *Gate) isQuiet(ctx context.Context, store Store, now time.Time) (bool, error) {
	lease, err := store.Object(ctx, keyLeader)
	if err != nil {
		return false, err
	}
	if !bytes.Equal(lease, g.lease) {
		g.lease, g.leaseSince, g.renewed = lease, now, g.lease != nil
	}
	return lease == nil || now.Sub(g.leaseSince) >= quietPeriod, nil
}

func taken(format string, args ...any) Verdict {
	return Verdict{Reason: protocol.ReasonDatastoreTaken, Message: fmt.Sprintf(format, args...)}
}
