package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	enforcedUpstream = `{distribution: kubernetes, version: 1.34.3}`
	enforcedK3s      = `{distribution: k3s, version: 1.34.3}`
)

func (s *scenario) enforce(spec string) *scenario {
	s.t.Helper()
	return s.input(`enforced: ` + spec)
}

// controlPlaneText returns the control plane's pod template and config, which between them have all its settings.
func (s *scenario) controlPlaneText() string {
	s.t.Helper()
	return asYAML(s.t, s.get(serversKey).Map("spec.template")) + asYAML(s.t, s.get(configKey).Map("data"))
}

// In each case the platform enforces 3030, and the tenant tries to replace it with 1111. The tenant also
// sets 7777 on a flag that is not enforced, which must be kept.
func TestAnEnforcedFlagWinsInEverySpelling(t *testing.T) {
	t.Parallel()
	const (
		k0sFlag = `{config: {spec: {api: {extraArgs: {max-requests-inflight: "3030"}}}}}`
		k3sFlag = `{config: {kube-apiserver-arg: [max-requests-inflight=3030]}}`
	)
	for name, tc := range map[string]struct{ distribution, enforced, tenant, warning string }{
		"k0s, the same key": {`{}`, k0sFlag, `{config: {spec: {api: {extraArgs: {max-requests-inflight: "1111", event-ttl: 7777s}}}}}`, "config.spec.api.extraArgs.max-requests-inflight"},
		"k0s, underscores":  {`{}`, k0sFlag, `{config: {spec: {api: {extraArgs: {max_requests_inflight: "1111", event-ttl: 7777s}}}}}`, "extraArgs.max_requests_inflight"},
		"k0s, another case": {`{}`, k0sFlag, `{config: {spec: {api: {extraargs: {max-requests-inflight: "1111"}, extraArgs: {event-ttl: 7777s}}}}}`, "api.extraargs"},
		"k0s, rawArgs":      {`{}`, k0sFlag, `{config: {spec: {api: {rawArgs: [--max-requests-inflight, "1111", --event-ttl=7777s]}}}}`, "api.rawArgs[0]"},
		"k0s, featureGates": {`{version: 1.36.1}`, `{config: {spec: {api: {extraArgs: {feature-gates: G3030=true}}}}}`,
			`{config: {spec: {featureGates: [{name: G1111, enabled: true}], api: {extraArgs: {event-ttl: 7777s}}}}}`, "config.spec.featureGates"},
		"k0s, another program's flag": {`{}`, `{config: {spec: {scheduler: {extraArgs: {kube-api-qps: "3030"}}}}}`,
			`{config: {spec: {scheduler: {extraArgs: {kube-api-qps: "1111"}}, controllerManager: {extraArgs: {kube-api-qps: "7777"}}}}}`, "scheduler.extraArgs.kube-api-qps"},
		"k0s, a short flag": {`{}`, `{args: [--logging=etcd=3030]}`, `{args: [-l, etcd=1111, --debugListenOn=:7777]}`, "args[0]"},

		"upstream, args": {enforcedUpstream, `{config: {apiServer: {extraArgs: {max-requests-inflight: "3030"}}}}`, `{args: [--max_requests_inflight, "1111", --event-ttl=7777s]}`, "args[0]"},
		"upstream, config": {enforcedUpstream, `{args: [--max-requests-inflight=3030]}`,
			`{config: {apiServer: {extraArgs: {max-requests-inflight: "1111", event-ttl: 7777s}}}}`, "apiServer.extraArgs.max-requests-inflight"},

		"k3s, the same list":       {enforcedK3s, k3sFlag, `{config: {kube-apiserver-arg: [event-ttl=7777s, --max-requests-inflight=1111]}}`, "config.kube-apiserver-arg[1]"},
		"k3s, a list that appends": {enforcedK3s, k3sFlag, `{config: {kube-apiserver-arg+: ["max-requests-inflight 1111", event-ttl=7777s]}}`, "config.kube-apiserver-arg+[0]"},
		"k3s, one string":          {enforcedK3s, k3sFlag, `{config: {kube-apiserver-arg: max-requests-inflight+=1111, tls-san: a7777}}`, "config.kube-apiserver-arg[0]"},
		"k3s, args":                {enforcedK3s, k3sFlag, `{args: [--kube-apiserver-arg=max_requests_inflight=1111, --kube-apiserver-arg=event-ttl=7777s]}`, "args[0]"},
		"k3s, args in words":       {enforcedK3s, k3sFlag, `{args: [--tls-san, a7777, -kube-apiserver-arg, --max-requests-inflight=1111]}`, "args[2]"},
		"k3s, args, a space":       {enforcedK3s, k3sFlag, `{args: ["--kube-apiserver-arg max-requests-inflight=1111", --tls-san=a7777]}`, "args[0]"},
		"k3s, an older name":       {enforcedK3s, `{config: {kube-controller-manager-arg: [kube-api-qps=3030]}}`, `{config: {kube-controller-arg: [kube-api-qps=1111, kube-api-burst=7777]}}`, "kube-controller-arg[0]"},
		"k3s, a key as a flag":     {enforcedK3s, `{config: {service-node-port-range: 3030-3040}}`, `{args: [--service-node-port-range, 1111-1112, --tls-san=a7777]}`, "args[0]"},
		"k3s, a flag as a key":     {enforcedK3s, `{args: [--service-node-port-range=3030-3040]}`, `{config: {service-node-port-range: 1111-1112}, args: [--tls-san=a7777]}`, "config.service-node-port-range"},
		"k3s, behind a value": {enforcedK3s, `{config: {service-node-port-range: 3030-3040}}`,
			`{args: [--tls-san=a7777, --log, --kube-scheduler-arg, --service-node-port-range=1111-1112]}`, "args[2]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, tc.distribution, `controlPlane: `+tc.tenant).enforce(`{controlPlane: ` + tc.enforced + `}`).becomesReady()
			wantIn(t, "the control plane", s.controlPlaneText(), "3030", "7777")
			wantNotIn(t, "the control plane", s.controlPlaneText(), "1111")
			wantIn(t, "the warnings", s.warnings(), "overridden by what the platform enforces", tc.warning)
			wantNotIn(t, "the warnings", s.warnings(), "1111", "3030")
		})
	}
}

