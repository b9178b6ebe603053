package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	machinesReady = "MachinesReady"

	clusterKey     = "machines-cluster"
	machinePoolKey = "pool-general-machinedeployment"
	healthCheckKey = "pool-general-machinehealthcheck"

	withClasses = `machines:
  infrastructure: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: CloudCluster, spec: {network: "{namespace}-{name}"}}
  classes:
    small: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: CloudMachineTemplate, spec: {template: {spec: {image: "node-{kubernetesVersion}"}}}}
    flatcar: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: CloudMachineTemplate, spec: {template: {spec: {image: flatcar}}}, format: ignition}`

	withMachines = `{endpoint: {type: LoadBalancer}, machinePools: [{name: general, class: small, replicas: 2}]}`
)

// withMachinePool is newScenario for a cluster with the pool general, on a platform that has classes.
func withMachinePool(t failer, patches ...string) *scenario {
	t.Helper()
	s := newScenario(t, `distribution: kubernetes`, withMachines).input(withClasses).edit(patches...)
	s.host.Ingress = []string{"192.0.2.10"}
	return s
}

// ofMachines returns the field at a path of each Machine.
func (s *scenario) ofMachines(path string) (values []string) {
	for _, machine := range s.host.All("Machine") {
		values = append(values, machine.Text(path))
	}
	return values
}

// keepsItsMachines settles, and requires that no machine is made or deleted.
func (s *scenario) keepsItsMachines() {
	s.t.Helper()
	had := s.ofMachines("metadata.name")
	s.settle(func() { wantSame(s.t, "the machines", had, s.ofMachines("metadata.name")) })
}

func TestAPoolGetsItsMachines(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"kubernetes", "k0s", "k3s"} {
		s := withMachinePool(t, "distribution: "+distribution)
		s.becomesReady(func() {
			if s.Ready && len(s.host.All("Machine")) < 2 {
				t.Fatalf("%s is ready without its machines", distribution)
			}
			if s.Resource(clusterKey) != nil && s.get(serversKey).Int("status.readyReplicas") == 0 {
				t.Fatalf("Cluster API is told of a %s control plane that does not run", distribution)
			}
		})
		wantFields(t, s.get(clusterKey), `
metadata.name: demo
spec.controlPlaneEndpoint: {host: 192.0.2.10, port: 6443}
spec.controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: ManagedClusterControlPlane, name: demo}
spec.infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: CloudCluster, name: demo}`)
		wantFields(t, s.host.Get("CloudCluster", "demo"), `spec: {network: team-a-demo, controlPlaneEndpoint: {host: 192.0.2.10, port: 6443}}`)
		wantFields(t, s.host.All("CloudMachineTemplate")[0], `spec.template.spec.image: node-v1.34.3`)
		wantSame(t, "the kubeconfig's label", "demo", s.get(kubeconfigKey).Text("metadata.labels", "cluster.x-k8s.io/cluster-name"))
		wantSame(t, "the published CA", map[string]string{"tls.crt": s.get(kubeconfigKey).Data()["ca.crt"], "tls.key": "withheld"}, s.host.Get("Secret", "demo-ca").Data())
		wantSame(t, "the writes at rest", nil, s.settle().written)
	}
}

func TestAClusterWithoutPoolsKnowsNothingOfClusterAPI(t *testing.T) {
	t.Parallel()
	s := newScenario(t).input(withClasses).becomesReady()
	wantNotIn(t, "the response", asYAML(t, s.step().Response), "cluster.x-k8s.io/v1beta2", machinesReady)
}

