package scenario

import (
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	enforcedBackup = `{datastore: {backup: {claimName: snapshots}}}`
	backupTemplate = "spec.jobTemplate.spec.template"

	platformsRecipient = "age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p"
	tenantsRecipient   = "age1lggyhqrw2nlhcxprm67z43rta597azn8gknawjehu9d9dl0jq3yqqvfafg"
)

// podBlockers are settings of a workload that can each keep its pods from running.
var podBlockers = []string{
	`podTemplate: {spec: {nodeSelector: {no: where}}}`,
	`podTemplate: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}}}`,
	`podTemplate: {spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: nowhere, whenUnsatisfiable: DoNotSchedule}]}}`,
	`podTemplate: {spec: {schedulerName: nobody}}`,
	`podTemplate: {spec: {priorityClassName: missing}}`,
	`podTemplate: {spec: {schedulingGates: [{name: never}]}}`,
	`podTemplate: {spec: {tolerations: [{operator: Invalid}]}}`,
	`podTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: missing}, annotations: {k8s.v1.cni.cncf.io/networks: missing}}}`,
	`podTemplate: {spec: {containers: [{name: main, resources: {limits: {memory: 1Mi}, requests: {memory: 1Mi}}}]}}`,
	`resources: {limits: {memory: 1Mi}}`,
	`resources: {requests: {cpu: 9999}}`,
	`resources: {limits: {example.com/missing: 1}}`,
}

func TestATenantCannotStopThePodsOfWhatIsEnforced(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ enforced, tenant, key string }{
		"backups":               {enforcedBackup, `datastore: {backup: {%}}`, backupKey},
		"Cortex":                {`{addons: {cortex: {}}}`, `addons: {cortex: {%}}`, "cortex-all-statefulset"},
		"a component of Cortex": {`{addons: {cortex: {}}}`, `addons: {cortex: {components: {all: {%}}}}`, "cortex-all-statefulset"},
		"Flatcar's agent":       {`{addons: {flatcarUpdates: {delivery: Provider}}}`, `addons: {flatcarUpdates: {agent: {%}}}`, flatcarAgentKey},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t).enforce(tc.enforced).becomesReady()
			plain, want := s.Spec, asYAML(t, s.get(tc.key)["spec"])
			for _, podBlocker := range podBlockers {
				s.Spec = plain
				s.edit(strings.Replace(tc.tenant, "%", podBlocker, 1)).step()
				if got := asYAML(t, s.get(tc.key)["spec"]); withoutSettingsHash(got) != withoutSettingsHash(want) {
					t.Errorf("%s changes the pods", podBlocker)
				}
				wantIn(t, "the warnings about "+podBlocker, s.warnings(), "could undo what the platform enforces")
			}
		})
	}
}

func withoutSettingsHash(object string) string {
	before, rest, _ := strings.Cut(object, "settings-hash")
	_, after, _ := strings.Cut(rest, "\n")
	return before + after
}

func TestATenantCannotKeepAnEnforcedAddonOffTheGuestsNodes(t *testing.T) {
	t.Parallel()
	for _, tenant := range []string{`{nodeSelector: {no: where}}`, `{delivery: Host, nodeSelector: {no: where}}`} {
		s := newScenario(t, `addons: {flatcarUpdates: `+tenant+`}`).input(`defaults: {addons: {flatcarUpdates: {delivery: Provider}}}`)
		s.enforce(`{` + withFlatcar + `}`).becomesReady()
		wantNotIn(t, "the agent", asYAML(t, s.get(flatcarAgentKey)["spec"]), "where")
		wantIn(t, "the warnings", s.warnings(), "spec.addons.flatcarUpdates.nodeSelector")
	}

	// Without the tenant's selector, the add-on would restart every node of the host.
	s := newScenario(t, `addons: {flatcarUpdates: {nodeSelector: {team: a}}}`).enforce(`{addons: {flatcarUpdates: {delivery: Host}}}`).becomesReady()
	wantFields(t, s.get(s.keys("-daemonset")[0]), `spec.template.spec.nodeSelector.team: a`)
}