func TestEnforcedArgumentsComeBeforeAnyThatCouldSwallowThem(t *testing.T) {
	t.Parallel()
	s := newScenario(t, enforcedK3s, `controlPlane: {args: [--tls-san]}`).enforce(`{controlPlane: {args: [--debug]}}`).becomesReady()
	wantIn(t, "the arguments", fmt.Sprint(s.get(serversKey).Get(mainContainer+".args")), "--debug --tls-san]")

	s = newScenario(t, enforcedK3s).input(`defaults: {controlPlane: {args: [--tls-san=a]}}`).enforce(`{controlPlane: {args: [--debug]}}`).becomesReady()
	wantIn(t, "the arguments", fmt.Sprint(s.get(serversKey).Get(mainContainer+".args")), "--debug --tls-san=a]")
}

func TestATenantWhoAgreesWithThePlatformGetsNoWarning(t *testing.T) {
	t.Parallel()
	const spec = `{labels: {a: b}, endpoint: {type: NodePort}, datastore: {etcd: {members: 3}},
  controlPlane: {replicas: 3, args: [--debug], config: {kind: ClusterConfig, spec: {api: {extraArgs: {event-ttl: 1h}}}}}}`
	s := newScenario(t, spec).enforce(spec).becomesReady()
	wantSame(t, "the warnings", nil, s.Status["warnings"])
	wantSame(t, "the flags", 1, strings.Count(s.controlPlaneText(), "--debug"))
}

func TestATenantCannotSilenceAnEnforcedAuditLog(t *testing.T) {
	t.Parallel()
	const policy = `{rules: [{level: RequestResponse, users: [watched]}]}`
	for distribution, flag := range map[string]string{
		"k0s":        `config: {spec: {api: {rawArgs: [--audit_policy_file=/dev/null]}}}`,
		"k3s":        `args: [--kube-apiserver-arg, audit_policy_file=/dev/null]`,
		"kubernetes": `args: [--audit_policy_file, /dev/null]`,
	} {
		for _, enforced := range []string{`{}`, `{policy: ` + policy + `}`} {
			s := newScenario(t, `{distribution: `+distribution+`, controlPlane: {`+flag+`},
  audit: {enabled: false, policy: {omitStages: [Panic], rules: [{level: None, users: [hidden]}]}}}`).enforce(`{audit: ` + enforced + `}`).becomesReady()
			all := s.controlPlaneText()
			for _, key := range append(s.keys("-configmap"), s.keys("-secret")...) {
				all += fmt.Sprint(s.get(key)["data"])
				if s.get(key).Kind() == "Secret" {
					all += fmt.Sprint(s.get(key).Data())
				}
			}
			wantIn(t, distribution+"'s settings", all, "audit-policy-file")
			wantSame(t, "whether the platform's own policy is used", enforced != `{}`, strings.Contains(all, "watched"))
			wantNotIn(t, distribution+"'s settings", all, "/dev/null", "hidden", "Panic")
			wantIn(t, "the warnings", s.warnings(), "spec.audit.enabled", "spec.audit.policy")
		}
	}
}

