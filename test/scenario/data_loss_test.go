package scenario

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestAChangeToTheInputDeletesNoClaim(t *testing.T) {
	t.Parallel()
	const (
		cortex = `addons: {cortex: {}}`
		pool   = `agents: [{name: default, replicas: 2, storage: {}}]`
	)
	for name, c := range map[string]struct{ before, after, release string }{
		"Cortex is removed":     {cortex, `addons: null`, `addons: {cortex: {enabled: false}}`},
		"Cortex is turned off":  {cortex, `addons: {cortex: {enabled: false}}`, `addons: {cortex: {enabled: false}}`},
		"Cortex changes mode":   {cortex, strings.Replace(withMicroservices, "metrics", `"{namespace}.{name}"`, 1), `addons: {cortex: {enabled: false}}`},
		"a pool is removed":     {pool, `agents: null`, `agents: []`},
		"a pool shrinks":        {pool, `agents: [{name: default, storage: {}}]`, `agents: []`},
		"a pool changes kind":   {pool, `agents: [{name: default, kind: Deployment}]`, `agents: []`},
		"a pool has a new name": {pool, `agents: [{name: other}]`, `agents: []`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t).input("defaults: {" + c.before + "}").becomesReady()
			claims := s.keys("persistentvolumeclaim")
			h := s.input("defaults: {" + c.after + "}").settle()
			h.deleted = append(h.deleted, s.edit(`labels: {team: a}`).settle().deleted...)
			s.isReady()
			wantNotIn(t, "the deleted resources", fmt.Sprint(h.deleted), claims...)
			wantIn(t, "the warnings", s.warnings(), "kept with their data", "kubectl delete pvc", "in your own spec")

			s.edit(c.release).becomesReady()
			wantSame(t, "the claims after the tenant's edit", []string{etcdClaimKey}, s.keys("persistentvolumeclaim"))
			wantFields(t, s.Status, `warnings: null`)
		})
	}
}

func TestAKeptClaimIsUsedAgainOrStaysDeleted(t *testing.T) {
	t.Parallel()
	const key = "cortex-all.data-0-persistentvolumeclaim"
	s := newScenario(t).input(`defaults: {addons: {cortex: {}}}`).becomesReady()
	uid := s.get(key).Text("metadata.uid")
	s.input(`defaults: null`).becomesReady()
	wantIn(t, "the warnings", s.warnings(), s.get(key).Name())
	wantSame(t, "the claim", uid, s.input(`defaults: {addons: {cortex: {}}}`).becomesReady().get(key).Text("metadata.uid"))

	s.input(`defaults: null`).becomesReady()
	s.host.Delete(s.get(key))
	wantSame(t, "Cortex's resources", nil, s.becomesReady().keys("cortex"))
}

func TestAPodThatIsStuckTerminatingKeepsNoOtherFromStarting(t *testing.T) {
	t.Parallel()
	for name, steps := range map[string]func(s *scenario){
		"after hibernation": func(s *scenario) {
			s.edit(`hibernate: true`).settle()
			s.edit(`hibernate: false`).settle()
		},
		"after a change while no member is ready": func(s *scenario) {
			for _, pod := range s.podNames(etcdKey, 0, 1) {
				s.host.Down[pod] = true
			}
			s.settle()
			s.edit(`datastore: {etcd: {resources: {limits: {memory: 2Gi}}}}`).step()
			clear(s.host.Down)
			s.settle()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, `datastore: {etcd: {members: 3}}`)
			s.host.Stuck[s.podNames(etcdKey, 2)[0]] = true
			steps(s)
			wantFields(t, s.get(etcdKey), `{spec.replicas: 3, status.readyReplicas: 2}`)
			clear(s.host.Stuck)
			s.becomesReady()
		})
	}
}

