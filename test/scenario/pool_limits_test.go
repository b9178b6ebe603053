package scenario

import "testing"

// Kubernetes: ResourceConfigForPod, in pkg/kubelet/cm/helpers_linux.go, limits the cgroup of
// a Burstable pod only if all its containers and init containers have a limit.
func TestEveryContainerOfAPoolWithLimitsHasOne(t *testing.T) {
	t.Parallel()
	const pool = `agents:
- name: default
  image: example.com/node
  resources: {limits: {cpu: 4, memory: 8Gi}}
  podTemplate: {spec: {containers: [{name: own, image: busybox, resources: {limits: {memory: 1Gi}}}]}}`
	for _, distribution := range []string{"k0s", "k3s", "kubernetes"} {
		pod := runningScenario(t, "distribution: "+distribution, pool).get(poolKey).Map("spec.template.spec")
		wantFields(t, pod, `
initContainers.prepare.resources: {requests: {cpu: 10m, memory: 32Mi}, limits: {cpu: "4", memory: 8Gi}}
containers.own.resources: {requests: {cpu: "0"}, limits: {cpu: "4", memory: 1Gi}}
containers.main.env.AGENT_CPU_LIMIT.valueFrom.resourceFieldRef: {resource: limits.cpu, divisor: 1m}
containers.main.env.AGENT_MEMORY_LIMIT.valueFrom.resourceFieldRef: {resource: limits.memory, divisor: "1"}`)
		if distribution != "k3s" {
			wantFields(t, pod, `containers.redirect.resources.limits: {cpu: 100m, memory: 128Mi}`)
		}
	}
	wantNotIn(t, "a pool without limits", asYAML(t, runningScenario(t, withPool).get(poolKey)), "limits:")
}

func TestTheHelperIsToldWhatTheKubeletsConfigReserves(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `distribution: kubernetes`, `agents: [{name: default, image: example.com/node}]`,
		`controlPlane: {config: {kubelet: {systemReserved: {pid: "100", cpu: 1m}, kubeReserved: {memory: 1Gi}}}}`)
	wantSame(t, "the kubelet's arguments", []string{"--kube-reserved=memory=1Gi", "--system-reserved=cpu=1m,pid=100"}, s.helperConfig(poolKey).Agent.KubeletArgs)
}