func TestPoolsFollowAnUpgradeAfterTheControlPlane(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, `version: 1.33.4`, `controlPlane: {replicas: 3}`).becomesReady()
	s.edit(`version: 1.34.3`).becomesReady(func() {
		versions := s.ofMachines("spec.version")
		if slices.Contains(versions, "v1.34.3") && s.Status["version"] != "v1.34.3" {
			t.Fatalf("a machine is ahead of the control plane")
		}
		if len(versions) < 2 || len(versions) > 3 || (s.Ready && slices.Contains(versions, "v1.33.4")) {
			t.Fatalf("the machines are %v while Ready is %t", versions, s.Ready)
		}
		for _, set := range s.host.All("MachineSet") {
			if machine := set.Map("spec.template.spec"); s.host.Get("CloudMachineTemplate", machine.Text("infrastructureRef.name")) == nil ||
				s.host.Get("KubeadmConfigTemplate", machine.Text("bootstrap.configRef.name")) == nil {
				t.Fatalf("a template of %s is gone", set.Name())
			}
		}
	})
	wantSame(t, "the versions", []string{"v1.34.3", "v1.34.3"}, s.ofMachines("spec.version"))
	wantSame(t, "the templates that are left", 2, len(s.keys("template")))
}

func TestAnUpgradeCannotLeaveMachinesTooFarBehind(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, `distribution: k0s`, `version: 1.30.4`).becomesReady()
	s.host.DrainsBlocked = true
	for _, version := range []string{"1.31.4", "1.32.3", "1.33.4"} {
		s.edit("version: " + version).settle()
		s.awaits(machinesReady, "Updating", "machine pool general")
	}
	s.edit(`version: 1.34.3`).isRefused("spec.version", "still runs v1.30.4")
}

func TestARotationOfTheCAsReplacesTheMachines(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"kubernetes", "k0s"} {
		s := withMachinePool(t, "distribution: "+distribution).becomesReady()
		oldCA := s.host.Get("Secret", "demo-ca").Data()["tls.crt"]
		joinedWith := map[string]string{}
		s.edit(rotateCAs)
		for range 200 {
			s.step()
			s.host.Tick()
			for _, name := range s.ofMachines("metadata.name") {
				if joinedWith[name] == "" {
					joinedWith[name] = s.host.Get("Secret", "demo-ca").Data()["tls.crt"]
				}
			}
		}
		s.becomesReady()
		wantFields(t, s.Status, `{pki.generation: 1, rotation: null}`)
		for _, name := range s.ofMachines("metadata.name") {
			wantNotIn(t, "the CAs that "+name+" trusts", joinedWith[name], oldCA)
		}
	}
}

func TestANewKubeletConfigReplacesTheMachinesOnceTheGuestHasIt(t *testing.T) {
	t.Parallel()
	for distribution, config := range map[string]string{
		"kubernetes": `{kubelet: {maxPods: 77}}`,
		"k0s":        `{spec: {workerProfiles: [{name: default, values: {maxPods: 77}}]}}`,
	} {
		s := withMachinePool(t, "distribution: "+distribution).becomesReady()
		s.edit(`controlPlane: {config: ` + config + `}`).becomesReady()
		wantSame(t, "the machines that "+distribution+" has had", 4, len(s.host.Machines))
	}

	s := withMachinePool(t).becomesReady()
	var applied []protocol.StackReport
	s.host.Report = func(_ string, report *protocol.Report) {
		if len(applied) == 0 {
			applied = report.Stacks
		}
		report.Stacks = applied
	}
	s.settle()
	s.edit(`controlPlane: {config: {kubelet: {maxPods: 77}}}`).keepsItsMachines()
	s.awaits(machinesReady, "Updating")
}

func TestWhatReplacesNoMachine(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, `distribution: k0s`).becomesReady()
	for _, edit := range []string{`labels: {team: a}`, `restartedAt: now`, `join: {}`, `kubeconfig: {generation: 1}`, encrypted, `hibernate: true`, `hibernate: false`} {
		s.edit(edit).keepsItsMachines()
	}
	s.input(`machines: {classes: {small: {silenceTimeout: 10m}}}`).keepsItsMachines()

	before := s.userData()["value"]
	s.host.Now = s.host.Now.Add(oneDay)
	if s.keepsItsMachines(); s.userData()["value"] == before {
		t.Errorf("the token was not renewed")
	}
	s.isReady()
}

