package scenario

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withFatalFlag = `controlPlane: {args: [--v=` + simhost.StopsProgram + `]}`
	withGoodFlag  = `controlPlane: {args: [--v=2]}`

	skipTrial  = "managedcluster.fn.crossplane.io/skip-trial"
	retryTrial = "managedcluster.fn.crossplane.io/retry-trial"
)

func isOfTrial(key string) bool { return strings.HasPrefix(key, "trial-") }

// withoutTrials lets any settings through to the control plane's pods.
func (s *scenario) withoutTrials() *scenario {
	s.Annotations = map[string]string{skipTrial: "always"}
	return s
}

// trialJob returns the one trial's Job.
func (s *scenario) trialJob() simhost.Object {
	s.t.Helper()
	jobs := s.host.TrialJobs()
	if len(jobs) != 1 {
		s.t.Fatalf("want one trial, got %d; the conditions are %+v", len(jobs), s.Conditions)
	}
	return jobs[0]
}

// trialText returns the trial's pod and config files.
func (s *scenario) trialText() string {
	s.t.Helper()
	job := s.trialJob()
	return asYAML(s.t, []any{job.Map("spec.template"), s.host.Get("ConfigMap", job.Name())["data"]})
}

func (s *scenario) failsItsTrial(texts ...string) {
	s.t.Helper()
	wantSame(s.t, "the pods that started", nil, s.settle().started)
	s.awaits("SpecAccepted", "TrialFailed", texts...)
}

func TestASettingThatStopsTheProgramReachesNoPod(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		templates, config := s.becomesReady().podTemplates(), s.get(configKey)
		s.edit(withFatalFlag, `labels: {team: a}`).failsItsTrial("invalid argument", simhost.StopsProgram)
		for key, template := range templates {
			wantSame(t, key, template, s.podTemplates()[key])
		}
		wantSame(t, "the config", config, s.get(configKey))
		wantSame(t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)
		wantSame(t, "what a failed trial goes on writing", nil, s.step().Written)

		s.host.Delete(s.get(serversKey))
		s.settle()
		wantSame(t, "the healed pod", templates[serversKey], s.podTemplates()[serversKey])

		s.edit(withGoodFlag).becomesReady()
		wantIn(t, "the pod", asYAML(t, s.podTemplates()[serversKey]), "--v=2")
		wantSame(t, "the number of trials", 2, len(s.host.Trials))
		wantSame(t, "what is left of them", nil, s.keys("trial"))
	})
}

func TestATrialCannotReachTheClustersDataOrTraffic(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		s.becomesReady().edit(withFatalFlag).settle()
		pod := s.trialJob().Map("spec.template")
		wantNotIn(t, "the trial", s.trialText(), "etcd-client", "etcd-tls", "data-source", "https://a:2379", "postgres", "persistentVolumeClaim", "ownership")
		for key, object := range s.Resources() {
			for _, selector := range []simhost.Object{object.Map("spec.selector"), object.Map("spec.selector.matchLabels")} {
				selects := len(selector) > 0
				for label, value := range selector {
					selects = selects && pod.Map("metadata.labels")[label] == value
				}
				if selects {
					t.Errorf("%s selects the trial's pod", key)
				}
			}
		}
		for _, container := range pod.List("spec.containers") {
			if command := asYAML(t, container["command"]); !strings.Contains(command, "- try\n") && !strings.Contains(command, "- judge\n") {
				t.Errorf("container %s would not end with the trial: %s", container.Text("name"), command)
			}
		}
	})
}

// Only watch-server removes the files that keep k0s from applying its own manifests, and a trial has none.
func TestATrialLetsK0sApplyItsOwnManifests(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	wantIn(t, "a replica", asYAML(t, s.get(serversKey)), `"guards"`)
	s.edit(failsItsTrial).settle()
	wantNotIn(t, "the trial", asYAML(t, s.host.TrialJobs()[0]), `"guards"`)
}

func TestATrialPullsOnlyImagesThatTheClusterRuns(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		running := asYAML(t, s.input(`images: {registry: mirror.example.com}`).becomesReady().podTemplates())
		s.edit(withFatalFlag).settle()
		for _, container := range s.trialJob().List("spec.template.spec.containers") {
			wantIn(t, "the running pods", running, "image: "+container.Text("image")+"\n")
		}
	})
}

