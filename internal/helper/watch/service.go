package watch

import (
	"context"
	"net"
	"net/netip"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/apiservice"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// resolveInterval is how often the API's name is resolved again.
const resolveInterval = 30 * time.Second

// A serviceKeeper keeps the guest's Service `kubernetes` pointing at the API.
type serviceKeeper struct {
	*Server

	// These are the address, the session and the time of the last pass that succeeded.
	pointed     protocol.API
	lastSession *session
	at          time.Time

	chore        chore
	failingSince time.Time
}

func (k *serviceKeeper) step(ctx context.Context) time.Duration {
	current := k.session.Load()
	if current == nil {
		k.chore.drop()
		return shortInterval
	}
	bundle, err := k.Bundles.latest()
	if err != nil || bundle.API == nil {
		k.warn("service", "")
		return resolveInterval
	}
	if *bundle.API == k.pointed && current == k.lastSession && time.Since(k.at) < resolveInterval {
		return untilBeat()
	}

	addresses, err := apiservice.Resolve(ctx, net.DefaultResolver.LookupNetIP, *bundle.API)
	if err == nil {
		err = k.point(ctx, current, addresses, bundle.API.Port)
	}
	switch {
	case err == nil:
		k.pointed, k.lastSession, k.at, k.failingSince = *bundle.API, current, time.Now(), time.Time{}
		k.warn("service", "")
	case k.failingSince.IsZero():
		k.failingSince = time.Now()
	case time.Since(k.failingSince) > failureGrace:
		k.warn("service", "the guest's pods may not reach the Service kubernetes: "+quote.Text(err.Error())+". Check spec.endpoint.address")
		return idleInterval
	}
	return time.Second
}

func (k *serviceKeeper) point(ctx context.Context, current *session, addresses []netip.Addr, port int32) error {
	type target struct {
		addresses []netip.Addr
		port      int32
	}
	if !k.chore.isDue(ctx, current.client, target{addresses, port}, apiservice.Endpoints, apiservice.EndpointSlice) {
		return nil
	}
	err := apiservice.Point(ctx, current.client, addresses, port)
	if err == nil {
		k.chore.finish()
	}
	return err
}