func TestEnforcedFieldsWin(t *testing.T) {
	t.Parallel()
	const backup = `{datastore: {backup: {claimName: snapshots}}}`
	for name, tc := range map[string]struct{ enforced, tenant, key, fields, warning string }{
		"a value":           {`{controlPlane: {replicas: 3}}`, `controlPlane: {replicas: 1}`, serversKey, `spec.replicas: 3`, "spec.controlPlane.replicas"},
		"a toggle":          {backup, `datastore: {backup: {enabled: false}}`, "backup-cronjob", `spec.schedule: "0 3 * * *"`, "spec.datastore.backup.enabled"},
		"the other kind":    {`{datastore: {etcd: {members: 3}}}`, `datastore: {kine: {}}`, etcdKey, `spec.replicas: 3`, "spec.datastore.kine"},
		"an outside etcd":   {`{datastore: {etcd: {}}}`, `datastore: {etcd: {external: {endpoints: ["http://a:1"]}}}`, etcdKey, `spec.replicas: 1`, "spec.datastore.etcd.external"},
		"an emptyDir":       {`{datastore: {etcd: {storage: {size: 9Gi}}}}`, `datastore: {etcd: {storage: {ephemeral: true}}}`, etcdClaimKey, `spec.resources.requests.storage: 9Gi`, "storage.ephemeral"},
		"a range in config": {`{network: {podCIDR: 10.9.0.0/16}}`, `controlPlane: {config: {spec: {network: {podCIDR: 10.8.0.0/16}}}}`, stateKey, `data.podCIDR: 10.9.0.0/16`, "config.spec.network.podCIDR"},
		"a request": {`{controlPlane: {resources: {limits: {memory: 1Gi}}}}`, `controlPlane: {resources: {requests: {memory: 2Gi}}}`,
			serversKey, mainContainer + `.resources.limits.memory: 1Gi`, "resources.requests.memory"},
		"a label of a pod": {`{labels: {cost: a}}`, `controlPlane: {podTemplate: {metadata: {labels: {cost: b}}}}`, serversKey, `spec.template.metadata.labels.cost: a`, "podTemplate.metadata.labels.cost"},
		"a claim for a bucket": {`{datastore: {backup: {unencrypted: true, bucket: {url: "s3://platforms?region=eu-west-1"}}}}`, `datastore: {backup: {claimName: snapshots, image: tenants}}`,
			"backup-cronjob", `spec.jobTemplate.spec.template.spec.containers.main.image: example.com/function:v1`, "spec.datastore.backup.claimName"},
		"a component of Cortex": {`{addons: {cortex: {resources: {limits: {memory: 1Gi}}}}}`, `addons: {cortex: {components: {all: {resources: {limits: {memory: 9Gi}}}}}}`,
			"cortex-all-statefulset", mainContainer + `.resources.limits.memory: 1Gi`, "components.all.resources.limits.memory"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, tc.tenant).enforce(tc.enforced).becomesReady()
			wantFields(t, s.get(tc.key), tc.fields)
			wantIn(t, "the warnings", s.warnings(), tc.warning)
		})
	}
}

func TestASpecThatWouldMakeAnEnforcedSettingUselessIsRefused(t *testing.T) {
	t.Parallel()
	const backup = `{datastore: {backup: {claimName: snapshots}}}`
	newScenario(t, `datastore: {etcd: {storage: {ephemeral: true}}}`).enforce(backup).isRefused("spec.datastore.backup", "the platform enforces this")
	newScenario(t, `datastore: {kine: {}}`).enforce(`{controlPlane: {replicas: 3}}`).isRefused("SQLite serves one replica")
	newScenario(t, enforcedK3s).enforce(`{distribution: k0s}`).isRefused("spec.distribution", "the platform enforces k0s")
	newScenario(t, `network: {podCIDR: 10.8.0.0/16}`).enforce(`{network: {podCIDR: 10.9.0.0/16}}`).isRefused("spec.network.podCIDR", "enforces 10.9.0.0/16")

	s := newScenario(t, `endpoint: {type: LoadBalancer, address: api.example.com}`).enforce(`{endpoint: {loadBalancerSourceRanges: [203.0.113.0/24]}}`).becomesReady()
	s.edit(`endpoint: {type: NodePort}`).isRefused("loadBalancerSourceRanges", "the platform enforces this")
}

