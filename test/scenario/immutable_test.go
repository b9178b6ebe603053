package scenario

import (
	"testing"
)

func TestAFixedChoiceCannotChange(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, after, path string }{
		"distribution":         {"", onK3s, "spec.distribution"},
		"etcd to SQLite":       {"", onSQLite, "spec.datastore"},
		"etcd to another etcd": {"", onOtherEtcd, "spec.datastore"},
		"SQLite to etcd":       {onSQLite, `datastore: {kine: null, etcd: {}}`, "spec.datastore"},
		"SQLite to nothing":    {onSQLite, `datastore: null`, "spec.datastore"},
		"SQLite to SQL":        {onSQLite, onPostgres, "spec.datastore"},
		"SQL to SQLite":        {onPostgres, `datastore: {kine: {dataSource: null}}`, "spec.datastore"},
		"another etcd to ours": {onOtherEtcd, `datastore: {etcd: {external: null}}`, "spec.datastore"},
		"etcd's prefix":        {onOtherEtcd, `datastore: {etcd: {external: {prefix: new}}}`, "spec.datastore.etcd.external.prefix"},
		"podCIDR":              {"", `network: {podCIDR: 10.60.0.0/16}`, "spec.network.podCIDR"},
		"serviceCIDR":          {"", `network: {serviceCIDR: 10.60.0.0/16}`, "spec.network.serviceCIDR"},
		"clusterDomain":        {"", `network: {clusterDomain: example.com}`, "spec.network.clusterDomain"},
		"a CIDR in k0s's config": {
			"", `controlPlane: {config: {spec: {network: {podCIDR: 10.60.0.0/16}}}}`, "spec.controlPlane.config.spec.network.podCIDR",
		},
		"k0s's network provider": {
			"", `controlPlane: {config: {spec: {network: {provider: calico}}}}`, "spec.controlPlane.config.spec.network.provider",
		},
		"a CIDR in k3s's config": {onK3s, `controlPlane: {config: {service-cidr: 10.60.0.0/16}}`, "spec.controlPlane.config.service-cidr"},
		"k3s's flannel backend":  {onK3s, `controlPlane: {config: {flannel-backend: none}}`, "spec.controlPlane.config.flannel-backend"},
		"etcd's class":           {"", `datastore: {etcd: {storage: {className: fixed}}}`, "spec.datastore.etcd.storage.className"},
		"SQLite to an emptyDir":  {onSQLite, `datastore: {kine: {storage: {ephemeral: true}}}`, "spec.datastore.kine.storage"},
		"a pool to volumes":      {withPool, `agents: [{name: default, storage: {}}]`, "spec.agents[0].storage"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, c.before).withPrerequisites().becomesReady()
			spec := s.Spec
			s.edit(c.after).isRefused("- "+c.path+": ", "cannot change", "set it back")

			s.Orphan()
			recreated := s.another("demo")
			recreated.isRefused("- " + c.path + ": ")
			recreated.Spec = spec
			recreated.staysUndisturbed()
		})
	}
}

func TestSpellingOutOrLeavingOutAChoiceChangesNothing(t *testing.T) {
	t.Parallel()
	for before, after := range map[string]string{
		`{}`:                               `{network: {podCIDR: 10.52.0.0/16, clusterDomain: cluster.local}, datastore: {etcd: {members: 1}}}`,
		`hibernate: false`:                 `controlPlane: {config: {spec: {network: {provider: kuberouter, serviceCIDR: 10.53.0.0/16}}}}`,
		`network: {podCIDR: 10.60.0.0/16}`: `network: null`,
		`datastore: {etcd: {storage: {className: fixed, size: 9Gi}}}`:               `datastore: null`,
		`{distribution: k3s, controlPlane: {config: {flannel-backend: wireguard}}}`: `controlPlane: null`,
	} {
		t.Run(after, func(t *testing.T) { runningScenario(t, before).edit(after).staysUndisturbed() })
	}
}

