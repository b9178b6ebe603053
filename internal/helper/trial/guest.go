package trial

import (
	"context"
	"regexp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// A Guest is the API server of a trial.
type Guest struct{ *kube.Guest }

var onlyKMS = regexp.MustCompile(`^these checks fail: (kms-provider[-\w]*(, )?)+$`)

// Ready returns why the API server is not ready. A KMS plugin does not count, because it is a sidecar,
// and a trial runs none.
func (g Guest) Ready(ctx context.Context) error {
	if err := g.Guest.Ready(ctx); err != nil && !onlyKMS.MatchString(err.Error()) {
		return err
	}
	return nil
}

// Working reports whether the controller manager has made the default ServiceAccount.
func (g Guest) Working(ctx context.Context) bool {
	client, err := g.Client()
	return err == nil && client.REST.Get().AbsPath("/api/v1/namespaces/default/serviceaccounts/default").MaxRetries(0).Do(ctx).Error() == nil
}
