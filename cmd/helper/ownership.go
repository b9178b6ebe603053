//go:build linux

package main

import (
	"context"
	"fmt"
	"os"

	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// awaitOwnership succeeds once the container's program may use the datastore.
func awaitOwnership(ctx context.Context, config *protocol.PodConfig, command []string) error {
	if config.Server == nil {
		return errNoConfig
	}
	dataSource := os.Getenv(protocol.EnvDataSource)
	nats, isNATS := sqlprobe.ParseNATS(dataSource)
	if isNATS && nats.InPod() {
		return nil
	}
	claimant, err := ownership.ReadClaimant(protocol.SharedDir)
	if err != nil {
		return err
	}
	files := sqlprobe.KineTLS(append(k0sKineFlags(config.Prepare), command...), os.Getenv)
	gate := &ownership.Gate{Claimant: claimant, Secrets: quote.SecretsOf(dataSource), Open: func(ctx context.Context) (ownership.Store, error) {
		if claimant.EtcdPrefix != "" {
			return ownership.OpenEtcd(ctx, etcdEndpoints(config.Server), claimant.EtcdPrefix)
		}
		return ownership.OpenKine(ctx, dataSource, files)
	}}
	gate.Await(ctx, protocol.SharedDir)
	return ctx.Err() // The runner must not take a signal for consent.
}

func etcdEndpoints(server *protocol.Server) []etcd.Endpoint {
	return etcd.Endpoints(server.EtcdEndpoints, server.EtcdTLS, protocol.EtcdDir)
}

// k0sKineFlags returns the flags that k0s will pass to its kine, if the pod has a k0s config.
func k0sKineFlags(prepare *protocol.Prepare) []string {
	if prepare == nil || prepare.Config == nil {
		return nil
	}
	var config struct {
		Spec struct {
			Storage struct {
				Kine struct {
					ExtraArgs map[string]string `json:"extraArgs"`
					RawArgs   []string          `json:"rawArgs"`
				} `json:"kine"`
			} `json:"storage"`
		} `json:"spec"`
	}
	text, err := os.ReadFile(prepare.Config.To)
	if err != nil || yaml.Unmarshal(text, &config) != nil {
		return nil // k0s reports a bad config itself
	}
	var flags []string
	for name, value := range config.Spec.Storage.Kine.ExtraArgs {
		flags = append(flags, fmt.Sprintf("%s=%s", name, value))
	}
	return append(flags, config.Spec.Storage.Kine.RawArgs...)
}