func TestDefaultsLieUnderTheTenantsSpec(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSQLite, `{version: null, labels: {team: a}, endpoint: {sans: [mine.example.com]}, join: {enabled: false}}`).input(`
defaults:
  version: 1.35.1
  labels: {team: nobody, fleet: north}
  controlPlane: {replicas: 3}
  endpoint: {sans: [theirs.example.com]}
  datastore: {etcd: {members: 5}}
  join: {}`).becomesReady()

	wantFields(t, s.get(serversKey), `{metadata.labels.team: a, metadata.labels.fleet: north, spec.replicas: 1}`)
	wantFields(t, s.Status, `{version: v1.35.1+k0s.0, recorded.datastore: SQLite, joinSecretName: null}`)
	wantIn(t, "the config", asYAML(t, s.config()), "mine.example.com")
	wantNotIn(t, "the config", asYAML(t, s.config()), "theirs.example.com")
}

func TestDefaultsForOneDistributionDoNotReachTheOther(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onK3s).input(`defaults: {distribution: k0s, controlPlane: {args: [--verbose], config: {spec: {}}}}`).becomesReady()
	wantNotIn(t, "the servers", asYAML(t, s.get(serversKey)), "--verbose")
}

func TestRunningClustersKeepTheirChoicesWhenTheDefaultsMove(t *testing.T) {
	t.Parallel()
	// The tenant names nothing, so every choice is the platform's.
	defaults := []string{
		`{distribution: k0s, version: 1.34.3}`,
		`{distribution: k3s, version: 1.33.7, ` + onSQLite + `, network: {podCIDR: 10.60.0.0/16, clusterDomain: example.com}}`,
		`{distribution: k0s, version: 1.36.1, datastore: {etcd: {storage: {className: fixed, size: 1Gi}}}}`,
		`{distribution: k0s, version: 1.34.3, datastore: {etcd: {storage: {ephemeral: true}}}}`,
		`{distribution: k3s, version: 1.34.3, datastore: {kine: {dataSource: "postgres://kine:hunter2-hunter2@db:5432/demo"}}}`,
		`{distribution: k3s, version: 1.34.3, datastore: {kine: {dataSource: "mysql://elsewhere/demo"}}}`,
		`{distribution: k0s, version: 1.34.3, ` + onSecretSQL + `}`,
		`{distribution: k0s, version: 1.34.3, ` + onOtherEtcd + `}`,
		`{distribution: k0s, version: 1.34.3, datastore: {etcd: {external: {endpoints: ["http://elsewhere"], prefix: other}}}}`,
		`{distribution: k0s, version: 1.34.3, controlPlane: {config: {spec: {network: {provider: calico, serviceCIDR: 10.70.0.0/16}}}}}`,
	}
	for _, first := range defaults {
		t.Run(first, func(t *testing.T) {
			s := newScenario(t, `{distribution: null, version: null}`).input("defaults: " + first).withPrerequisites().becomesReady()
			for _, next := range append(defaults, `{}`) {
				s.input(`defaults: null`).input("defaults: " + next).staysUndisturbed()
				s.isReady()
			}
		})
	}
}

func TestANewPasswordInTheDefaultsReachesTheSameDatabase(t *testing.T) {
	t.Parallel()
	s := newScenario(t).input("defaults: {" + onPostgres + "}").becomesReady()
	s.input(`defaults: {datastore: {kine: {dataSource: "postgres://kine:new@db:5432/demo?sslmode=require"}}}`).becomesReady()
	wantIn(t, "the data source", s.get("data-source-secret").Data()["dataSource"], "kine:new@")
}

func TestAChoiceIsFixedOnceItsObjectsExistEvenIfItWasNeverRecorded(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, after string }{
		"etcd to SQLite":      {"", onSQLite},
		"SQLite to etcd":      {onSQLite, `datastore: {kine: null, etcd: {}}`},
		"etcd to an emptyDir": {"", `datastore: {etcd: {storage: {ephemeral: true}}}`},
		"a pool to volumes":   {withPool, `agents: [{name: default, storage: {}}]`},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, c.before)
			s.host.Delete(s.get(stateKey))
			s.Status = nil
			s.edit(c.after).isRefused("cannot change")
		})
	}
}