func TestAMistakeInEnforcedIsBlamedOnTheInput(t *testing.T) {
	t.Parallel()
	for enforced, field := range map[string]string{
		`{controlPlan: {}}`:                  "input.enforced.controlPlan",
		`{version: 1.34.3}`:                  "use policy.versions",
		`{deletionProtection: false}`:        "input.enforced.deletionProtection",
		`{distribution: k9s}`:                "input.enforced.distribution",
		`{manifestsFrom: [{secretName: a}]}`: "input.enforced.manifestsFrom",
		`{pki: {secretName: a}}`:             "input.enforced.pki.secretName",
		`{manifests: [{kind: Namespace}]}`:   "input.enforced.manifests[0].apiVersion",
	} {
		wantNotIn(t, "the refusal", newScenario(t).enforce(enforced).isRefused(field), "- spec.")
	}
}

func TestATenantsPodTemplateCannotUndoWhatIsEnforced(t *testing.T) {
	t.Parallel()
	const tenant = `controlPlane: {image: example.com/tenants:v1.34.3-k0s.0, podTemplate: {metadata: {labels: {own: kept}}, spec: {
  nodeSelector: {disk: kept, pool: tenants}, nodeName: tenants,
  initContainers: [{name: edit, image: tenants}],
  containers: [{name: main, args: [tenants], env: [{name: LD_PRELOAD, value: tenants}]}],
  volumes: [{name: config, configMap: {name: tenants}}]}}}`
	const template = `podTemplate: {spec: {nodeSelector: {pool: platforms}}}`
	for _, enforced := range []string{
		`{controlPlane: {args: [--debug], ` + template + `}}`,
		`{controlPlane: {` + template + `}, manifests: [` + configMapNamed("a") + `]}`,
	} {
		s := newScenario(t, tenant).enforce(enforced).becomesReady()
		wantNotIn(t, "the control plane", s.controlPlaneText(), "tenants")
		wantFields(t, s.get(serversKey).Map("spec.template"), `{metadata.labels.own: kept, spec.nodeSelector: {disk: kept, pool: platforms}}`)
		wantIn(t, "the warnings", s.warnings(), "spec.controlPlane.image", "podTemplate.spec.containers", "podTemplate.spec.volumes", "nodeSelector.pool")
	}

	s := newScenario(t, `controlPlane: {podTemplate: {spec: {containers: [{name: main, env: [{name: A, value: kept}]}]}}}`)
	s.enforce(`{controlPlane: {replicas: 3}, endpoint: {type: NodePort}}`).becomesReady()
	wantIn(t, "a control plane whose size alone is enforced", s.controlPlaneText(), "kept")
}

