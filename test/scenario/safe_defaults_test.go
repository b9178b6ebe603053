package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestArgoCDIsToldToLeaveKeysAndClaims(t *testing.T) {
	t.Parallel()
	const syncOptions, compareOptions = "argocd.argoproj.io/sync-options", "argocd.argoproj.io/compare-options"
	s := runningScenario(t, withEverything)
	s.edit(rotateCAs).rotates()
	for _, key := range append(s.keys("persistentvolumeclaim"), keysKey, "pki-1-secret", "pod-keys-secret", stateKey) {
		annotations := s.get(key).Map("metadata.annotations")
		wantSame(t, key, []any{"Prune=false,Delete=false", "IgnoreExtraneous"}, []any{annotations[syncOptions], annotations[compareOptions]})
	}
	wantNotIn(t, "the pod templates", asYAML(t, s.podTemplates()), "argocd")

	s = runningScenario(t, `annotations: {`+syncOptions+`: "PruneLast=true, Delete=false"}`)
	wantSame(t, "the options beside a tenant's", "PruneLast=true,Prune=false,Delete=false", s.get(keysKey).Text("metadata.annotations", syncOptions))
}

func TestARevokedJoinTokenNeverComesBack(t *testing.T) {
	t.Parallel()
	for name, edits := range map[string][]string{
		"the lifetime is changed back": {`join: {tokenLifetime: 12h}`, `join: {tokenLifetime: null}`},
		"join is put back":             {`join: null`, `join: {}`},
		"join is turned on again":      {`join: {enabled: false}`, `join: {enabled: true}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, onK3s, `join: {}`)
			leaked := s.joinTokenSecret()
			for _, edit := range edits {
				wantSame(t, "the pods that started", nil, s.edit(edit).settle().started)
			}
			wantNotIn(t, "the published token", s.joinTokenSecret(), leaked)
			wantNotIn(t, "the guest's tokens", s.guestTokenSecrets(), leaked)
			wantIn(t, "the guest's tokens", s.guestTokenSecrets(), s.joinTokenSecret())
		})
	}
}

// joinTokenSecret is the secret half of a k3s join token.
func (s *scenario) joinTokenSecret() string {
	token := s.get(joinKey).Data()["token"]
	return token[strings.LastIndex(token, ".")+1:]
}

func (s *scenario) guestTokenSecrets() string {
	var secrets []string
	for _, object := range s.stack("system.yaml") {
		secrets = append(secrets, object.Data()["token-secret"], object.Text("stringData.token-secret"))
	}
	return fmt.Sprint(secrets)
}

func TestAJoinTokenOutlastsAnUpgradeAndOtherEdits(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s, `join: {}`)
	token := s.joinTokenSecret()
	s.host.Put(s.get(stateKey).With("data.joinTokenLifetime", ""))
	s.becomesReady().edit(`join: {tokenLifetime: 1440m, nodeLabels: {a: b}}`).becomesReady()
	wantSame(t, "the token", token, s.joinTokenSecret())
}

func TestAClusterSaysWhenItsAdvertisedNodeIsGone(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `endpoint: {type: NodePort}`)
	server := s.Status.Text("endpoint")
	s.host.Put(simhost.Node("node-2", true, "InternalIP", "192.0.2.2"))

	s.host.Delete(s.host.Get("Node", "node-1"))
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "WaitingForAddress", "192.0.2.1", "spec.endpoint.address")
	s.advertises(server)

	// A new node with the same address is accepted, even if the selector would not choose it.
	s.input(`addressNodeSelector: {edge: "yes"}`).host.Put(simhost.Node("node-3", true, "InternalIP", "192.0.2.1"))
	s.staysUndisturbed()
	s.isReady()

	s.host.Put(simhost.Node("node-3", true, "InternalIP", "192.0.2.3"))
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "WaitingForAddress", "192.0.2.1")
	s.edit(`endpoint: {address: 192.0.2.2}`).becomesReady().advertises(fmt.Sprintf("https://192.0.2.2:%d", s.nodePort("api")))
}

// isRefusedUnlessTolerated requires that a spec and an Input are refused for a new cluster,
// and get only a warning for a cluster that had them before the rule was added.
func isRefusedUnlessTolerated(t *testing.T, before, spec, input string, texts ...string) {
	t.Helper()
	refusal := newScenario(t, before, spec).withPrerequisites().input(input).isRefused(texts...)
	wantNotIn(t, "the refusal", refusal, "hunter2")

	s := newScenario(t, before).withPrerequisites().becomesReady()
	s.host.Put(s.get(stateKey).With("data.tolerated", "1"))  // An older edition of the record lets the cluster keep its settings.
	s.withoutTrials().edit(spec).input(input).becomesReady() // The edit stands for settings that are in force already.
	wantIn(t, "the warnings", s.warnings(), texts...)
	wantNotIn(t, "the warnings", s.warnings(), "hunter2")
}

func TestTheHelperCannotBeTakenOutOfAPod(t *testing.T) {
	t.Parallel()
	for path, patch := range map[string]string{
		"spec.controlPlane.podTemplate.spec.containers[main]":        `controlPlane: {podTemplate: {spec: {containers: [{name: main, command: [k0s]}]}}}`,
		"spec.controlPlane.podTemplate.spec.initContainers[prepare]": `controlPlane: {podTemplate: {spec: {initContainers: [{name: prepare, command: [sh]}]}}}`,
		"spec.datastore.etcd.podTemplate.spec.containers[main]":      `datastore: {etcd: {podTemplate: {spec: {containers: [{name: main, command: [etcd]}]}}}}`,
		"spec.agents[0].podTemplate.spec.containers[main]":           `agents: [{name: a, podTemplate: {spec: {containers: [{name: main, command: [k0s]}]}}}]`,
	} {
		t.Run(path, func(t *testing.T) { isRefusedUnlessTolerated(t, "", patch, "", path+".command", "args") })
	}
	runningScenario(t, `controlPlane: {podTemplate: {spec: {containers: [{name: mine, image: example.com/mine, command: [sh]}]}}}`)
}

func TestADataSourceWithAPasswordMustBeInASecret(t *testing.T) {
	t.Parallel()
	const spec = `datastore: {kine: {dataSource: %q}}`
	for with, without := range map[string]string{
		"postgres://kine:hunter2@db/demo":                "postgres://kine@db:5432/demo?application_name=a:b@c",
		"postgres://kine:hunter2/x@db/demo":              "postgres://kine@db/demo",
		"postgres://db/demo?user=kine&password=hunter2":  "postgres://db/demo?user=kine&passfile=/a",
		"postgres://db/demo?sslpassword=hunter2":         "postgres://db/demo",
		"mysql://kine:hunter2?/@tcp(db:3306)/demo":       "mysql://kine@tcp(db:3306)/demo",
		"nats://hunter2@db:4222?noEmbed":                 "nats://db:4222?noEmbed",
		"nats://db:4222?noEmbed,nats://u:hunter2@b:4222": "nats://db:4222?noEmbed,nats://b:4222",
	} {
		t.Run(with, func(t *testing.T) {
			refusal := newScenario(t, fmt.Sprintf(spec, with)).isRefused("spec.datastore.kine.dataSource", "dataSourceSecretRef")
			wantNotIn(t, "the refusal", refusal, "hunter2")
			newScenario(t, fmt.Sprintf(spec, without)).step()
			newScenario(t).input("defaults: {" + fmt.Sprintf(spec, with) + "}").step() // A password is allowed in the Input, which tenants cannot read.
		})
	}
	isRefusedUnlessTolerated(t, onPostgres, fmt.Sprintf(spec, "postgres://kine:hunter2@db:5432/demo"), "", "dataSourceSecretRef")
}

func TestThePlatformGivesEachClusterItsOwnCortexBuckets(t *testing.T) {
	t.Parallel()
	const cortex = `%s: {addons: {cortex: {storage: {s3: {bucket: %q, region: eu-west-1, secretName: s3}}, components: {ruler: {bucket: %q}}}}}`
	for _, section := range []string{"defaults", "enforced"} {
		s := newScenario(t).input(fmt.Sprintf(cortex, section, "metrics.{namespace}.{name}", "rules.{namespace}.{name}"))
		s.host.Put(s3Secret)
		config := parseObject(t, s.becomesReady().get("cortex-config-configmap").Text("data", "config.yaml"))
		wantFields(t, config, `{blocks_storage.s3.bucket_name: metrics.team-a.demo, ruler_storage.s3.bucket_name: rules.team-a.demo}`)

		shared := fmt.Sprintf(cortex, section, "metrics", "rules-{name}")
		refusal := []string{"spec.addons.cortex.storage.s3.bucket", "spec.addons.cortex.components.ruler.bucket", "{namespace} and {name}"}
		newScenario(t).input(shared).isRefused(refusal...)
		wantIn(t, "the warnings", s.withToleratedSettings("").input(shared).becomesReady().warnings(), refusal...)
	}
	for _, own := range []string{`s3: {bucket: mine}`, `gcs: {bucket: mine, secretName: gcs}`} {
		newScenario(t, `addons: {cortex: {storage: {`+own+`}, components: {ruler: {enabled: false}}}}`).input(fmt.Sprintf(cortex, "defaults", "metrics", "rules")).step()
	}
}

func TestThePlatformGivesEachClusterItsOwnDNSNames(t *testing.T) {
	t.Parallel()
	const byName, endpoint = `endpoint: {type: Ingress, ingress: {awaitAddress: false}}`, `%s: {endpoint: {address: %q}}`
	own := fmt.Sprintf(endpoint, "enforced", "{name}.{namespace}.example.com")

	s := newScenario(t, byName, `endpoint: {address: theirs.team-b.example.com, sans: ["{name}.example.org"]}`).input(own).becomesReady()
	s.advertises("https://demo.team-a.example.com:443")
	wantIn(t, "the config", asYAML(t, s.config()), "demo-konnectivity.team-a.example.com", "demo.example.org")
	s.input(`enforced: {endpoint: {konnectivityHost: "{name}.{namespace}.agents.example.com"}}`).becomesReady()
	wantIn(t, "the config", asYAML(t, s.config()), "demo.team-a.agents.example.com")

	const running = `endpoint: {type: Ingress, ingress: {awaitAddress: false}, address: a.example.com}`
	for _, shared := range []string{"api.example.com", "{name}.example.com", "{namespace}-{name}.example.com"} {
		isRefusedUnlessTolerated(t, running, `endpoint: {address: null}`, fmt.Sprintf(endpoint, "defaults", shared), "spec.endpoint.address", "{name}.{namespace}")
	}
	isRefusedUnlessTolerated(t, running, `endpoint: {konnectivityHost: theirs.team-b.example.com}`, own, "spec.endpoint.konnectivityHost", "remove")
	s.another("demo-pods").isRefused("spec.endpoint.address", "-pods")

	// Clusters on node ports differ by port, so they can share a name.
	newScenario(t, `endpoint: {type: NodePort}`).input(fmt.Sprintf(endpoint, "defaults", "nodes.example.com")).becomesReady()
}
