package scenario

import (
	"fmt"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// onEveryController runs a test on hosts with each kind of StatefulSet controller.
func onEveryController(t *testing.T, test func(t *testing.T, start func(patches ...string) *scenario)) {
	t.Parallel()
	for name, controller := range map[string]simhost.Controller{"1.34": simhost.Ungated, "1.35.0": simhost.Kubernetes135, "1.37": simhost.Kubernetes137} {
		t.Run(name, func(t *testing.T) {
			test(t, func(patches ...string) *scenario {
				host := simhost.New(1)
				host.Controller = controller
				return onHost(t, host, patches...).withoutTrials()
			})
		})
	}
}

func TestACorrectionReplacesTheBrokenPodOnEveryHost(t *testing.T) {
	onEveryController(t, func(_ *testing.T, start func(...string) *scenario) {
		for _, c := range []struct {
			key, spec, edit string
			staysUp         int
		}{
			{serversKey, `{}`, `controlPlane: %s`, 0},
			{etcdKey, `{}`, `datastore: {etcd: %s}`, 0},
			{serversKey, withThreeReplicas, `controlPlane: %s`, 2},
			{etcdKey, withThreeReplicas, `datastore: {etcd: %s}`, 2},
			{poolKey, `agents: [{name: default, replicas: 3}]`, `agents: [{name: default, replicas: 3, podTemplate: {spec: {initContainers: [{name: extra, <<: %s}]}}}]`, 2},
		} {
			for _, readPods := range []string{`readPods: true`, `readPods: false`} {
				s := start(c.spec).input(readPods).becomesReady()
				keepsUp := s.keepsReady(c.key, c.staysUp)
				s.edit(fmt.Sprintf(c.edit, withBadImage)).settle(keepsUp)
				s.edit(fmt.Sprintf(c.edit, `{image: example.com/broken-too}`)).settle(keepsUp)
				wantSame(s.t, "readiness", false, s.Ready)
				s.edit(fmt.Sprintf(c.edit, `{image: example.com/mended}`)).becomesReady(keepsUp)
				wantSame(s.t, "the partition at rest", 0, s.get(c.key).Int("spec.updateStrategy.rollingUpdate.partition"))
				wantSame(s.t, "whether more than one pod may be down", false, s.get(c.key).Int("spec.updateStrategy.rollingUpdate.maxUnavailable") > 1)
			}
		}
	})
}

func TestACorrectionReachesEveryPodOfAPoolThatNeverRan(t *testing.T) {
	onEveryController(t, func(_ *testing.T, start func(...string) *scenario) {
		const pool = `agents: [{name: default, replicas: 3, podTemplate: {spec: {initContainers: [{name: extra, image: example.com/%s}]}}}]`
		s := start(fmt.Sprintf(pool, "broken"))
		s.settle()
		s.edit(fmt.Sprintf(pool, "mended")).settleUntilDiagnosed()
		s.isReady()
	})
}

func TestACorrectionRestartsNoMemberThatTheQuorumNeeds(t *testing.T) {
	onEveryController(t, func(_ *testing.T, start func(...string) *scenario) {
		for _, readPods := range []string{`readPods: true`, `readPods: false`} {
			// The last member takes the first edit, and the first member fails meanwhile.
			s := start(withThreeReplicas).input(readPods).becomesReady().edit(`datastore: {etcd: {image: example.com/first}}`)
			s.step()
			s.host.Tick()
			s.step()
			s.host.Down[s.podNames(etcdKey, 0)[0]] = true
			s.settle()
			wantSame(s.t, "the members that took the first edit", 1, s.readyPods(etcdKey, "first"))

			keepsQuorum := s.keepsReady(etcdKey, 2)
			s.edit(`datastore: {etcd: {image: example.com/second}}`).settle(keepsQuorum)
			s.awaits(datastoreReady, "Updating", "goes on when all are ready")
			clear(s.host.Down)
			s.becomesReady(keepsQuorum)
		}
	})
}

func TestAnOutageDoesNotSpreadATemplateOnWhichAPodIsStuck(t *testing.T) {
	onEveryController(t, func(_ *testing.T, start func(...string) *scenario) {
		for key, edit := range map[string]string{serversKey: `controlPlane: %s`, etcdKey: `datastore: {etcd: %s}`} {
			s := start(withThreeReplicas).becomesReady()
			s.edit(fmt.Sprintf(edit, withBadImage)).settle()
			for _, pod := range s.podNames(key, 0, 1) {
				s.host.Down[pod] = true
			}
			s.settleUntilDiagnosed()
			clear(s.host.Down)
			s.settle()
			wantSame(s.t, "the ready pods of "+key, 2, s.readyPods(key, ""))
		}
	})
}
