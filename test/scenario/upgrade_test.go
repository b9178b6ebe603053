package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const withBadImage = `{image: example.com/broken}`

// readyPods counts a workload's ready pods whose image holds the text.
func (s *scenario) readyPods(key, image string) int {
	return len(slices.DeleteFunc(s.host.Pods(s.Resource(key)), func(pod simhost.Pod) bool {
		return !pod.Ready || !strings.Contains(pod.Template.Text("spec.containers.main.image"), image)
	}))
}

// keepsReady returns a check that a workload has at least some number of ready pods.
func (s *scenario) keepsReady(key string, least int) func() {
	return func() {
		if ready := s.readyPods(key, ""); ready < least {
			s.t.Fatalf("%s is down to %d ready pods", key, ready)
		}
	}
}

func TestAVersionMayBeWrittenInAnyUsualWay(t *testing.T) {
	t.Parallel()
	for patch, image := range map[string]string{
		`version: 1.34.3`:                            "quay.io/k0sproject/k0s:v1.34.3-k0s.0",
		`version: v1.34.3-k0s.1`:                     "quay.io/k0sproject/k0s:v1.34.3-k0s.1",
		`{distribution: k3s, version: v1.34.3}`:      "docker.io/rancher/k3s:v1.34.3-k3s1",
		`{distribution: k3s, version: v1.34.3+k3s2}`: "docker.io/rancher/k3s:v1.34.3-k3s2",
	} {
		s := runningScenario(t, patch)
		_, tag, _ := strings.Cut(image, ":")
		wantSame(t, "the image", image, s.get(serversKey).Text(mainContainer+".image"))
		wantSame(t, "status.version", strings.Replace(tag, "-", "+", 1), s.Status.Text("version"))
	}
}

