package cortex

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const loopback = "127.0.0.1"

// config merges the tenant's settings into our defaults. It then overrides the keys that the pods and
// Services depend on, and those that keep samples from being lost.
func (cx *install) config() *tree.Config {
	config := tree.NewConfig(root.Child("config").String(), cx.defaults(), cx.given)
	for _, s := range owned {
		config.Own(s.key, s.value)
	}
	if cx.spec.Retention != "" {
		config.Own("limits.compactor_blocks_retention_period", cx.spec.Retention)
	}
	config.Own(replicationKey, cx.replication)
	cx.store.configure(config, "blocks_storage", cx.store.bucket)
	hideReservedPrefixes(config)
	cx.configureRuler(config)
	cx.configureAlertmanager(config)
	if cx.monolithic {
		cx.configureMonolith(config)
	} else {
		cx.configureMicroservices(config)
	}
	return config
}

var owned = []setting{
	{"target", nil},
	{"server.http_listen_address", nil},
	{"server.http_listen_port", httpPort},
	{"server.http_path_prefix", nil},
	{"server.http_tls_config", nil},
	{"api.prometheus_http_prefix", nil},
	{"api.alertmanager_http_prefix", nil},
	{"frontend.scheduler_address", nil},
	{"frontend_worker.scheduler_address", nil},
	{"querier.store_gateway_addresses", nil},

	{"runtime_config.backend", nil},
	{"runtime_config.filesystem", nil},
	{"runtime_config.file", configDir + "/" + runtimeConfigKey},
	{"blocks_storage.tsdb.dir", dataDir + "/tsdb"},
	{"blocks_storage.bucket_store.sync_dir", dataDir + "/sync"},
	{"compactor.data_dir", dataDir + "/compactor"},
	{"querier.active_query_tracker_dir", dataDir + "/queries"},
	{"ingester.lifecycler.tokens_file_path", dataDir + "/ingester-tokens"},
	{"ingester.lifecycler.id", nil},

	// Without this setting a query asks only the ingesters that own its metric now, and misses the samples
	// that other ingesters took before the ring changed.
	{"distributor.shard_by_all_labels", true},
}

func (cx *install) defaults() tree.Map {
	defaults := tree.Map{
		"auth_enabled": false,
		"limits": tree.Map{
			"compactor_blocks_retention_period": "30d",
			// After a flush, an ingester would refuse samples older than its last one. That would lose the
			// batches that clients send again after its restart.
			"out_of_order_time_window": "10m",
		},
		"ingester": tree.Map{"lifecycler": tree.Map{
			"final_sleep": "0s",
			// With this check on, one dead ingester would keep the others from becoming ready.
			"readiness_check_ring_health": false,
		}},
		// These two intervals limit how long queries miss the blocks of an ingester that has gone.
		// Cortex's default for both is 15m.
		"blocks_storage": tree.Map{"bucket_store": tree.Map{"sync_interval": "1m"}},
		"compactor":      tree.Map{"cleanup_interval": "1m"},
	}
	if cx.monolithic {
		tree.Set(defaults, "ingester.lifecycler.min_ready_duration", "0s")
	} else {
		tree.Set(defaults, "memberlist.abort_if_cluster_join_fails", false)
		tree.Set(defaults, "memberlist.rejoin_interval", "30s")
		tree.Set(defaults, "store_gateway.sharding_ring.wait_stability_min_duration", "10s")
		tree.Set(defaults, "compactor.sharding_ring.wait_stability_min_duration", "10s")
	}

	// The tenant's settings for the blocks' backend, such as encryption, also apply to the stores of
	// the ruler and the alertmanager.
	backend := tree.Get(cx.given, "blocks_storage."+cx.store.backend)
	if cx.ruler != nil {
		tree.Set(defaults, "ruler_storage."+cx.store.backend, backend)
		tree.Set(defaults, "ruler.enable_api", true)
	}
	if cx.alertmanager != nil {
		tree.Set(defaults, "alertmanager_storage."+cx.store.backend, backend)
		tree.Set(defaults, "alertmanager.enable_api", true)
		// The interval is short, because silences that have not been saved are lost when all pods stop.
		tree.Set(defaults, "alertmanager.persist_interval", "1m")
	}
	if cx.alertmanager != nil && cx.ruler != nil {
		tree.Set(defaults, "ruler.alertmanager_url", cx.url(alertmanager)+"/alertmanager")
	}
	if cx.alertmanager != nil || cx.monolithic {
		tree.Set(defaults, "alertmanager.external_url", cx.url(alertmanager)+"/alertmanager")
	}
	return defaults
}

// hideReservedPrefixes lets rules and alerts share the blocks' bucket. Cortex treats every top-level
// folder of that bucket as a tenant, and would write a bucket index into theirs. The folders stay hidden
// while the ruler and the alertmanager are off, because their files remain.
func hideReservedPrefixes(config *tree.Config) {
	for _, key := range []string{"compactor.disabled_tenants", "store_gateway.disabled_tenants"} {
		tenants := sets.New("alertmanager", "alerts", "rules")
		for _, given := range tree.Strings(tree.Get(config.Values, key)) {
			tenants.Insert(strings.Split(given, ",")...)
		}
		tree.Set(config.Values, key, strings.Join(sets.List(tenants.Delete("")), ","))
	}
}