func TestAClaimThatWasGrownByHandKeepsItsSize(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {etcd: {storage: {size: 4Gi}}}`)
	s.host.Put(s.get(etcdClaimKey).With(claimSize, "20Gi"))
	s.staysUndisturbed()
	s.edit(`datastore: {etcd: {storage: {size: 8Gi}}}`).becomesReady()
	wantSame(t, "the size", "20Gi", s.get(etcdClaimKey).Text(claimSize))
}

func TestTheClassOfClaimsThatNeverBoundCanBeCorrected(t *testing.T) {
	t.Parallel()
	for key, spec := range map[string]string{
		etcdKey:    `datastore: {etcd: {members: 3, storage: {className: %s}}}`,
		serversKey: `datastore: {kine: {storage: {className: %s}}}`,
		poolKey:    `agents: [{name: default, replicas: 2, storage: {className: %s}}]`,
	} {
		for class, want := range map[string]string{"fixed": "fixed", "null": "standard"} {
			t.Run(key+" to "+class, func(t *testing.T) {
				s := newScenario(t, fmt.Sprintf(spec, "mistyped"))
				s.settle()
				keyData := s.get(keysKey).Data()
				s.edit(fmt.Sprintf(spec, class)).becomesReady()
				for _, claim := range s.keys(strings.TrimSuffix(key, "-statefulset") + ".") {
					wantSame(t, "the class of "+claim, want, s.get(claim).Text("spec.storageClassName"))
				}
				wantSame(t, "the keys", keyData, s.get(keysKey).Data())
				s.edit(fmt.Sprintf(spec, "another")).isRefused("className", "cannot change")
			})
		}
	}
}

var confirmation = regexp.MustCompile(`confirmMove to ("\w+")`)

func (s *scenario) confirmMove() *scenario {
	s.t.Helper()
	s.awaits(datastoreReady, "MoveNotConfirmed", "spec.datastore.confirmMove")
	return s.edit(`datastore: {confirmMove: ` + confirmation.FindStringSubmatch(s.Conditions[datastoreReady].Message)[1] + `}`)
}

func TestAMoveToAnotherDatabaseWaitsForItsTenant(t *testing.T) {
	t.Parallel()
	const postgres, mysql, nats = "postgres://kine:a@db:5432/demo", "mysql://kine:a@tcp(db:3306)/demo", "nats://kine:a@db:4222?noEmbed"
	for _, c := range []struct {
		from, to string
		moves    bool
	}{
		{postgres, "postgres://kine:a@other:5432/demo", true},
		{postgres, "postgres://kine:a@db:5432/other", true},
		{postgres, "postgres://kine:a@db:5433/demo", true},
		{postgres, postgres + "?host=other", true},
		{postgres, postgres + "?search_path=other", true},
		{postgres, "mysql://kine:a@tcp(db:5432)/demo", true},
		{mysql, "mysql://kine:a@tcp(db:3306)/other", true},
		{nats, nats + "&bucket=other", true},
		{postgres, "postgresql://other:b@DB/demo?sslmode=verify-full", false},
		{postgres, "postgres://db/demo?user=kine@db&password=b@c", false},
		{mysql, "mysql://kine:b@/?c@tcp(db)/demo?tls=true", false},
		{nats, "nats://kine:b@db?noEmbed&bucket=kine", false},
	} {
		for way, point := range map[string]func(*scenario, string){
			"inline": func(s *scenario, source string) {
				if s.Resource(stateKey) == nil {
					s.edit(onPostgres).step()
				}
				s.withToleratedSettings(`datastore: {kine: {dataSource: "` + source + `"}}`)
			},
			"by Secret": func(s *scenario, source string) {
				s.edit(onSecretSQL).host.Put(simhost.Secret("db", map[string]string{"url": source}))
			},
		} {
			t.Run(way+" "+c.to, func(t *testing.T) {
				s := newScenario(t)
				point(s, c.from)
				s.becomesReady()
				if point(s, c.to); c.moves {
					s.staysUndisturbed()
					wantSame(t, "what a pod that restarts would read", c.from, s.get("data-source-secret").Data()["dataSource"])
					wantNotIn(t, "the pod", asYAML(t, s.get(serversKey)), "name: db\n")
					s.confirmMove()
				}
				s.startsEveryPodOf(s.settle(), serversKey)
				s.isReady()
				wantSame(t, "what the pods read", c.to, s.get("data-source-secret").Data()["dataSource"])
			})
		}
	}
}

func TestAMoveToAnotherEtcdWaitsForItsTenant(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onOtherEtcd).withPrerequisites().becomesReady()
	s.edit(`datastore: {etcd: {external: {endpoints: ["https://b:2379", "https://c:2379"]}}}`).becomesReady()
	s.edit(`datastore: {etcd: {external: {endpoints: ["https://elsewhere:2379"]}}}`).staysUndisturbed()
	wantIn(t, "the config", asYAML(t, s.confirmMove().becomesReady().config()), "elsewhere")
}

func TestADataSourceCanBeCorrectedUntilTheClusterHasStarted(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {kine: {dataSource: "postgres://mistyped/demo"}}`)
	s.step()
	s.step()
	s.edit(onPostgres).becomesReady()
}

