package scenario

import (
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestAnUpgradeWaitsUntilItsNodeImageCanBePulled(t *testing.T) {
	t.Parallel()
	const image = "example.com/node:v1.34.4"
	s := runningScenario(t, onUpstream, `agents: [{name: idle, image: example.com/other, replicas: 0}, {name: default, image: example.com/node}]`)
	s.host.Unpublished = []string{image, "example.com/other:v1.34.4"}
	s.edit(`version: 1.34.4`).staysUndisturbed()
	wantSame(t, "AgentsReady", true, s.Conditions["AgentsReady"].True)

	job := s.trialJob()
	var statuses []any
	for _, container := range job.List("spec.template.spec.containers") {
		if container.Text("image") == image {
			statuses = append(statuses, map[string]any(parseObject(t, `state: {waiting: {reason: ImagePullBackOff}}`).With("name", container.Text("name")).With("image", image)))
		}
	}
	s.host.Put(job.With("metadata.creationTimestamp", s.host.Now.Add(-time.Minute).Format(time.RFC3339)))
	s.host.Put(simhost.Object{"apiVersion": "v1", "kind": "Pod"}.With("metadata.name", job.Name()+"-a").
		With("metadata.labels", job.Map("spec.template.metadata.labels")).With("status.containerStatuses", statuses))
	s.step()
	s.awaits("SpecAccepted", "Trying", "cannot pull the image "+image, "spec.agents[1].image")

	s.host.Unpublished = s.host.Unpublished[1:]
	s.becomesReady()
	wantSame(t, "the upgraded agents", 1, s.readyPods(poolKey, "v1.34.4"))
	wantSame(t, "the number of trials", 1, len(s.host.Trials))
}

// The nodes of a pool may have an image that the control plane's nodes cannot pull.
func TestOnlyAnUpgradeTriesAPoolThatHasNoSettings(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, withNodePool).edit(withFatalFlag)
	s.failsItsTrial()
	wantSame(t, "whether the trial has the pool's image", false, strings.Contains(s.trialText(), "example.com/node"))
}
