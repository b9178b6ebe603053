package watch

import (
	"context"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/metricsapi"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A metricsKeeper keeps the API metrics.k8s.io registered while a pod serves it.
type metricsKeeper struct {
	*Server
	chore        chore
	failingSince time.Time
}

func (k *metricsKeeper) step(ctx context.Context) time.Duration {
	current := k.session.Load()
	if current == nil {
		k.failingSince = time.Time{}
		k.chore.drop()
		return time.Second
	}
	bundle, err := k.Bundles.latest()
	if err != nil || bundle.MetricsAPI == nil {
		k.warn("metrics", "")
		k.chore.drop()
		return untilBeat()
	}
	if !k.chore.isDue(ctx, current.client, *bundle.MetricsAPI, metricsapi.Reads...) {
		return untilBeat()
	}

	taken, err := metricsapi.Keep(ctx, current.client, *bundle.MetricsAPI)
	switch {
	case err == nil:
		var warning string
		if taken {
			warning = bundle.MetricsAPI.IfTaken
		}
		k.failingSince = time.Time{}
		k.warn("metrics", warning)
		k.chore.finish()
	case k.failingSince.IsZero():
		k.failingSince = time.Now()
	case time.Since(k.failingSince) > failureGrace:
		k.warn("metrics", "the guest's APIService v1beta1.metrics.k8s.io cannot be kept up to date: "+quote.Text(err.Error()))
	}
	return untilBeat()
}
