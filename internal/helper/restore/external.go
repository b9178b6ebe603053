package restore

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/supervise"
)

// A TargetError is a failure of an external datastore and not of the backup, so a retry may succeed.
type TargetError struct{ Err error }

func (e *TargetError) Error() string { return e.Err.Error() }
func (e *TargetError) Unwrap() error { return e.Err }

func (j Job) fillEtcd(ctx context.Context, backup *snapshot.Backup, objects *scratch) error {
	client, err := keyspace.Connect(*j.Keyspace, j.TLSDir)
	if err != nil {
		return err
	}
	defer client.Close()
	head, err := client.AwaitHead(ctx)
	if err != nil {
		return &TargetError{err}
	}
	if err := checkRevision(head.Revision, backup, objects); err != nil {
		return err
	}

	endpoints := etcd.Endpoints(j.Keyspace.URLs, j.Keyspace.TLS, j.TLSDir)
	claim := ownership.Claim{
		Namespace: j.Namespace, Name: j.Name, CA: backup.Keys["ca.crt"], IsEmpty: client.IsEmpty,
		Open: func(ctx context.Context) (ownership.Store, error) {
			return ownership.OpenEtcd(ctx, endpoints, j.Keyspace.Prefix)
		},
	}
	if err = claim.Make(ctx); err == nil {
		err = client.Fill(ctx, objects.each)
	}
	if _, refused := errors.AsType[ownership.Refusal](err); err != nil && !refused {
		return &TargetError{err}
	}
	return err
}

// checkRevision refuses an etcd whose revision is below the backup's, if the cluster has Nodes. They
// would wait for revisions that are still to come, and so see no change, while the cluster looked
// healthy. No client of etcd can raise its revision.
func checkRevision(current int64, backup *snapshot.Backup, objects *scratch) error {
	if current > backup.Revision {
		return nil
	}
	return objects.each(func(key string, _ []byte) error {
		if !strings.HasPrefix(key, keyspace.Registry+"minions/") {
			return nil
		}
		return fmt.Errorf("etcd is at revision %d and the backup at %d, so the cluster's machines would miss every change until it caught up; "+
			"have etcd's operator raise it, with etcdutl snapshot restore --mark-compacted --bump-revision=%d, or restore into another kind of datastore",
			current, backup.Revision, backup.Revision+1_000_000_000)
	})
}

// fillKine writes through the kine in the pod's sidecar. Only that container has the data source, and
// only this one has the backups' credentials, which a hostile database could ask its driver for.
func (j Job) fillKine(ctx context.Context, backup *snapshot.Backup, revision int64, objects *scratch) error {
	if err := askSidecar(ctx, j.ClaimSocket, protocol.ClaimRequest{CA: backup.Keys["ca.crt"], Revision: revision}); err != nil {
		return err
	}
	client, err := keyspace.Connect(*j.Keyspace, "")
	if err != nil {
		return err
	}
	defer client.Close()
	head, err := client.AwaitHead(ctx)
	if err == nil && head.Revision < revision {
		return fmt.Errorf("the datastore is at revision %d after it was raised to %d, so machines would miss changes; restore into another kind of datastore", head.Revision, revision)
	} else if err == nil {
		err = client.Fill(ctx, objects.each)
	}
	if err != nil {
		return &TargetError{err}
	}
	return nil
}

func askSidecar(ctx context.Context, socket string, claim protocol.ClaimRequest) error {
	body, err := json.Marshal(claim)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://sidecar/", bytes.NewReader(body))
	if err != nil {
		return err
	}
	supervise.AwaitSocket(ctx, socket)
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}}
	response, err := client.Do(request)
	if err != nil {
		return &TargetError{err}
	}
	defer response.Body.Close()
	message, _ := io.ReadAll(response.Body) // The status is what counts.
	switch cause := errors.New(strings.TrimSpace(string(message))); response.StatusCode {
	case http.StatusOK:
		return nil
	case http.StatusConflict:
		return cause
	default:
		return &TargetError{cause}
	}
}