func TestAnUpgradeTakesTheServersOneByOneAndThenTheAgents(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, after string }{
		"k0s": {withPool, ""},
		"k3s": {`{distribution: k3s, ` + withPool + `}`, ""},
		"agents with their own image": {
			`agents: [{name: default, replicas: 2, image: "example.com/k0s:v1.34.3"}]`,
			`agents: [{name: default, replicas: 2, image: "example.com/k0s:v1.35.1"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, withThreeReplicas, c.before).edit(`version: 1.35.1`, c.after)
			h := s.settle(s.keepsReady(serversKey, 2), func() {
				if s.readyPods(serversKey, "v1.35.1") < 3 {
					wantIn(t, "status.version", s.Status.Text("version"), "v1.34.3")
					wantIn(t, "the agents' image", s.get(poolKey).Text(mainContainer+".image"), "v1.34.3")
				}
			})
			s.isReady()
			wantSame(t, "the pods that started", append(s.podNames(serversKey, 2, 1, 0), s.podNames(poolKey, 1, 0)...), h.started)
			wantSame(t, "the upgraded agents", 2, s.readyPods(poolKey, "v1.35.1"))
			wantIn(t, "status.version", s.Status.Text("version"), "v1.35.1")
		})
	}
}

func TestAgentsWaitForAControlPlaneThatWasNeverWhole(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withThreeReplicas, withPool)
	s.step()
	s.host.Tick()
	s.host.Down[s.podNames(serversKey, 2)[0]] = true
	s.settle()

	s.edit(`version: 1.35.1`).settle()
	wantSame(t, "the servers of the new version", 0, s.readyPods(serversKey, "v1.35.1"))
	wantSame(t, "the agents of the old version", 2, s.readyPods(poolKey, "v1.34.3"))
}

func TestAMinorVersionCannotBeSkippedOrUndone(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas)
	s.edit(`version: 1.36.1`).isRefused("spec.version", "cannot skip", "upgrade to 1.35")
	s.edit(`version: 1.33.9`).isRefused("spec.version", "cannot go back")
	s.edit(`{version: 1.34.3, controlPlane: {image: "example.com/k0s:v1.36.1"}}`).isRefused("spec.controlPlane.image", "change both")
	s.edit(`{version: 1.34.2, controlPlane: {image: null}}`).becomesReady()

	s.withoutTrials().edit(`version: 1.35.1`).step() // This one step begins the rollout.
	s.edit(`version: 1.36.1`).isRefused("cannot skip")
	for s.readyPods(serversKey, "v1.35.1") == 0 {
		s.host.Tick()
	}
	s.edit(`version: 1.34.3`).isRefused("cannot go back")
	s.edit(`version: 1.36.1`).isRefused("cannot skip")
}

func TestHibernationIsNoWayRoundTheVersionRules(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit(`{hibernate: true, version: 1.35.1}`).settle()
	wantIn(t, "status.version", s.Status.Text("version"), "v1.34.3")
	s.edit(`version: 1.36.1`).isRefused("cannot skip")
}

func TestAnUpgradeThatNeverStartedCanBeTakenBack(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas).withoutTrials().input(`policy: {versions: ">=1.35"}`)
	s.edit(`{version: 1.35.1, controlPlane: {image: "example.com/broken:v1.35.1"}}`).settle()
	s.edit(`{version: 1.34.3, controlPlane: {image: null}}`).becomesReady(s.keepsReady(serversKey, 2))
}

func TestARolloutThatIsStuckRecoversWhenTheSpecIsCorrected(t *testing.T) {
	t.Parallel()
	for key, at := range map[string]string{serversKey: `controlPlane: %s`, etcdKey: `datastore: {etcd: %s}`} {
		for _, correction := range []string{`{image: null}`, `{image: example.com/mended}`} {
			t.Run(key+" "+correction, func(t *testing.T) {
				s := runningScenario(t, withThreeReplicas).withoutTrials()
				s.edit(strings.Replace(at, "%s", withBadImage, 1)).settle(s.keepsReady(key, 2))
				wantSame(t, "readiness", false, s.Ready)
				s.edit(strings.Replace(at, "%s", correction, 1)).becomesReady(s.keepsReady(key, 2))
			})
		}
		t.Run(key+" from the start", func(t *testing.T) {
			s := newScenario(t, withThreeReplicas, strings.Replace(at, "%s", withBadImage, 1))
			s.settle()
			wantSame(t, "the deleted resources", nil, s.edit(strings.Replace(at, "%s", `{image: null}`, 1)).settle().deleted)
			s.isReady()
		})
	}
}

func TestEtcdsRolloutPausesWhileAMemberIsDown(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas)
	s.host.Down[s.podNames(etcdKey, 0)[0]] = true
	s.settle()

	s.edit(`datastore: {etcd: {image: example.com/etcd}}`).staysUndisturbed()
	s.awaits(datastoreReady, "Updating", "goes on when all are ready")

	clear(s.host.Down)
	wantSame(t, "the pods that started", s.podNames(etcdKey, 2, 1, 0), s.settle(s.keepsReady(etcdKey, 2)).started)
	s.isReady()
}

func TestEtcdsRolloutStopsWhenAMemberFailsMidway(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {etcd: {members: 5}}`).edit(`datastore: {etcd: {image: example.com/etcd}}`)
	s.step()
	s.host.Tick()
	s.step()
	s.host.Down[s.podNames(etcdKey, 0)[0]] = true

	s.staysUndisturbed()
	wantSame(t, "the updated members", 1, s.readyPods(etcdKey, "example.com/etcd"))
	clear(s.host.Down)
	s.becomesReady(s.keepsReady(etcdKey, 4))
}

func TestEtcdGrowsWithNoRestartAndNeverShrinks(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	h := s.edit(`datastore: {etcd: {members: 3}}`).settle()
	wantSame(t, "the pods that started", s.podNames(etcdKey, 1, 2), h.started)
	h = s.edit(`datastore: {etcd: {members: 5}}`).settle()
	wantSame(t, "the pods that started", s.podNames(etcdKey, 3, 4), h.started)
	wantSame(t, "the number of claims", 5, len(s.keys("etcd.data-")))
	wantFields(t, s.get(stateKey), `{data.etcdMembers: "5", data.etcdJoined: "5"}`)

	s.edit(`datastore: {etcd: {members: 3}}`).isRefused("spec.datastore.etcd.members", "cannot shrink from 5")
	s.edit(`datastore: null`).staysUndisturbed()
	wantSame(t, "the number of members", 5, s.readyPods(etcdKey, ""))
}

func TestFewerReplicasLeaveEtcdAsItIs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas)
	s.edit(`controlPlane: {replicas: 1}`).staysUndisturbed()
	wantSame(t, "the servers and the members", []int{1, 3}, []int{s.readyPods(serversKey, ""), s.readyPods(etcdKey, "")})
}