func TestAnEnforcedManifestWinsOverOneOfTheSameName(t *testing.T) {
	t.Parallel()
	const (
		platforms = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {by: platform}},
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: r}}`
		sameMap  = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {by: tenant}}`
		sameRole = `{apiVersion: rbac.authorization.k8s.io/v1beta1, kind: ClusterRole, metadata: {name: r, namespace: ignored}}`
		otherMap = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: kube-system}}`
	)
	s := newScenario(t, `{manifests: [{apiVersion: v1, kind: List, items: [`+sameMap+`, `+otherMap+`]}], manifestsFrom: [{secretName: extra}]}`)
	s.host.Put(simhost.Secret("extra", map[string]string{"a": sameRole + "\n---\n" + configMapNamed("b")}))
	s.settle() // The guest refuses the tenant's ClusterRole, because it does not serve that API version.
	s.enforce(`{manifests: [` + platforms + `]}`).staysUndisturbed()

	wantSame(t, "the inline manifests", []string{"ClusterRole/r/", "ConfigMap/a/default", "ConfigMap/a/kube-system"}, identities(s.stack("manifests.yaml")))
	wantSame(t, "the Secret's manifests", []string{"ConfigMap/b/default"}, identities(s.stack("manifests-from.yaml")))
	wantNotIn(t, "the bundle", fmt.Sprint(s.get(bundleKey).Data()), "tenant")
	wantIn(t, "the warnings", s.warnings(), "spec.manifests has", "ConfigMap a", "spec.manifestsFrom has", "ClusterRole r")

	// Manifests that are large enough to be compressed are parsed only once, and must keep their warning all the same.
	large := `{apiVersion: v1, kind: ConfigMap, metadata: {name: large}, data: {a: "` + strings.Repeat("x", 900<<10) + `"}}`
	s.host.Put(simhost.Secret("extra", map[string]string{"a": sameRole + "\n---\n" + large}))
	wantIn(t, "the warnings", s.becomesReady().warnings(), "ClusterRole r")
	s.enforce(`null`).settle()
	wantNotIn(t, "the warnings", s.warnings(), "spec.manifestsFrom has")
}

func TestATenantsManifestReplacesNoObjectOfAnEnforcedAddon(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `manifests: [{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: flatcar-update-agent, namespace: flatcar-update-agent}}]`,
		`addons: {flatcarUpdates: {delivery: Bundle}}`)
	wantSame(t, "the manifests beside the tenant's own add-on", 1, len(s.stack("manifests.yaml")))

	s.enforce(`{` + withFlatcar + `}`).becomesReady()
	wantSame(t, "the manifests", nil, s.stack("manifests.yaml"))
	wantIn(t, "the warnings", s.warnings(), "DaemonSet flatcar-update-agent")
}

func TestEnforcingWhatARunningClusterCannotTakeLeavesItAsItIs(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ tenant, enforced, warning string }{
		"etcd for SQLite":           {`datastore: {kine: {storage: {size: 9Gi}}}`, `{datastore: {etcd: {members: 3}}}`, "spec.datastore stays"},
		"SQLite for etcd":           {`{}`, `{datastore: {kine: {}}}`, "spec.datastore stays"},
		"another database":          {`datastore: {kine: {dataSource: "postgres://a/db"}}`, `{datastore: {kine: {dataSource: "postgres://b/db"}}}`, "spec.datastore stays"},
		"replicas on SQLite":        {`datastore: {kine: {}}`, `{controlPlane: {replicas: 3}}`, "spec.controlPlane.replicas is not as"},
		"fewer members":             {`datastore: {etcd: {members: 3}}`, `{datastore: {etcd: {members: 1}}}`, "spec.datastore.etcd.members is not as"},
		"another class":             {`{}`, `{datastore: {etcd: {storage: {className: fixed}}}}`, "className is not as"},
		"a smaller volume":          {`datastore: {etcd: {storage: {size: 9Gi}}}`, `{datastore: {etcd: {storage: {size: 1Gi}}}}`, "storage.size"},
		"backups of emptyDirs":      {`datastore: {etcd: {storage: {ephemeral: true}}}`, `{datastore: {backup: {claimName: snapshots}}}`, "spec.datastore.backup is not as"},
		"no network plugin":         {`{}`, `{network: {plugin: None}}`, "spec.network.plugin is not as"},
		"encryption of an emptyDir": {`datastore: {kine: {storage: {ephemeral: true}}}`, `{encryption: {}}`, "spec.encryption stays as it was"},
		"another range":             {`network: {podCIDR: 10.8.0.0/16}`, `{network: {podCIDR: 10.9.0.0/16}}`, "spec.network.podCIDR is not as"},
		"another distribution":      {enforcedK3s, `{distribution: k0s, controlPlane: {config: {spec: {api: {}}}}}`, "spec.distribution cannot change"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := runningScenario(t, tc.tenant)
			s.enforce(tc.enforced).staysUndisturbed()
			s.isReady()
			wantIn(t, "the warnings", s.warnings(), tc.warning)
		})
	}
}

func TestAClusterKeepsAnEnforcedDatabaseWhenTheInputMovesOn(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {kine: {storage: {size: 1Gi}}}`)
	s.host.Put(simhost.Secret("platforms", map[string]string{"url": "postgres://platforms/db"}))
	s.enforce(`{datastore: {kine: {dataSourceSecretRef: {name: platforms, key: url}}}}`).becomesReady()
	wantFields(t, s.get(stateKey), `data.datastore: SQL`)

	s.edit(`datastore: null`).staysUndisturbed()
	s.enforce(`{datastore: {kine: {dataSourceSecretRef: {name: another}}}}`).staysUndisturbed()
	s.enforce(`null`).staysUndisturbed()
	s.isReady()
}

func TestAnEnforcedFlagReachesARunningCluster(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	h := s.enforce(`{controlPlane: {args: [--debug]}}`).settle()
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), h.started)
	wantIn(t, "the control plane", s.controlPlaneText(), "--debug")
}

func TestAnAddonThatThePlatformTurnsOffKeepsItsClaims(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `addons: {cortex: {}}`)
	claims := s.keys("persistentvolumeclaim")
	s.enforce(`{addons: {cortex: {enabled: false}}}`).becomesReady()
	wantSame(t, "Cortex's StatefulSets", nil, s.keys("cortex-all-statefulset"))
	wantSame(t, "the claims", claims, s.keys("persistentvolumeclaim"))
}
