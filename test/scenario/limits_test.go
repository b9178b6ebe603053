package scenario

import "testing"

func TestLimitsCapANewCluster(t *testing.T) {
	t.Parallel()
	const limits = `policy: {limits: {controlPlaneReplicas: 3, agentReplicas: 4, storage: 32Gi}}`
	const most = `{controlPlane: {replicas: 3}, agents: [{name: a, replicas: 3}, {name: b, storage: {size: 10Gi}}]}` // 3 × 4Gi and 2 × 10Gi
	wantSame(t, "the warnings", nil, newScenario(t, most).input(limits).becomesReady().Status["warnings"])

	for more, want := range map[string]string{
		`controlPlane: {replicas: 4}`:                              "spec.controlPlane.replicas: Forbidden: asks for 4 replicas, and the platform allows 3 (policy.limits.controlPlaneReplicas)",
		`agents: [{name: a, replicas: 3}, {name: b, replicas: 2}]`: "spec.agents: Forbidden: asks for 5 replicas in all",
		`datastore: {etcd: {storage: {size: 5Gi}}}`:                "asks for 35Gi of storage",
		`addons: {cortex: {}}`:                                     "asks for 42Gi of storage",
	} {
		newScenario(t, most, more).input(limits).isRefused(want)
	}
}

func TestLoweringALimitOnlyStopsGrowth(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{controlPlane: {replicas: 3}, agents: [{name: default, replicas: 4}]}`)
	s.input(`policy: {limits: {controlPlaneReplicas: 1, agentReplicas: 2, storage: 1Gi}}`).staysUndisturbed()
	s.isReady()
	wantIn(t, "the warnings", s.warnings(), "controlPlaneReplicas", "agentReplicas", "policy.limits.storage", "keeps what it has")

	s.edit(`hibernate: true`).settle()
	s.edit(`controlPlane: {replicas: 4}`).isRefused("may keep the 3 that it has")
	s.edit(`{hibernate: false, controlPlane: {replicas: 3}}`).becomesReady()
	wantSame(t, "the agents", 4, len(s.host.Pods(s.get(poolKey))))

	s.edit(`agents: [{name: default, replicas: 3}]`).becomesReady()
	s.edit(`agents: [{name: default, replicas: 4}]`).isRefused("may keep the 3 that it has")
}

func TestAMistakenLimitIsRefused(t *testing.T) {
	t.Parallel()
	for limits, field := range map[string]string{`{storage: "100"}`: "storage", `{storage: 10GB}`: "storage", `{agentReplicas: -1}`: "agentReplicas"} {
		newScenario(t).input(`policy: {limits: ` + limits + `}`).isRefused("input.policy.limits." + field)
	}
}
