package watch

import (
	"context"
	"net"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/apiservice"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/orders"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// addressLasts is how soon pods follow a name to its new addresses.
const addressLasts = 30 * time.Second

// A serviceKeeper keeps the guest's Service `kubernetes` leading to the API.
type serviceKeeper struct {
	*Server

	// The last pass that succeeded had these.
	pointed protocol.API
	spell   *api
	at      time.Time

	failingSince time.Time
}

func (k *serviceKeeper) step(ctx context.Context) time.Duration {
	current := k.api.Load()
	if current == nil {
		return quickly
	}
	bundle, err := orders.ReadBundle(k.BundleDir)
	if err != nil || bundle.API == nil {
		k.warn("service", "")
		return addressLasts
	}
	if *bundle.API == k.pointed && current == k.spell && time.Since(k.at) < addressLasts {
		return 5 * time.Second
	}

	addresses, err := apiservice.Resolve(ctx, net.DefaultResolver.LookupNetIP, *bundle.API)
	if err == nil {
		err = apiservice.Point(ctx, current.client, addresses, bundle.API.Port)
	}
	switch {
	case err == nil:
		k.pointed, k.spell, k.at, k.failingSince = *bundle.API, current, time.Now(), time.Time{}
		k.warn("service", "")
	case k.failingSince.IsZero():
		k.failingSince = time.Now()
	case time.Since(k.failingSince) > failingLasts:
		k.warn("service", "the guest's pods may not reach the Service kubernetes: "+quote.Text(err.Error())+". Check spec.endpoint.address")
		return atRest
	}
	return time.Second
}
