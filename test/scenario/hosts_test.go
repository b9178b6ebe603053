package scenario

import (
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestAConditionNamesTheLimitRangeThatRefusesThePods(t *testing.T) {
	t.Parallel()
	for limits, want := range map[string][]string{
		`default: {memory: 256Mi}`: {"PodsRefused", "LimitRange team", "container main requests 512Mi, above the limit of 256Mi", "memory in spec.controlPlane.resources"},
		`min: {cpu: 50m}`:          {"PodsRefused", "container prepare requests 10m, below the minimum of 50m", "spec.controlPlane.podTemplate"},
		`default: {cpu: "1"}, maxLimitRequestRatio: {cpu: "4"}`: {"PodsRefused", "at most 4 times its request of 10m"},
		`defaultRequest: {ephemeral-storage: 1Gi}`:              {"QuotaExceeded", "1500Mi of requests.ephemeral-storage", "3Gi"},
		`default: {memory: 1Gi}`:                                {"Starting", "0 of 1 pods"},
	} {
		s := runningScenario(t)
		s.host.Put(parseObject(t, `{apiVersion: v1, kind: LimitRange, metadata: {name: team}, spec: {limits: [{type: Container, `+limits+`}]}}`))
		s.host.Put(parseObject(t, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, status: {hard: {requests.ephemeral-storage: 1500Mi}}}`))
		s.host.Put(s.get(serversKey).With("status", simhost.Object{}.With("observedGeneration", s.get(serversKey).Int("metadata.generation"))))
		s.step()
		s.host.Now = s.host.Now.Add(15 * time.Second)
		s.step()
		s.awaits(controlPlaneReady, want[0], want[1:]...)
	}
}

func TestAClustersPodsStayOutOfAServiceMeshUnlessAsked(t *testing.T) {
	t.Parallel()
	const inject = "sidecar.istio.io/inject"
	s := runningScenario(t, `{agents: [{name: default}], addons: {cortex: {}}, datastore: {backup: {claimName: snapshots}}}`)
	for key, want := range map[string]string{serversKey: "false", etcdKey: "false", poolKey: "false", "cortex-all-statefulset": ""} {
		wantSame(t, key, want, s.get(key).Text("spec.template.metadata.labels", inject))
	}
	wantSame(t, "a backup", "disabled", s.get("backup-cronjob").Text("spec.jobTemplate.spec.template.metadata.annotations", "linkerd.io/inject"))

	s.edit(`labels: {` + inject + `: "true"}`).becomesReady()
	wantSame(t, "the tenant's label", "true", s.get(etcdKey).Text("spec.template.metadata.labels", inject))
}