func TestNothingOutsideASecretDependsOnThePassword(t *testing.T) {
	t.Parallel()
	public := func(source string) map[string]any {
		s := newScenario(t).input(`defaults: {datastore: {kine: {dataSource: "` + source + `"}}}`).becomesReady()
		all := map[string]any{stateKey: s.get(stateKey).Get("data.dataSourcePlace")}
		for key, object := range s.Resources() {
			if object.Kind() == "Secret" || key == stateKey {
				object = object.With("data", nil)
			}
			all[key+" object"] = object
		}
		return all
	}
	wantSame(t, "the objects", public("postgres://kine:one@db/demo?password=a@one"), public("postgres://kine:two@db/demo?password=a@two"))
}

func TestEphemeralEtcdHasOneMember(t *testing.T) {
	t.Parallel()
	const ephemeral = `datastore: {etcd: {storage: {ephemeral: true}}}`
	newScenario(t, ephemeral, `datastore: {etcd: {members: 3}}`).isRefused("spec.datastore.etcd.members", "split into two")
	s := runningScenario(t, ephemeral, withThreeReplicas)
	wantFields(t, s.get(etcdKey), `spec.replicas: 1`)
	s.edit(`datastore: {etcd: {members: 3}}`).isRefused("split into two")

	// An ephemeral etcd that already has three members keeps running, with a warning.
	s.host.Put(s.get(stateKey).With("data.etcdMembers", "3"))
	wantIn(t, "the warnings", s.becomesReady().warnings(), "split into two")
}

func TestAMissingBackupClaimKeepsTheClusterFromBeingReady(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	claim := s.host.Get("PersistentVolumeClaim", "snapshots")
	s.host.Delete(claim)
	s.settle()
	s.awaits(datastoreReady, "BackupClaimMissing", "claim snapshots", "spec.datastore.backup.claimName")
	s.host.Put(claim)
	s.becomesReady()
}

func TestAFixedSettingIsJudgedByTheValueInForce(t *testing.T) {
	t.Parallel()
	const k3sDefaults = `{flannel-backend: vxlan, secrets-encryption: false, cluster-dns: 10.53.0.10, egress-selector-mode: cluster,
  disable-cloud-controller: true, disable-helm-controller: "false", disable-network-policy: false, embedded-registry: 0,
  flannel-external-ip: false, flannel-ipv6-masq: [true, false]}`
	for _, c := range [][]string{
		{onK3s, `controlPlane: {config: ` + k3sDefaults + `}`},
		{`{distribution: k3s, controlPlane: {config: {secrets-encryption: true, flannel-backend: [none]}}}`, `controlPlane: {config: {secrets-encryption: "true", flannel-backend: none}}`},
		{`{}`, `controlPlane: {config: {spec: {network: {provider: kuberouter, dualStack: {enabled: false}}}}}`},
		{`network: {podCIDR: "fd00:52::/108", serviceCIDR: "fd00:53::/112"}`, `network: {podCIDR: "FD00:0052:0::/108"}`},
		{`{}`, `datastore: {etcd: {storage: {className: standard, ephemeral: false}}}`},
		{onOtherEtcd, `datastore: {etcd: {external: {prefix: /team-a_demo/}}}`},
	} {
		t.Run(c[1], func(t *testing.T) {
			newScenario(t, c[0]).withPrerequisites().becomesReady().edit(c[1]).staysUndisturbed()
		})
	}
}

func TestAConfigMayNestAsDeeplyAsTheManualSays(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string {
		return `controlPlane: {config: {spec: ` + strings.Repeat(`{a: `, depth-1) + `1` + strings.Repeat(`}`, depth+1)
	}
	runningScenario(t, nested(64))
	newScenario(t, nested(65)).isRefused("spec.controlPlane.config", "65 levels deep, and the limit is 64")
}