func TestTheAutoscalerDecidesTheSize(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).becomesReady()
	s.edit(`machinePools: [{name: general, class: small, autoscaling: {min: 1, max: 6}}]`).keepsItsMachines()

	s.host.Put(s.get(machinePoolKey).With("spec.replicas", 6))
	s.host.ProviderTrouble = "no capacity"
	s.settle(s.isReady)
	wantSame(t, "the machines", 6, len(s.host.All("Machine")))
	wantIn(t, machinesReady, s.Conditions[machinesReady].Message, "2 of 6", "no capacity")
	wantFields(t, s.get(healthCheckKey), `spec.remediation.triggerIf.unhealthyLessThanOrEqualTo: 3`)
	wantNotIn(t, "the desired pool", asYAML(t, s.step().Response.GetDesired().GetResources()[machinePoolKey].GetResource().AsMap()), "replicas")
}

func TestMachinesReadyQuotesTheProvider(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t)
	s.host.ProviderTrouble = "the quota of\nvCPUs is used up"
	s.settle()
	s.awaits(machinesReady, "MachineNotReady", "machine pool general has 0 of 2 machines ready", "the quota of vCPUs is used up")
	s.host.ProviderTrouble = ""
	s.becomesReady()
}

func TestAClassThatInstallsAnotherKubeletIsNamed(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t)
	s.host.KubeletVersion = "v1.33.9"
	s.settle()
	s.awaits(machinesReady, "MachineNotReady", "runs the kubelet 1.33.9 and not 1.34.3")

	s = withMachinePool(t)
	s.host.KubeletVersion = "v1.34.1"
	wantIn(t, "the warnings", s.becomesReady().warnings(), "runs the kubelet 1.34.1 and not 1.34.3")
}

func TestHibernationPausesTheHealthCheckAndHoldsEdits(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).becomesReady()
	isPausedUnlessServing := func() {
		paused := s.get(healthCheckKey).Get("metadata.annotations", "cluster.x-k8s.io/paused") != nil
		if serving := s.get(serversKey).Int("status.readyReplicas") > 0; !serving && !paused {
			t.Fatalf("silent machines may be replaced while the control plane is away")
		}
	}
	s.edit(`hibernate: true`).settle(isPausedUnlessServing)
	s.edit(`machinePools: [{name: general, class: flatcar, replicas: 1}]`).keepsItsMachines()
	wantFields(t, s.get(clusterKey), `spec.paused: null`)

	s.edit(`hibernate: false`).becomesReady(isPausedUnlessServing)
	wantSame(t, "the machines", 1, len(s.host.All("Machine")))
	wantSame(t, "the pause", nil, s.get(healthCheckKey).Get("metadata.annotations", "cluster.x-k8s.io/paused"))
}

// Crossplane deletes in the foreground, which would destroy a machine during its drain.
func TestAPoolIsDrainedBeforeItIsDeleted(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).becomesReady()
	s.host.DrainsBlocked = true
	s.edit(`machinePools: null`)
	wantSame(t, "the deleted resources", nil, s.settle().deleted)
	s.awaits(machinesReady, "Draining", "machine pool general is being removed, and has 2 machines left")
	wantSame(t, "the kubeconfig's label", "demo", s.get(kubeconfigKey).Text("metadata.labels", "cluster.x-k8s.io/cluster-name"))

	s.host.DrainsBlocked = false
	s.becomesReady()
	wantSame(t, "what is left", nil, slices.Concat(s.keys("machine"), s.keys("pool-"), s.keys("ca-"), s.ofMachines("metadata.name")))
	wantSame(t, "the condition", true, s.Conditions[machinesReady].True)
}

func TestDNSOutlastsADrainAndNeverHoldsTheLastMachine(t *testing.T) {
	t.Parallel()
	budget := parseObject(t, `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: coredns, namespace: kube-system}}`)
	s := withMachinePool(t).becomesReady()
	wantIn(t, "the budget", asYAML(t, s.host.Guest(s.get(bundleKey)).Get(budget)), "maxUnavailable: 1")

	s.edit(`machinePools: [{name: general, class: small, replicas: 0}]`).becomesReady()
	wantSame(t, "the budget", nil, s.host.Guest(s.get(bundleKey)).Get(budget))
}

func TestARenamedPoolServesUntilItsSuccessorDoes(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).becomesReady()
	s.host.ProviderTrouble = "no capacity"
	s.edit(`machinePools: [{name: generel, class: small}]`).settle()
	wantFields(t, s.get(machinePoolKey), `spec.replicas: 2`)

	s.host.ProviderTrouble = ""
	s.becomesReady()
	wantSame(t, "the old pool", nil, s.keys("general"))
}

