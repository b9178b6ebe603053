package health

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

const (
	// faultGrace is how long a fault must last to be reported, if it can also occur during a
	// healthy start.
	faultGrace = 12 * time.Second

	// Each API server renews a Lease every ten seconds, so a healthy datastore is written within
	// renewalInterval.
	renewalInterval = 13 * time.Second

	checkLease = "managed-cluster-write-check"
)

var (
	leases        = schema.GroupVersionResource{Group: "coordination.k8s.io", Version: "v1", Resource: "leases"}
	serversLeases = kube.Query{Path: "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases", LabelSelector: "apiserver.kubernetes.io/identity"}
)

// A Datastore tracks the health of a replica's datastore.
type Datastore struct {
	// Either Etcd or DataSource is set, unless the datastore is SQLite.
	Etcd       []etcd.Endpoint
	DataSource string

	// SharedDir has the verdict on who owns the datastore.
	SharedDir string

	failingSince time.Time
	renewals     kube.Watch
	lastWrite    time.Time
}

// Check returns the fault that it finds, and whether writes are being taken. The
// client is nil while the API server is not ready. A watch of the guest runs on until ctx ends.
func (d *Datastore) Check(ctx context.Context, client *kube.Client, now time.Time) (found *protocol.Problem, writable bool) {
	var refusal error
	if client == nil {
		d.lastWrite = time.Time{}
		d.renewals.Stop()
	} else if refusal = d.checkWrites(ctx, client, now); refusal == nil {
		d.failingSince = time.Time{}
		return nil, true
	}

	found, certain := d.diagnose(ctx)
	if found == nil && refusal != nil {
		found = &protocol.Problem{Part: protocol.PartDatastore, Reason: protocol.ReasonWritesFailing, Message: "the datastore takes no writes: " +
			quote.Text(refusal.Error(), quote.SecretsOf(d.DataSource)...) + ". Check that it has room and is not read-only"}
		if certain = strings.Contains(refusal.Error(), "database space exceeded"); certain {
			found.Reason, found.Message = protocol.ReasonDatastoreFull, etcd.FullMessage
		}
	}
	if found == nil {
		d.failingSince = time.Time{}
		return nil, false
	}
	if d.failingSince.IsZero() {
		d.failingSince = now
	}
	if !certain && now.Sub(d.failingSince) < faultGrace {
		return nil, false
	}
	return found, false
}

func (d *Datastore) diagnose(ctx context.Context) (found *protocol.Problem, certain bool) {
	verdict := ownership.ReadVerdict(d.SharedDir)
	refusal := &protocol.Problem{Part: protocol.PartDatastore, Reason: verdict.Reason, Message: verdict.Message}
	if verdict.Reason == protocol.ReasonDatastoreTaken {
		return refusal, true
	}
	if fault := sqlprobe.Probe(ctx, d.DataSource); fault != nil {
		return &protocol.Problem{Part: protocol.PartDatastore, Reason: fault.Reason, Message: fault.Message}, fault.Certain
	}
	if found = etcd.Diagnose(ctx, d.Etcd); found == nil && verdict.Reason != "" {
		return refusal, true
	}
	return found, found != nil && found.Reason != protocol.ReasonDatastoreUnreachable
}

// checkWrites accepts the API servers' Lease renewals as proof that writes work. It writes a Lease
// of its own only at the start, and when the renewals stop.
func (d *Datastore) checkWrites(ctx context.Context, client *kube.Client, now time.Time) error {
	if d.renewals.Modified(ctx, client, serversLeases) {
		d.lastWrite = now
	}
	if now.Sub(d.lastWrite) < renewalInterval {
		return nil
	}

	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	lease := fmt.Appendf(nil, `{"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": %q}, "spec": {"renewTime": %q}}`,
		checkLease, now.UTC().Format(metav1.RFC3339Micro))
	_, err := client.Resource(leases).Namespace(metav1.NamespaceSystem).
		Patch(ctx, checkLease, types.ApplyPatchType, lease, metav1.PatchOptions{FieldManager: kube.Manager, Force: new(true)})
	if err == nil {
		d.lastWrite = now
	} else if ctx.Err() != nil {
		return errors.New("a write gets no answer")
	}
	return err
}