func TestK3sStartsWithOneServer(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onK3s, withThreeReplicas)
	s.becomesReady(func() {
		if s.Ready && s.readyPods(serversKey, "") < 3 {
			t.Fatal("the cluster is ready before all its servers are")
		}
		if s.readyPods(serversKey, "") == 0 && len(s.host.Pods(s.get(serversKey))) > 1 {
			t.Fatal("several servers race for an empty datastore")
		}
	})
}

func TestHibernationStopsEveryPodAndKeepsAllElse(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		if s.Spec.Get("datastore.etcd.storage.ephemeral") == true {
			s.edit(`hibernate: true`).isRefused("would lose every object")
			return
		}
		status, kubeconfig := s.becomesReady().Status, s.get(kubeconfigKey).Data()

		s.edit(`hibernate: true`).staysUndisturbed()
		if s.Spec.Get("datastore.backup") != nil {
			s.finalReports("f/final.tar.gz").finalIs("Succeeded")
		}
		for condition := range s.Conditions {
			if condition != "KeysCreated" && condition != specAccepted {
				s.awaits(condition, "Hibernated")
			}
		}
		for key, object := range s.Resources() {
			wantSame(t, "the pods of "+key, nil, s.host.Pods(object))
			wantSame(t, "whether "+key+" is suspended", object.Kind() == "CronJob", object.Get("spec.suspend") == true)
		}

		wantSame(t, "the deleted resources", nil, s.edit(`hibernate: false`).settle().deleted)
		s.isReady()
		ofTheEdit := parseObject(t, `{observedGeneration: null, acceptedDigest: null, lastBackupAt: null}`)
		wantSame(t, "the status", status.Patched(ofTheEdit), s.Status.Patched(ofTheEdit))
		wantSame(t, "the kubeconfig", kubeconfig, s.get(kubeconfigKey).Data())
	})
}

func TestABlockedWorkloadStillHibernates(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSecretSQL).withPrerequisites().becomesReady()
	s.host.Delete(s.host.Get("Secret", "db"))
	s.edit(`hibernate: true`).staysUndisturbed()
	wantSame(t, "the servers", nil, s.host.Pods(s.get(serversKey)))
}

func TestTheLastServerThatIsUpIsSparedARollout(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `controlPlane: {replicas: 2}`)
	s.host.Down[s.podNames(serversKey, 0)[0]] = true
	s.settle()

	s.edit(`controlPlane: {args: [--debug]}`).staysUndisturbed()
	clear(s.host.Down)
	s.becomesReady(s.keepsReady(serversKey, 1))
}

func TestAPodThatNeverRanDoesNotHoldUpTheChangeThatItNeeds(t *testing.T) {
	t.Parallel()
	for key, c := range map[string]struct{ grow, mend string }{
		serversKey: {`controlPlane: {replicas: 2}`, `controlPlane: {resources: {requests: {cpu: 1m}}}`},
		etcdKey:    {`datastore: {etcd: {members: 3}}`, `datastore: {etcd: {resources: {requests: {cpu: 1m}}}}`},
	} {
		t.Run(key, func(t *testing.T) {
			s := runningScenario(t, `datastore: {etcd: {members: 1}}`)
			// No node has room for the last pod until it asks for less.
			schedule := func() {
				pods := s.host.Pods(s.get(key))
				last := pods[len(pods)-1]
				s.host.Down[last.Name] = len(pods) > 1 && last.Template.Text("spec.containers.main.resources.requests.cpu") != "1m"
			}
			s.edit(c.grow).settle(schedule)
			wantSame(t, "readiness", false, s.Ready)
			s.edit(c.mend).becomesReady(schedule)
		})
	}
}

// No member can be ready alone, so a rollout of one at a time would never get past the first.
func TestAnEtcdWhoseMembersAllHaveABadImageRecovers(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas)
	s.edit(`{hibernate: true, datastore: {etcd: ` + withBadImage + `}}`).settle()
	s.edit(`hibernate: false`).settle()
	wantSame(t, "the deleted resources", nil, s.edit(`datastore: {etcd: {image: null}}`).settle().deleted)
	s.isReady()
}