func TestAnEditOfTheInputDeletesNoMachine(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, `machinePools: null`).input(`defaults: {machinePools: [{name: general, class: small}]}`).becomesReady()
	s.mayBeInvalid = true
	for _, edit := range []string{`machines: {infrastructure: {kind: OtherCluster}}`, `machines: {infrastructure: null}`, `machines: null`} {
		s.input(edit).keepsItsMachines()
		s.awaits(specAccepted, "InvalidSpec")
	}
	s.input(`defaults: null`).keepsItsMachines()
	wantIn(t, "the warnings", s.warnings(), "no longer have machine pool general")
	if s.host.Get("CloudCluster", "demo") == nil {
		t.Errorf("the provider's cluster is gone")
	}

	s.edit(`machinePools: []`).becomesReady()
	wantSame(t, "the machines", nil, s.ofMachines("metadata.name"))
}

func TestADeletedClusterIsLeftToGoAndThenMadeAgain(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).becomesReady()
	s.host.Put(s.get(clusterKey).With("metadata.deletionTimestamp", "2030-03-01T12:00:00Z"))
	s.host.Delete(s.get(machinePoolKey))
	s.host.Delete(s.host.Get("CloudCluster", "demo"))
	s.staysUndisturbed()
	s.awaits(machinesReady, "WaitingForDeletion", "Cluster demo is being deleted")
	wantSame(t, "what was made meanwhile", nil, slices.Concat(s.host.All("MachineDeployment"), s.host.All("CloudCluster")))

	for _, object := range slices.Concat(s.host.All("Machine"), s.host.All("MachineSet"), s.host.All("Cluster")) {
		s.host.Delete(object)
	}
	s.staysUndisturbed()
	s.isReady()
}

func TestSomebodyElsesClusterGetsNoMachines(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t)
	s.host.Put(parseObject(t, `{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}`))
	s.settle()
	s.awaits(machinesReady, "NameTaken", "Cluster demo exists")
	wantSame(t, "what was composed", nil, slices.Concat(s.keys("machine"), s.keys("pool-")))
	wantSame(t, "the kubeconfig's label", "", s.get(kubeconfigKey).Text("metadata.labels", "cluster.x-k8s.io/cluster-name"))
}

