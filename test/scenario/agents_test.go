package scenario

import (
	"strings"
	"testing"
)

func TestAPoolRunsAsItIsDescribed(t *testing.T) {
	t.Parallel()
	for distribution, args := range map[string]string{
		"k0s": `[--token-file=/etc/managed-cluster/agent/token, "--labels=managedcluster.fn.crossplane.io/pool=default,rack=a", "--taints=gpu:NoSchedule", --debug]`,
		"k3s": `["--server=https://demo-api.team-a.svc:6443", --token-file=/etc/managed-cluster/agent/token,
  --resolv-conf=/etc/resolv.conf, --kubelet-arg=healthz-bind-address=127.0.0.1,
  --node-label=managedcluster.fn.crossplane.io/pool=default, --node-label=rack=a, "--node-taint=gpu:NoSchedule", --debug]`,
	} {
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, "distribution: "+distribution, `
agents:
- {name: default, replicas: 2, spread: Required, storage: {size: 5Gi}, args: [--debug], nodeLabels: {rack: a}, nodeTaints: ["gpu:NoSchedule"], resources: {limits: {cpu: 2}}}
- {name: burst, kind: Deployment}`)

			pool := s.get(poolKey)
			wantFields(t, pool.Map(mainContainer), `{securityContext.privileged: true, resources.limits.cpu: "2", args: `+args+`}`)
			wantFields(t, pool, `
spec.replicas: 2
spec.serviceName: `+s.get("agent-default-service").Name()+`
spec.volumeClaimTemplates.1.spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.0.topologyKey: kubernetes.io/hostname`)
			wantSame(t, "the number of claims", 4, len(s.keys("agent-default.")))
			wantFields(t, s.get("agent-burst-deployment"), `
spec.replicas: 1
spec.strategy.rollingUpdate.maxSurge: 0
spec.template.spec.volumes.data.emptyDir: {}
spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution: null`)
		})
	}
}

func TestAK0sPoolsKubeletArgsAreMergedWithOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `agents: [{name: default, args: ["--kubelet-extra-args=--max-pods=50", --kubelet-extra-args, --v=2]}]`)
	container := s.get(poolKey).Map(mainContainer)
	wantSame(t, "the kubelet's arguments", []string{"--max-pods=50", "--v=2"}, s.helperConfig(poolKey).Agent.KubeletArgs)
	wantNotIn(t, "the arguments", strings.Join(argsOf(container), " "), "kubelet-extra-args", "--v=2")
}

func TestAnAgentsClaimsGoOnlyAfterItsPod(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `agents: [{name: default, replicas: 2, storage: {}}]`).edit(`agents: [{name: default, replicas: 1, storage: {}}]`)
	wantSame(t, "what is deleted while the pod runs", nil, append(s.step().Deleted, s.step().Deleted...))
	wantSame(t, "what is deleted after it", []string{"agent-default.data-1-persistentvolumeclaim", "agent-default.kubelet-1-persistentvolumeclaim"}, s.settle().deleted)
}

func TestAPoolThatIsRemovedLeavesNothingAndFreesItsName(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `agents: [{name: default, storage: {className: fixed}}]`)
	wantSame(t, "the pods that started", nil, s.edit(`agents: []`).settle().started)
	wantSame(t, "the agents' resources", nil, s.keys("agent"))
	wantSame(t, "the system objects", []string{"ClusterRoleBinding/managed-cluster:admin/", "ConfigMap/control-plane-endpoint/kube-system", "DaemonSet/kube-router-mtu/kube-system"}, identities(s.stack("system.yaml")))
	s.edit(withPool).becomesReady()
}

func TestAPoolCanChangeItsKind(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withPool).edit(`agents: [{name: default, kind: Deployment}]`).becomesReady()
	wantSame(t, "the pool's resources", []string{"agent-default-deployment", "agent-default-poddisruptionbudget"}, s.keys("agent-default"))
}

func TestTheControlPlaneIsToldWhichNodesToExpect(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	pools := func() any { return parseObject(t, s.get(bundleKey).Data()["guest.json"])["pools"] }
	wantSame(t, "the pools", nil, pools())

	s.edit(`agents: [{name: default, replicas: 2}, {name: burst, kind: Deployment, replicas: 0}]`).becomesReady()
	want := parseObject(t, `pools: [{name: default, replicas: 2, statefulSet: `+s.get(poolKey).Name()+`}, {name: burst, replicas: 0}]`)["pools"]
	wantSame(t, "the pools", want, pools())
	s.edit(`hibernate: true`).settle()
	wantSame(t, "the pools in hibernation", want, pools())

	s.edit(`agents: null`).settle()
	wantSame(t, "the pools after the last has gone", nil, pools())
}

// Several components have a part in the helper's config. None may blank another's.
func TestTheHelperKnowsTheLabelOfAPoolsNodes(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"k0s", "k3s", "kubernetes"} {
		s := runningScenario(t, "distribution: "+distribution, `agents: [{name: default, image: example.com/node}]`)
		wantSame(t, "the label on "+distribution, "managedcluster.fn.crossplane.io/pool", s.guestConfig().PoolLabel)
	}
}