func TestNoFlagOrVariablePointsATrialAtARealDatastore(t *testing.T) {
	t.Parallel()
	const override = "/events#https://real:2379"
	inMain := func(fields string) string {
		return `controlPlane: {podTemplate: {spec: {containers: [{name: main, ` + fields + `}]}}}`
	}
	for _, patches := range [][]string{
		{onUpstream, `controlPlane: {args: [--etcd-servers-overrides, "` + override + `"]}`},
		{onUpstream, `controlPlane: {config: {apiServer: {extraArgs: {etcd_servers_overrides: "` + override + `"}}}}`},
		{onUpstream, inMain(`args: [--etcd-servers, "https://real:2379"]`)},
		{onUpstream + "\n" + onSQLite, `controlPlane: {podTemplate: {spec: {containers: [{name: kine, env: [{name: KINE_ENDPOINT, value: "postgres://real:2379"}]}]}}}`},
		{`{}`, `controlPlane: {config: {spec: {api: {extraArgs: {etcd-servers-overrides: "` + override + `"}}}}}`},
		{onK3s, `controlPlane: {config: {kube-apiserver-arg: [v=2, "etcd-servers-overrides=` + override + `"]}}`},
		{onK3s, `controlPlane: {args: ["--kube-apiserver-arg=etcd-servers-overrides=` + override + `"]}`},
		{onK3s, inMain(`env: [{name: K3S_DATASTORE_ENDPOINT, value: "https://real:2379"}]`)},
	} {
		t.Run(strings.Join(patches, " "), func(t *testing.T) {
			s := runningScenario(t, patches[0]).edit(patches[1])
			s.step()
			wantNotIn(t, "the trial", s.trialText(), "real:2379")
			wantIn(t, "the control plane", asYAML(t, []any{s.becomesReady().get(serversKey), s.get(configKey)}), "real:2379")
		})
	}
}

func TestATrialLeavesOutWhatItCannotShareWithTheServingPods(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream).input(`policy: {podSecurity: privileged}`).edit(withFatalFlag, `
controlPlane:
  resources: {requests: {memory: 8Gi}}
  podTemplate:
    spec:
      hostNetwork: true
      serviceAccountName: not-bound-yet
      nodeSelector: {pool: servers}
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}]}}
      containers: [{name: cloud-controller, image: "example.com/ccm:1"}]
      volumes: [{name: logs, persistentVolumeClaim: {claimName: snapshots}}, {name: settings, configMap: {name: demo-state}}]`)
	s.failsItsTrial("invalid argument", "container cloud-controller, volume logs")
	wantFields(t, s.trialJob().Map("spec.template.spec"), `
hostNetwork: null
affinity.podAntiAffinity: null
containers.cloud-controller: null
containers.main.ports: null
containers.main.resources.requests.memory: 256Mi
nodeSelector.pool: servers
volumes.logs: {name: logs, emptyDir: {}}
volumes.settings.configMap.name: demo-state`)
}

func TestOnlySettingsThatAProgramCanRefuseAreTried(t *testing.T) {
	t.Parallel()
	for patch, trials := range map[string]int{
		withGoodFlag:      1,
		`version: 1.34.4`: 1,
		`audit: {}`:       1,
		`controlPlane: {image: example.com/apiserver}`:                                                  1,
		`controlPlane: {config: {kubelet: {maxPods: 50}}}`:                                              1,
		`controlPlane: {podTemplate: {spec: {containers: [{name: main, env: [{name: A, value: b}]}]}}}`: 1,

		withThreeReplicas: 0,
		withNodePool:      0,
		`controlPlane: {args: [], resources: {limits: {memory: 2Gi}}}`:           0,
		`controlPlane: {podTemplate: {spec: {priorityClassName: high}}}`:         0,
		`{labels: {team: a}, endpoint: {sans: [api.example.com]}}`:               0,
		`{pki: {generation: 1}, version: v1.34.3}`:                               0,
		`manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: apps}}]`: 0,
	} {
		t.Run(patch, func(t *testing.T) {
			s := runningScenario(t, onUpstream).edit(patch)
			s.settle()
			wantSame(t, "SpecAccepted", true, s.Conditions["SpecAccepted"].True)
			wantSame(t, "the number of trials", trials, len(s.host.Trials))
		})
	}
}

func TestAClusterThatHasNeverServedTakesSettingsWithoutATrial(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `controlPlane: {image: example.com/broken}`)
	s.settle()
	s.edit(`controlPlane: {image: null}`).becomesReady()
	wantSame(t, "the trials", nil, s.host.Trials)
}

func TestAnImageThatCannotBePulledReplacesNoPod(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`controlPlane: ` + withBadImage)
	s.staysUndisturbed()
	s.awaits("SpecAccepted", "Trying")
}