func TestAHostWithoutClusterAPIStillRunsTheControlPlane(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t)
	s.host.Schema = simhost.Object{} // Crossplane returns an empty schema for a kind that the host lacks.
	install := func(name, version string) {
		s.host.Put(parseObject(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: `+name+`},
			spec: {versions: [{name: `+version+`, served: true}]}, status: {conditions: [{type: Established, status: "True"}]}}`))
	}
	for _, step := range []struct{ missing, crd, version string }{
		{"install Cluster API v1.13", "clusters.cluster.x-k8s.io", "v1beta1"},
		{"install Cluster API v1.13", "clusters.cluster.x-k8s.io", "v1beta2"},
		{"apply deploy/cluster-api.yaml", "managedclustercontrolplanes.controlplane.cluster.x-k8s.io", "v1alpha1"},
		{"kubeadm bootstrap provider", "kubeadmconfigtemplates.bootstrap.cluster.x-k8s.io", "v1beta2"},
		{"kind CloudCluster", "cloudclusters.infrastructure.cluster.x-k8s.io", "v1"},
		{"kind CloudMachineTemplate", "cloudmachinetemplates.infrastructure.cluster.x-k8s.io", "v1"},
	} {
		s.settle()
		s.awaits(machinesReady, "ProviderMissing", step.missing)
		wantSame(t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)
		for key, selector := range s.step().Response.GetRequirements().GetResources() {
			wantNotIn(t, "the requirement "+key, selector.GetApiVersion(), "x-k8s.io")
		}
		install(step.crd, step.version)
	}
	s.settle()
	s.isReady()
}

func TestThePlatformLimitsTheMachines(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, `annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "99", example.com/team: a}`).
		input(`policy: {limits: {machines: 3}}`).becomesReady()
	annotations := asYAML(t, s.get(machinePoolKey).Map("metadata.annotations"))
	wantNotIn(t, "the pool's annotations", annotations, "max-size")
	wantIn(t, "the pool's annotations", annotations, "example.com/team")

	s.input(`policy: {limits: {machines: 1}}`).keepsItsMachines()
	s.isReady()
	s.input(`policy: {limits: {machines: 3}}`).edit(`machinePools: [{name: general, class: small, replicas: 2}, {name: b, class: small, autoscaling: {max: 2}}]`)
	s.isRefused("spec.machinePools", "asks for 4 machines in all", "policy.limits.machines")
}

// A disruption budget in the guest can keep a machine running for ever, whatever its pool asks for.
func TestMachinesThatWillNotGoCountAgainstTheLimit(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t).input(`policy: {limits: {machines: 2}}`).becomesReady()
	withinLimit := func() {
		if machines := s.ofMachines("metadata.name"); len(machines) > 3 {
			t.Fatalf("the machines are %v", machines)
		}
	}
	s.host.DrainsBlocked = true
	for _, pools := range []string{
		`[{name: b, class: small, replicas: 2}]`,
		`[{name: c, class: small, autoscaling: {min: 2, max: 2}}, {name: b, class: small, replicas: 0}]`,
		`[{name: d, class: small, replicas: 2}]`,
	} {
		s.edit(`machinePools: ` + pools).settle(withinLimit)
		s.awaits(machinesReady, "Draining", "policy.limits.machines")
	}

	s.host.DrainsBlocked = false
	s.becomesReady(withinLimit)
	wantSame(t, "the machines", 2, len(s.host.All("Machine")))
}

func TestBadPoolsAndClassesAreRefused(t *testing.T) {
	t.Parallel()
	for edit, want := range map[string]string{
		`machinePools: [{name: a, class: smal}]`:                                              "spec.machinePools[0].class|flatcar, small",
		`machinePools: [{name: a, class: small}, {name: a, class: small}]`:                    "spec.machinePools[1].name",
		`machinePools: [{name: a, class: small, replicas: 1, autoscaling: {max: 2}}]`:         "spec.machinePools[0].replicas",
		`machinePools: [{name: a, class: small, autoscaling: {min: 3, max: 2}}]`:              "spec.machinePools[0].autoscaling.min",
		`machinePools: [{name: a, class: small, nodeLabels: {node-role.kubernetes.io/a: b}}]`: "spec.machinePools[0].nodeLabels",
		`machinePools: [{name: a, class: small, nodeTaints: ["{{ a }}:NoSchedule"]}]`:         "spec.machinePools[0].nodeTaints[0]",
		`machinePools: [{name: a, class: small, replicas: 500}, {name: b, class: small}]`:     "501 machines",
		`authentication: {anonymous: {enabled: false}}`:                                       "spec.machinePools|anonymous",
		`input machines: null`:                                                                    "no class of machine",
		`input enforced: {machinePools: []}`:                                                      "input.enforced.machinePools",
		`input machines: {classes: {small: {kind: CloudMachine}}}`:                                "input.machines.classes.small.kind",
		`input machines: {classes: {small: {apiVersion: v1}}}`:                                    "input.machines.classes.small.apiVersion",
		`input machines: {classes: {small: {spec: {template: null, image: a}}}}`:                  "input.machines.classes.small.spec.template.spec",
		`input machines: {classes: {small: {kubeletArgs: {--cloud-provider: external}}}}`:         "without its dashes",
		`input machines: {classes: {small: {kubeletArgs: {node-labels: a=b}}}}`:                   "nodeLabels",
		`input machines: {classes: {small: {capacity: {memory: lots}}}}`:                          "capacity[memory]",
		`input machines: {infrastructure: {spec: {controlPlaneEndpoint: {host: a.example.com}}}}`: "input.machines.infrastructure.spec.controlPlaneEndpoint",
	} {
		s := withMachinePool(t)
		if patch, ofInput := strings.CutPrefix(edit, "input "); ofInput {
			s.input(patch)
		} else {
			s.edit(edit)
		}
		s.isRefused(strings.Split(want, "|")...)
	}
}
