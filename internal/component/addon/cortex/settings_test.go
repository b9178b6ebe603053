package cortex

import (
	"errors"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

func TestBadSpecsAreRefusedByField(t *testing.T) {
	const factor = `config: {ingester: {lifecycler: {ring: {replication_factor: `
	for _, tc := range []struct{ spec, want string }{
		{`mode: Both`, "mode"},
		{`mode: Microservices`, "storage"},
		{`storage: {s3: {bucket: abc, region: r}, gcs: {bucket: abc}}`, "storage"},
		{`storage: {s3: {}}`, "storage.s3.bucket storage.s3.region"},
		{`storage: {s3: {bucket: "s3://abc/x", region: "a b"}}`, "storage.s3.bucket storage.s3.region"},
		{`storage: {s3: {bucket: abc, endpoint: "https://minio:9000"}}`, "storage.s3.endpoint"},
		{`storage: {s3: {bucket: abc, endpoint: "minio:0"}}`, "storage.s3.endpoint"},
		{`storage: {s3: {bucket: abc, endpoint: "me:hunter2@minio"}}`, "storage.s3.endpoint"},
		{`storage: {gcs: {bucket: abc, secretName: other/key}}`, "storage.gcs.secretName"},
		{`storage: {azure: {}}`, "storage.azure.account storage.azure.container"},
		{`storage: {azure: {account: A, container: abc, endpointSuffix: "a/b"}}`, "storage.azure.account storage.azure.endpointSuffix"},
		{`retention: 30`, "retention"},
		{`retention: 5m`, "retention"},
		{`retention: 0d`, "retention"},
		{`retention: 999999999y`, "retention"},
		{`serviceAccount: {name: mine, annotations: {a: b}}`, "serviceAccount.annotations"},
		{`serviceAccount: {name: Mine}`, "serviceAccount.name"},
		{`prometheus: {interval: 5m, nodes: All}`, "prometheus.interval prometheus.nodes"},
		{`prometheus: {interval: 10ms}`, "prometheus.interval"},
		{`components: {ruler: {bucket: rules}}`, "components.ruler.bucket"},
		{`components: {all: {storage: {size: big}}}`, "components.all.storage.size"},
		{onS3 + `, components: {ingester: {replicas: 0}, querier: {replicas: 101}}`, "components.ingester.replicas components.querier.replicas"},
		{onS3 + `, ` + factor + `4}}}}`, "config.ingester.lifecycler.ring.replication_factor"},
		{onS3 + `, ` + factor + `"3"}}}}`, "config.ingester.lifecycler.ring.replication_factor"},
		{`config: {blocks_storage: {s3: {secret_access_key: hunter2}}}`, "config.blocks_storage.s3.secret_access_key"},
		{`config: {ruler_storage: {azure: {connection_string: hunter2}}}`, "config.ruler_storage.azure.connection_string"},
		{`config: {ruler: {alertmanager_url: "http://me:hunter2@alerts"}}`, "config.ruler.alertmanager_url"},
		{`config: {limits: {a: "` + strings.Repeat("x", 200<<10) + `"}}`, "config"},
		{`podTemplate: {spec: {hostNetwork: true}}, scrape: false`, "podTemplate"},
	} {
		r := scene{cortex: tc.spec}.try(t)
		var got []string
		if invalid, ok := errors.AsType[*validate.InvalidError](r.err); ok {
			for _, problem := range invalid.Problems {
				got = append(got, strings.TrimPrefix(problem.Field, "spec.addons.cortex."))
			}
			if strings.Contains(invalid.Error(), "hunter2") {
				t.Errorf("the message shows a password: %v", invalid)
			}
		}
		if slices.Sort(got); !slices.Equal(got, strings.Fields(tc.want)) {
			t.Errorf("{%.100s}: got %v; want problems with %s", tc.spec, r.err, tc.want)
		}
	}
}

func TestSurprisesAreReported(t *testing.T) {
	for spec, want := range map[string]string{
		`config: {server: {http_listen_port: 80}}`:                                 "config.server.http_listen_port is overridden",
		`config: {blocks_storage: {backend: swift}}`:                               "config.blocks_storage.backend is overridden",
		`config: {purger: {enable: true}}`:                                         "config.purger is unknown",
		`config: {querier: {batch_iterators: true}}`:                               "config.querier.batch_iterators is unknown",
		`runtimeConfig: {override: {}}`:                                            "runtimeConfig.override is unknown",
		`components: {ingester: {replicas: 5}}`:                                    "components.ingester is ignored",
		`components: {ruler: {replicas: 5}}`:                                       "components.ruler.replicas is ignored",
		`components: {all: {storage: {ephemeral: true}}}`:                          "every sample is lost",
		onS3 + `, components: {all: {image: cortex}}`:                              "components.all is ignored",
		onS3 + `, components: {ingester: {replicas: 2}}`:                           "keeps one copy",
		onS3 + `, config: {memberlist: {join_members: [a]}}`:                       "config.memberlist.join_members is overridden",
		`retention: 1y, config: {limits: {compactor_blocks_retention_period: 1d}}`: "compactor_blocks_retention_period is overridden",
	} {
		if r := (scene{cortex: spec}).build(t); len(r.Warnings) != 1 || !r.warns(want) {
			t.Errorf("{%s}: got %q; want only %q", spec, r.Warnings, want)
		}
	}
}

func TestTheTenantsConfigOverridesDefaultsButNotOwnedKeys(t *testing.T) {
	r := scene{cortex: everything + `, config: {
		auth_enabled: true, tracing: null, querier: {timeout: 1m, thanos_engine: null},
		limits: {compactor_blocks_retention_period: 7d, ingestion_rate: 1000000, ha_cluster_label: "${HOME} $(HOME) \"yes\"\n#"},
		compactor: {disabled_tenants: "noisy,rules"},
		blocks_storage: {s3: {sse: {type: SSE-S3}}, tsdb: {dir: /etc, flush_blocks_on_shutdown: false}},
		ingester: {lifecycler: {ring: {kvstore: {store: consul, prefix: team-b/demo/}}}}}`}.build(t)
	r.expectConfig(tree.Map{
		"auth_enabled": true,
		"querier":      tree.Map{"timeout": "1m", "active_query_tracker_dir": "/cortex/queries"},
		"limits.compactor_blocks_retention_period":     "7d",
		"limits.ha_cluster_label":                      "${HOME} $(HOME) \"yes\"\n#",
		"compactor.disabled_tenants":                   "alertmanager,alerts,noisy,rules",
		"store_gateway.disabled_tenants":               "alertmanager,alerts,rules",
		"ruler_storage.s3.sse.type":                    "SSE-S3",
		"alertmanager_storage.s3.sse.type":             "SSE-S3",
		"blocks_storage.tsdb.dir":                      "/cortex/tsdb",
		"blocks_storage.tsdb.flush_blocks_on_shutdown": true,
		"ingester.lifecycler.ring.kvstore":             tree.Map{"store": "memberlist", "prefix": "team-a/demo/ingester.lifecycler.ring/"},
	})
	if file := r.configFile(); strings.Contains(file, "null") || !strings.Contains(file, "ingestion_rate: 1000000\n") {
		t.Errorf("Cortex would misread:\n%s", file)
	}
}

func TestRetention(t *testing.T) {
	for spec, want := range map[string]string{``: "30d", `retention: "0"`: "0", `retention: 1y2w3d4h`: "1y2w3d4h"} {
		scene{cortex: spec}.build(t).expectConfig(tree.Map{"limits.compactor_blocks_retention_period": want})
	}
}

func TestRuntimeConfigIsItsOwnFile(t *testing.T) {
	r := scene{cortex: `runtimeConfig: {overrides: {password: {ingestion_rate: 5}}}`}.build(t)
	runtime := find[*corev1.ConfigMap](r, roleRuntimeConfig)
	if got := tree.Get(parse(t, runtime.Data[runtimeConfigKey]), "overrides.password.ingestion_rate"); !tree.Equal(got, 5) {
		t.Errorf("got %q", runtime.Data)
	}
	var projected []string
	for _, source := range r.pod(monolith.role).Spec.Volumes[0].Projected.Sources {
		projected = append(projected, source.ConfigMap.Name)
	}
	if want := []string{find[*corev1.ConfigMap](r, roleConfig).Name, runtime.Name}; !slices.Equal(projected, want) {
		t.Errorf("the pod has %q; want %q", projected, want)
	}
}

// FuzzBuild shows that no spec makes Build panic, or displaces a key that we own.
func FuzzBuild(f *testing.F) {
	f.Add("30d", "minio:9000", "server", "http_listen_port", true)
	f.Add("1y", "[::1]", "blocks_storage", "s3", false)
	f.Add("", "", "ingester", "lifecycler", true)
	f.Fuzz(func(t *testing.T, retention, endpoint, section, key string, microservices bool) {
		spec := tree.Map{
			"retention": retention,
			"storage":   tree.Map{"s3": tree.Map{"bucket": "blocks", "endpoint": endpoint}},
			"config":    tree.Map{section: tree.Map{key: endpoint}, key: retention},
		}
		if microservices {
			spec["mode"] = "Microservices"
		}
		r := run(t, componenttest.Call{Spec: tree.Map{"addons": tree.Map{"cortex": spec}}})
		if r.err == nil && !strings.Contains(r.configFile(), "  http_listen_port: 8080\n") {
			t.Errorf("the port is lost:\n%s", r.configFile())
		}
	})
}
