// Package election shortens the leader elections of a replica whose pod has been replaced.
//
// The controller manager does not give up its Lease when it stops, and the scheduler cannot once its
// API server has gone. Their successors would wait 15 seconds for those Leases to expire, however
// long ago they were renewed, while the cluster is Ready and no controller acts.
package election

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases"

// A Pod is a replica's pod, which has existed Since some time.
type Pod struct {
	Name  string
	Since time.Time
}

// ReleaseFormer frees the Leases that an earlier pod of the same name still holds. A StatefulSet creates
// a pod only when the last one of that name has gone, so that holder no longer acts.
func (p Pod) ReleaseFormer(ctx context.Context, client *kube.Client) error {
	return errors.Join(p.release(ctx, client, "kube-controller-manager"), p.release(ctx, client, "kube-scheduler"))
}

func (p Pod) release(ctx context.Context, client *kube.Client, name string) error {
	body, err := client.REST.Get().AbsPath(leases, name).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	var lease struct {
		Metadata metav1.ObjectMeta
		Spec     struct {
			HolderIdentity string
			RenewTime      metav1.MicroTime
		}
	}
	if err := json.Unmarshal(body, &lease); err != nil {
		return err
	}
	// A holder is its host's name and a UUID. One that has renewed during this pod's life is either
	// in this pod, or in a pod that was deleted by force and still runs.
	if !strings.HasPrefix(lease.Spec.HolderIdentity, p.Name+"_") || !lease.Spec.RenewTime.Time.Before(p.Since) {
		return nil
	}

	// The resourceVersion makes the patch fail if someone has taken the Lease meanwhile.
	patch := fmt.Appendf(nil, `{"metadata": {"resourceVersion": %q}, "spec": {"holderIdentity": null}}`, lease.Metadata.ResourceVersion)
	err = client.REST.Patch(types.MergePatchType).AbsPath(leases, name).Param("fieldManager", kube.Manager).Body(patch).Do(ctx).Error()
	if err == nil {
		slog.Info("Released a Lease of this replica's former pod", "lease", name)
	}
	return err
}