func TestLabelsForOtherControllersStayOffEnforcedBackups(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `{labels: {team: kept, kueue.x-k8s.io/queue-name: tenants, sidecar.istio.io/inject: tenants, example.com/tier: tenants},
  annotations: {kubernetes.io/egress-bandwidth: tenants}}`).input(`defaults: {labels: {example.com/tier: platforms}}`).enforce(enforcedBackup).becomesReady()
	wantNotIn(t, "the CronJob", asYAML(t, s.get(backupKey)), "tenants")
	wantIn(t, "the pods' labels", asYAML(t, s.get(backupKey).Map(backupTemplate+".metadata.labels")), "team: kept", "example.com/tier: platforms", `sidecar.istio.io/inject: "false"`)
	wantIn(t, "the control plane", s.controlPlaneText(), "queue-name: tenants")
	wantIn(t, "the warnings", s.warnings(), "spec.labels.kueue.x-k8s.io/queue-name")
}

func TestATenantsPodsDoNotRepelEnforcedBackups(t *testing.T) {
	t.Parallel()
	for selector, repels := range map[string]bool{
		`{}`: true,
		`{matchLabels: {app.kubernetes.io/component: backup}}`:                        true,
		`{matchExpressions: [{key: batch.kubernetes.io/job-name, operator: Exists}]}`: true,
		`{matchLabels: {app.kubernetes.io/component: control-plane}}`:                 false,
	} {
		s := runningScenario(t, `controlPlane: {podTemplate: {spec: {affinity: {podAntiAffinity: {
  requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/os, labelSelector: `+selector+`}]}}}}}`)
		s.enforce(enforcedBackup).becomesReady()
		terms := asYAML(t, s.get(serversKey).Get("spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution"))
		wantSame(t, "whether "+selector+" makes an exception", repels, strings.Contains(terms, "NotIn") && strings.Contains(terms, "- backup"))
	}
}

func TestATenantsPodsDoNotReachThePlaceOfEnforcedBackups(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `agents: [{name: default, podTemplate: {spec: {volumes: [{name: a, persistentVolumeClaim: {claimName: snapshots}}]}}}]`)
	s.enforce(enforcedBackup).becomesReady()
	wantNotIn(t, "the pool", asYAML(t, s.get(poolKey)), "snapshots")
	wantIn(t, "the warnings", s.warnings(), "spec.agents[0].podTemplate")

	s = newScenario(t, `controlPlane: {podTemplate: {spec: {containers: [{name: main, envFrom: [{secretRef: {name: platforms}}]}]}}}`)
	s.host.Put(simhost.Secret("platforms", map[string]string{"key.json": "{}"}))
	s.enforce(`{datastore: {backup: {bucket: {url: "gs://b/platform", secretName: platforms}, encryptTo: [` + platformsRecipient + `]}}}`).becomesReady()
	wantNotIn(t, "the control plane", s.controlPlaneText(), "platforms")
}