// bucketOf returns where the ruler or the alertmanager keeps its files.
func (cx *install) bucketOf(spec *v1alpha1.CortexOptional, folder string) string {
	if cx.store.backend == backendVolume {
		return dataDir + "/" + folder
	}
	return cmp.Or(spec.Bucket, cx.store.bucket)
}

func (cx *install) configureRuler(config *tree.Config) {
	if cx.ruler == nil {
		// The key must be unset, because the monolith runs a ruler whenever it is set.
		config.Own("ruler_storage", nil)
		return
	}
	cx.store.configure(config, "ruler_storage", cx.bucketOf(cx.ruler, "ruler-store"))
	config.Own("ruler.rule_path", dataDir+"/ruler")
	config.Own("ruler.enable_sharding", !cx.monolithic)
}

func (cx *install) configureAlertmanager(config *tree.Config) {
	switch {
	case cx.alertmanager != nil:
		cx.store.configure(config, "alertmanager_storage", cx.bucketOf(cx.alertmanager, "alertmanager-store"))
	case cx.monolithic:
		// The monolith cannot start without an alertmanager, so it gets one whose API is
		// off and whose store stays empty.
		store{backend: backendVolume, bucketKey: "dir"}.configure(config, "alertmanager_storage", dataDir+"/alertmanager-off")
		config.Own("alertmanager.enable_api", false)
	default:
		return
	}
	config.Own("alertmanager.data_dir", dataDir+"/alertmanager")
	config.Own("alertmanager.sharding_enabled", !cx.monolithic)
	config.Own("alertmanager.cluster.listen_address", "")
}

// configureMonolith binds every port but HTTP to loopback, so that no other pod can reach them.
func (cx *install) configureMonolith(config *tree.Config) {
	config.Own("server.grpc_listen_address", loopback)
	config.Own("server.grpc_listen_port", grpcServicePort)
	config.Own("frontend_worker.frontend_address", fmt.Sprintf("%s:%d", loopback, grpcServicePort))
	config.Own("ingester.lifecycler.address", loopback)
	config.Own("ingester.lifecycler.ring.kvstore.store", "inmemory")
	config.Own("distributor.ring.instance_addr", loopback)
	config.Own("distributor.ring.kvstore.store", "inmemory")
	config.Own("store_gateway.sharding_enabled", false)
	config.Own("compactor.sharding_enabled", false)
	// The HA tracker does not support the in-memory store, so it uses a gossip cluster of one member.
	config.Own("distributor.ha_tracker.kvstore.store", "memberlist")
	config.Own("memberlist", tree.Map{"bind_addr": []any{loopback}})
	// With an object store, flushing at shutdown means that losing the volume afterwards loses no samples.
	config.Own("blocks_storage.tsdb.flush_blocks_on_shutdown", cx.store.backend != backendVolume)
}

func (cx *install) configureMicroservices(config *tree.Config) {
	config.Own("server.grpc_listen_address", nil)
	config.Own("server.grpc_listen_port", cx.ports.grpc)
	config.Own("frontend_worker.frontend_address", fmt.Sprintf("%s:%d", cx.c.ServiceHost(roleDiscovery), cx.ports.grpc))
	config.Own("memberlist.join_members", []any{fmt.Sprintf("%s:%d", cx.c.ServiceHost(roleGossip), cx.ports.gossip)})
	config.Own("memberlist.bind_port", cx.ports.gossip)
	config.Own("memberlist.advertise_port", cx.ports.gossip)
	config.Own("memberlist.bind_addr", nil)
	config.Own("memberlist.node_name", nil)
	config.Own("store_gateway.sharding_enabled", true)
	config.Own("store_gateway.sharding_ring.tokens_file_path", dataDir+"/store-gateway-tokens")
	config.Own("compactor.sharding_enabled", true)

	// An ingester cannot tell a restart from a scale-down, so whenever it stops it uploads
	// its samples and leaves the ring.
	config.Own("blocks_storage.tsdb.flush_blocks_on_shutdown", true)
	config.Own("ingester.lifecycler.unregister_on_shutdown", true)

	rings := []string{"ingester.lifecycler.ring", "store_gateway.sharding_ring", "compactor.sharding_ring", "distributor.ring", "distributor.ha_tracker"}
	if cx.ruler != nil {
		rings = append(rings, "ruler.ring")
	}
	if cx.alertmanager != nil {
		rings = append(rings, "alertmanager.sharding_ring")
	}
	for _, ring := range rings {
		// The prefix keeps the rings of two clusters apart, even if their gossip ever meets.
		config.Own(ring+".kvstore.store", "memberlist")
		config.Own(ring+".kvstore.prefix", cx.c.Namespace+"/"+cx.c.Name+"/"+ring+"/")
	}
}