func TestGoingBackToTheSettingsInForceNeedsNoTrial(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withFatalFlag)
	s.failsItsTrial()
	wantSame(t, "the pods that started", nil, s.edit(`controlPlane: null`).settle().started)
	s.isReady()
	wantSame(t, "the number of trials", 1, len(s.host.Trials))
}

func TestALostRecordDoesNotLetUntriedSettingsIn(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withFatalFlag)
	s.host.Delete(s.get(stateKey))
	s.failsItsTrial()
}

func TestSettingsThatChangeDuringHibernationAreTriedOnWaking(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`hibernate: true`, withFatalFlag)
	s.settle()
	wantSame(t, "the trials", nil, s.host.Trials)
	s.edit(`hibernate: false`).failsItsTrial()
	s.edit(withGoodFlag).becomesReady()
}

func TestAVersionWhoseTrialHasNotPassedIsNotRecorded(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	recorded := s.get(stateKey)
	s.edit(`version: 1.35.1`, withFatalFlag).failsItsTrial()
	wantSame(t, "the record", recorded, s.get(stateKey))
	s.edit(`{version: 1.34.3, controlPlane: null}`).becomesReady()
}

func TestDeletingTheJobTriesAgainAndForgetsItsVerdict(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withFatalFlag)
	s.failsItsTrial()
	job := s.trialJob()
	s.host.Down[job.Name()] = true
	s.host.Delete(job)
	s.staysUndisturbed()
	s.awaits("SpecAccepted", "Trying", job.Name())
	delete(s.host.Down, job.Name())
	s.failsItsTrial("Job " + job.Name())
}

func TestAnAnnotationTriesAgain(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withFatalFlag)
	s.failsItsTrial(retryTrial)
	s.Annotations = map[string]string{retryTrial: "1"}
	s.failsItsTrial()
	wantSame(t, "the number of trials", 2, len(s.host.Trials))
	wantSame(t, "the Job that is left", s.host.Trials[1], s.trialJob().Name())
}

func TestTheJobsStatusDecidesIfTheVerdictIsLost(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withFatalFlag)
	s.failsItsTrial()
	s.host.Delete(s.get("report-configmap"))
	s.failsItsTrial("the log of the Job's container sync")
}

func TestATrialThatCannotRunSaysWhyAndCanBeSkipped(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(withGoodFlag)
	s.step()
	s.host.Put(parseObject(t, `{apiVersion: v1, kind: ResourceQuota, metadata: {name: full}, status: {hard: {pods: "2"}, used: {pods: "2"}}}`))
	s.host.Put(s.trialJob().With("metadata.creationTimestamp", s.host.Now.Add(-time.Minute).Format(time.RFC3339)))
	s.step()
	s.awaits("SpecAccepted", "Trying", "ResourceQuota full")

	s.host.Down[s.trialJob().Name()] = true
	hash := regexp.MustCompile(`skip-trial=(\w+)`).FindStringSubmatch(s.Conditions["SpecAccepted"].Message)[1]
	s.Annotations = map[string]string{skipTrial: hash}
	wantIn(t, "the pod", asYAML(t, s.becomesReady().podTemplates()[serversKey]), "--v=2")

	// The annotation stands for those settings only, unless it says always.
	s.edit(withFatalFlag).failsItsTrial()
	wantIn(t, "the pod", asYAML(t, s.withoutTrials().becomesReady().podTemplates()[serversKey]), simhost.StopsProgram)
}

func TestAKubeletConfigIsTriedBeforeItReachesTheNodes(t *testing.T) {
	t.Parallel()
	for _, patch := range []string{
		`controlPlane: {config: {kubelet: {providerID: ` + simhost.StopsProgram + `}}}`,
		`agents: [{name: default, replicas: 2, image: example.com/node, args: [--v=` + simhost.StopsProgram + `]}]`,
	} {
		s := runningScenario(t, onUpstream, withNodePool, `join: {}`)
		bundle := s.get(bundleKey)
		s.edit(patch).failsItsTrial()
		wantSame(t, "the bundle", bundle, s.get(bundleKey))
		if !slices.ContainsFunc(s.trialJob().List("spec.template.spec.containers"), func(c simhost.Object) bool {
			return strings.Contains(c.Text("image"), "node") && c.Get("command.3") == "kubelet"
		}) {
			t.Errorf("no container runs the pool's kubelet:\n%s", s.trialText())
		}
	}
}