func TestATenantCannotWeakenEnforcedBackups(t *testing.T) {
	t.Parallel()
	const bucket = `bucket: {url: "gs://b/platform"}, encryptTo: [` + platformsRecipient + `]`
	for name, tc := range map[string]struct{ enforced, tenant, want, warning string }{
		"their own key":          {`claimName: snapshots`, `encryptTo: [` + tenantsRecipient + `]`, "", "encryptTo"},
		"no key":                 {bucket, `unencrypted: true`, platformsRecipient, "unencrypted"},
		"other credentials":      {bucket, `bucket: {secretName: missing}`, "", "bucket.secretName"},
		"a day that never comes": {`claimName: snapshots`, `schedule: "0 0 31 2 *"`, "0 3 * * *", "schedule"},
		"a long interval":        {`claimName: snapshots`, `schedule: "@every 99999h"`, "0 3 * * *", "schedule"},
		"fewer snapshots":        {`claimName: snapshots`, `keep: 1`, `"keep":7`, "keep"},
		"a shorter history":      {`claimName: snapshots, keep: 30`, `schedule: "* * * * *"`, "0 3 * * *", "schedule"},

		"another hour":             {`claimName: snapshots, keep: 30`, `schedule: "0 5 * * *"`, "0 5 * * *", ""},
		"more often":               {`claimName: snapshots`, `schedule: "@hourly"`, "@hourly", ""},
		"more snapshots":           {`claimName: snapshots`, `keep: 48`, `"keep":48`, ""},
		"a key to their own claim": {`keep: 30`, `claimName: snapshots, encryptTo: [` + tenantsRecipient + `]`, tenantsRecipient, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, `datastore: {backup: {`+tc.tenant+`}}`).enforce(`{datastore: {backup: {` + tc.enforced + `}}}`).becomesReady()
			job := s.get(backupKey)
			settings := job.Text("spec.schedule") + job.Text(backupTemplate+".metadata.annotations", "managedcluster.fn.crossplane.io/orders")
			wantIn(t, "the backup's settings", settings, tc.want)
			if tc.warning == "" {
				wantNotIn(t, "the warnings", s.warnings(), "the platform enforces")
				return
			}
			wantNotIn(t, "the CronJob", asYAML(t, job), tenantsRecipient, "missing")
			wantIn(t, "the warnings", s.warnings(), "spec.datastore.backup."+tc.warning)
		})
	}
}

func TestATenantCannotStarveAContainerThatDoesEnforcedWork(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ enforced, list, container string }{
		{`{audit: {}}`, "initContainers", "audit"},
		{`{manifests: [` + configMapNamed("a") + `]}`, "containers", "sync"},
		{`{controlPlane: {config: {controllerManager: {extraArgs: {v: "2"}}}}}`, "containers", "controller-manager"},
	} {
		s := newScenario(t, enforcedUpstream, `controlPlane: {podTemplate: {spec: {`+tc.list+`: [{name: `+tc.container+`,
  resources: {requests: {memory: 1Mi, cpu: 1m}, limits: {memory: 1Mi, cpu: 1m, ephemeral-storage: 1Ki}}}]}}}`).enforce(tc.enforced).becomesReady()
		wantSame(t, "the limits of "+tc.container, nil, s.get(serversKey).Map("spec.template.spec."+tc.list+"."+tc.container+".resources.limits"))
		wantIn(t, "the warnings", s.warnings(), tc.list+"["+tc.container+"].resources.limits.memory")
	}
}

func TestATenantCannotHideAnEnforcedAuditLogFromTheCollector(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `{labels: {vector.dev/exclude: "true"},
  controlPlane: {podTemplate: {metadata: {annotations: {fluentbit.io/exclude-audit: "true"}}, spec: {terminationGracePeriodSeconds: 0}}}}`)
	s.enforce(`{audit: {}}`).becomesReady()
	wantNotIn(t, "the control plane", s.controlPlaneText(), "vector.dev", "fluentbit.io", "terminationGracePeriodSeconds: 0")
}

// If the function drops none of the tenant's settings, each workload's settings hash stays the same and no pod restarts.
func TestATenantKeepsWhatCannotUndoWhatIsEnforced(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{audit: {}, labels: {team: a}, addons: {cortex: {resources: {limits: {memory: 8Gi}}}}, controlPlane: {
  resources: {limits: {memory: 1Gi}},
  podTemplate: {metadata: {annotations: {prometheus.io/scrape: "true"}}, spec: {nodeSelector: {disk: ssd}, terminationGracePeriodSeconds: 90,
    initContainers: [{name: audit, resources: {limits: {memory: 64Mi}}}], containers: [{name: sync, resources: {limits: {memory: 64Mi}}}]}}}}`)
	s.input(`defaults: {addons: {cortex: {resources: {limits: {memory: 2Gi}}}}}`).enforce(`{audit: {}, addons: {cortex: {}}}`).staysUndisturbed()
	wantNotIn(t, "the warnings", s.warnings(), "the platform enforces")
	wantSame(t, "whether a rollout is pending", any(false), s.Status["rolloutPending"])
}
