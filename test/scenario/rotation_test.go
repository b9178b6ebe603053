package scenario

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	encrypted                   = `encryption: {}`
	notEncrypted                = `encryption: {enabled: false}`
	rotateKey                   = `encryption: {generation: 1}`
	rotateCAs                   = `pki: {generation: 1}`
	withThreeReplicasAndMembers = `{controlPlane: {replicas: 3}, datastore: {etcd: {members: 3}}}`
)

// rotates runs a rotation to its end, and returns the stages that the status showed.
// Each check runs after every step of the controllers.
func (s *scenario) rotates(checks ...func()) (stages []string) {
	s.t.Helper()
	for range 150 {
		pass, moved := s.step(), s.host.Tick()
		for _, check := range checks {
			check()
		}
		if stage := s.Status.Text("rotation.stage"); stage != "" {
			stages = append(stages, stage)
		}
		if !moved && !pass.Changed {
			return slices.Compact(stages)
		}
	}
	s.t.Fatalf("the rotation does not end: %v", s.Status["rotation"])
	return nil
}

// watchKeys starts a keyChecker on a running cluster, and returns it with a check to run after every step.
func (s *scenario) watchKeys() (*keyChecker, func()) {
	p := newKeyChecker()
	p.check(s)
	return p, func() { p.check(s) }
}

func TestRotatingTheCAsReplacesEveryKeyWhileTheAPIStaysUp(t *testing.T) {
	t.Parallel()
	for _, shape := range []string{`distribution: kubernetes`, withPool} {
		t.Run(shape, func(t *testing.T) {
			rotateEveryKey(t, runningScenario(t, shape, withThreeReplicasAndMembers, encrypted, `join: {}`))
		})
	}
}

func rotateEveryKey(t *testing.T, s *scenario) {
	p, check := s.watchKeys()
	old, oldKey, token, fingerprint := s.get(keysKey).Data(), p.writtenKeys(), s.get(joinKey).Data()["token"], s.Status.Text("recorded.caFingerprint")

	stages := s.edit(rotateCAs).rotates(check, s.keepsReady(serversKey, 2), s.keepsReady(etcdKey, 2))
	wantSame(t, "the stages", []string{"Trusting", "Switching", "Migrating", "Serving", "Dropping"}, stages)
	s.becomesReady().holdsGoodCertificates()
	wantFields(t, s.Status, `{pki.generation: 1, encryption.generation: 0, rotation: null, recorded.caFingerprint: "`+fingerprint+`"}`)

	// Nothing that a pod or a person is given holds any part of the old keys.
	for key, secret := range s.Resources() {
		for entry, value := range old {
			if key != keysKey && secret.Kind() == "Secret" && slices.ContainsFunc(slices.Collect(maps.Values(secret.Data())), func(entryData string) bool { return hasBlock(entryData, value) }) {
				t.Errorf("%s still holds the old %s", key, entry)
			}
		}
	}
	for _, r := range s.replicas() {
		if hasBlock(r.trustedCAs, old["ca.crt"]) || slices.Contains(r.secretKeys, oldKey[0]) {
			t.Errorf("%s still accepts the old keys", r.name)
		}
	}
	for _, pod := range s.host.Pods(s.Resource(poolKey)) {
		wantSame(t, "what an agent joined with", s.get("agents-secret").Data(), pod.Secrets["join"].Data())
	}
	wantNotIn(t, "the join token", s.get(joinKey).Data()["token"], token)
	wantSame(t, "the number of retired CAs", 2, len(s.guestConfig().RetiredCAs))
	wantSame(t, "what is written at rest", nil, s.staysUndisturbed().written)
}

func TestKubeletsAreVerifiedAgainstEveryTrustedCAIfAtAll(t *testing.T) {
	t.Parallel()
	for shape, verified := range map[string]bool{
		`distribution: k0s`:        true,
		`distribution: kubernetes`: true,
		`{distribution: kubernetes, controlPlane: {config: {kubelet: {serverTLSBootstrap: false}}}}`: false,
	} {
		s := runningScenario(t, shape)
		s.edit(rotateCAs).rotates()
		flags := s.apiServerFlags()
		wantIn(t, "the clients' CAs", strings.Join(flags["client-ca-file"], " "), "trusted-ca.crt")
		if !verified {
			flags["client-ca-file"] = nil
		}
		wantSame(t, "the kubelets' CAs", flags["client-ca-file"], flags["kubelet-certificate-authority"])
	}
}

func TestEncryptionIsTurnedOnRotatedAndTurnedOff(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, "distribution: "+distribution, withThreeReplicas)
			p, check := s.watchKeys()
			etcd, used := s.get(etcdKey)["spec"], map[string]bool{plain: true}
			for _, step := range []struct{ edit, stages, status string }{
				{encrypted, "Trusting Switching Migrating", `encryption.generation: 0`},
				{rotateKey, "Trusting Switching Migrating Dropping", `encryption.generation: 1`},
				{notEncrypted, "Switching Migrating Dropping", `encryption: null`},
			} {
				stages := s.edit(step.edit).rotates(check, s.keepsReady(serversKey, 2), func() {
					if s.Ready && s.Status["rotation"] != nil {
						t.Fatalf("the cluster is ready at %v", s.Status["rotation"])
					}
				})
				wantSame(t, "the stages", step.stages, strings.Join(stages, " "))
				wantFields(t, s.becomesReady().Status, step.status)

				written, on := p.writtenKeys(), s.Status["encryption"] != nil
				if len(written) != 1 || used[written[0]] == on {
					t.Errorf("after %s the datastore has Secrets under %v", step.edit, written)
				}
				used[written[0]] = true
				wantSame(t, "whether the API server has keys", on, s.apiServerFlags()["encryption-provider-config"] != nil)
			}
			wantSame(t, "etcd", etcd, s.get(etcdKey)["spec"])
		})
	}
}

func TestANewClusterStartsWithTheGenerationsThatItAsksFor(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `pki: {generation: 3}`, `encryption: {generation: 2}`)
	p := newKeyChecker()
	wantSame(t, "the stages", nil, s.rotates(func() { p.check(s) }))
	wantFields(t, s.becomesReady().Status, `{pki: {generation: 3, secretName: demo-pki}, encryption.generation: 2}`)
	wantNotIn(t, "the keys that Secrets were written with", strings.Join(p.writtenKeys(), " "), plain)
	wantSame(t, "the pods that started", 2, len(s.host.Starts))
}

func TestWithKeysOfItsOwnANewClusterEncryptsTheSecretsThatItFinds(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onPostgres, withOwnKeys, encrypted)
	s.host.Put(simhost.Secret("my-keys", s.freshKeys()))
	p := newKeyChecker()
	p.written[plain] = true
	wantSame(t, "the stages", []string{"Migrating"}, s.rotates(func() { p.check(s) }))
	wantNotIn(t, "the keys that Secrets were written with", strings.Join(p.writtenKeys(), " "), plain)
}

func TestARotationWaitsForMachinesAndForSecretsThatAreRefused(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, encrypted)
	waitsFor := func(report protocol.MigrationReport, ready bool, text string) {
		t.Helper()
		s.host.Report = func(_ string, whole *protocol.Report) {
			if whole.Migration != nil {
				report.Step = whole.Migration.Step
				whole.Migration = &report
			}
		}
		s.rotates()
		wantFields(t, s.Status, `{rotation.stage: Migrating, pki.generation: 0}`)
		wantIn(t, "what is awaited", s.Status.Text("rotation.waitingFor"), text)
		wantSame(t, "whether the cluster is ready", ready, s.Ready)
	}
	s.edit(rotateCAs)
	waitsFor(protocol.MigrationReport{Error: "1 Secrets cannot be written"}, false, "1 Secrets cannot be written")
	waitsFor(protocol.MigrationReport{NodesLeft: 12, Nodes: []string{"rack-1", "rack-2"}}, true, "rack-1, rack-2 and 10 more")
	wantSame(t, "the CA that nodes must join under", s.get(podKeysKey).Data()["signing-ca.crt"], s.guestConfig().Migration.NodeCA)

	s.host.Report = nil
	s.rotates()
	wantFields(t, s.becomesReady().Status, `pki.generation: 1`)
}

func TestARotationStandsStillWhileAPodIsDownOrTheClusterSleeps(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas)
	s.host.Down[s.podNames(serversKey, 0)[0]] = true
	wantSame(t, "the stages", []string{"Trusting"}, s.edit(rotateCAs).rotates())
	wantIn(t, "what is awaited", s.Status.Text("rotation.waitingFor"), "the control plane to restart")
	clear(s.host.Down)
	wantSame(t, "the stages", []string{"Trusting"}, s.edit(`hibernate: true`).rotates())
	wantIn(t, "what is awaited", s.Status.Text("rotation.waitingFor"), "spec.hibernate")
	s.edit(`hibernate: false`).rotates()
	wantFields(t, s.becomesReady().Status, `pki.generation: 1`)
}

func TestNoPodRestartsForAStageUntilItsSecretsAreStored(t *testing.T) {
	t.Parallel()
	for _, key := range []string{podKeysKey, "etcd-secret", "etcd-client-secret", kubeconfigKey} {
		s := runningScenario(t, withThreeReplicasAndMembers, encrypted)
		_, check := s.watchKeys()
		s.edit(rotateCAs)
		for i := 1; s.Status.Int("pki.generation") == 0; i++ {
			// The Secret's apply fails for as long as a whole stage would take.
			faults := failingOn(key)
			if i%12 == 0 {
				faults = simhost.Faults{}
			}
			if s.reconcile(faults); i > 500 {
				t.Fatalf("the rotation does not end: %v", s.Status["rotation"])
			}
			s.host.Tick()
			check()
		}
	}
}

// podSnapshot is what a snapshot holds: the keys as pods have them, and the record.
func (s *scenario) podSnapshot() map[string]string {
	report := s.snapshot()
	for name, value := range s.get(podKeysKey).Data() {
		report["keys."+name] = value
	}
	return report
}

func TestASnapshotFromAnyMomentOfARotationRestores(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, encrypted)
	p, check := old.watchKeys()
	type moment struct {
		report  map[string]string
		written map[string]bool
	}
	moments := map[string]moment{}
	take := func() {
		// The pods' keys and the record are separate volumes, so a snapshot may catch either one a step ahead.
		report := old.podSnapshot()
		moments[report["keys.rotation"]+report["state.rotation"]] = moment{report, maps.Clone(p.written)}
	}
	take()
	old.edit(rotateCAs, rotateKey).rotates(check, take)
	if len(moments) < 12 {
		t.Fatalf("only %d moments were seen", len(moments))
	}

	for _, m := range moments {
		s := newScenario(t, withRestore, rotateCAs, rotateKey).isRestoring().restoreReports(m.report)
		restored := &keyChecker{written: m.written}
		s.rotates(func() { restored.check(s) })
		s.becomesReady().holdsGoodCertificates()
		wantFields(t, s.Status, `{pki.generation: 1, encryption.generation: 1, rotation: null}`)
		wantSame(t, "the folder of its snapshots", old.Status.Text("recorded.caFingerprint"), s.Status.Text("recorded.caFingerprint"))
		if strings.Contains(m.report["keys.rotation"], `"serial":1`) {
			wantSame(t, "the keys", old.keySecret().Data(), s.keySecret().Data())
		}
	}
}

func TestARestoredClusterStaysEncryptedUntilSomeoneTurnsThatOff(t *testing.T) {
	t.Parallel()
	for _, input := range []string{`{}`, `defaults: {` + notEncrypted + `}`} {
		old := runningScenario(t, rotateKey)
		p, _ := old.watchKeys()
		key := p.writtenKeys()
		s := newScenario(t, withRestore).input(input).isRestoring().restoreReports(old.podSnapshot())
		wantSame(t, "the stages", nil, s.rotates(func() { p.check(s) }))
		wantSame(t, "the keys that Secrets are written with", key, p.writtenKeys())
		wantFields(t, s.becomesReady().Status, `encryption.generation: 1`)
		wantIn(t, "the warnings", s.warnings(), "stay encrypted", "spec.encryption.enabled to false")

		s.edit(notEncrypted).rotates(func() { p.check(s) })
		wantSame(t, "the keys that Secrets are written with", []string{plain}, p.writtenKeys())
		wantNotIn(t, "the warnings", s.becomesReady().warnings(), "stay encrypted")
	}
}

func TestRemovingEncryptionFromTheSpecTurnsItOff(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, encrypted)
	p, check := s.watchKeys()
	s.edit(`encryption: null`).rotates(check)
	wantSame(t, "the keys that Secrets are written with", []string{plain}, p.writtenKeys())
}

func TestARetiredKeyDoesNotReturnWhenEncryptionIsTurnedOnAgain(t *testing.T) {
	t.Parallel()
	for name, meanwhile := range map[string]func(*scenario) *scenario{
		"in the same cluster": func(s *scenario) *scenario { return s },
		"after a restore": func(s *scenario) *scenario {
			return newScenario(s.t, withRestore).isRestoring().restoreReports(s.podSnapshot()).becomesReady()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, encrypted)
			p, check := s.watchKeys()
			retired := p.writtenKeys()[0]
			s.edit(rotateKey).rotates(check)
			s.edit(`encryption: null`).rotates(check)

			s = meanwhile(s)
			s.edit(encrypted).rotates()
			wantFields(t, s.becomesReady().Status, `encryption.generation: 1`)
			for _, r := range s.replicas() {
				if slices.Contains(r.secretKeys, retired) {
					t.Errorf("%s has the retired key", r.name)
				}
			}
		})
	}
}

func TestNoGenerationGoesBackAcrossARestore(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, encrypted)
	old.edit(rotateCAs, rotateKey, `kubeconfig: {generation: 1}`).rotates()
	s := newScenario(t, withRestore, encrypted).isRestoring().restoreReports(old.podSnapshot())
	wantSame(t, "the stages", nil, s.rotates())
	wantFields(t, s.becomesReady().Status, `{pki.generation: 1, encryption.generation: 1}`)
	wantSame(t, "the keys", old.keySecret().Data(), s.keySecret().Data())
	wantSame(t, "the admin", old.admin(), s.admin())
}

func TestRotatingTheCAsOfAnOldClusterRestartsNoMorePods(t *testing.T) {
	t.Parallel()
	restartsAt := func(age time.Duration) []string {
		s := runningScenario(t)
		s.host.Now = s.host.Now.Add(age)
		s.settle()
		before := len(s.host.Starts)
		s.edit(rotateCAs).rotates()
		return s.host.Starts[before:]
	}
	wantSame(t, "the pods that started", restartsAt(oneDay), restartsAt(300*oneDay))
}

func TestRotatedKeysThatAreLostChangeNothingUntilTheyArePutBack(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit(rotateCAs).rotates()
	lost := s.keySecret()
	s.host.Delete(lost)
	s.step()
	s.isRefused(lost.Name(), "is missing")
	s.host.Put(simhost.Secret(lost.Name(), s.get(keysKey).Data()))
	s.isRefused(lost.Name(), "holds other keys")

	s.host.Put(simhost.Secret(lost.Name(), s.get(podKeysKey).Data()))
	s.host.Delete(s.get(keysKey)) // The cluster no longer needs the retired keys.
	s.staysUndisturbed()
	s.becomesReady().usesCA(lost.Data()["ca.crt"])
}

func TestAGenerationDoesNotGoBack(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{pki: {generation: 2}, encryption: {generation: 2}, kubeconfig: {generation: 2}}`)
	kubeconfig := s.get(kubeconfigKey).Data()
	s.edit(`{pki: null, encryption: {generation: 1}, kubeconfig: null}`).staysUndisturbed()
	wantSame(t, "the kubeconfig", kubeconfig, s.get(kubeconfigKey).Data())
	wantIn(t, "the warnings", s.warnings(), "spec.pki.generation has reached 2", "spec.encryption.generation has reached 2", "spec.kubeconfig.generation has reached 2")
}

func TestARotationThatCannotWorkIsRefusedByName(t *testing.T) {
	t.Parallel()
	const ephemeralSQLite = `datastore: {kine: {storage: {ephemeral: true}}}`
	for _, test := range []struct{ shape, edit, refusal string }{
		{onK3s, rotateCAs, "spec.pki.generation: Invalid value: 1: k3s"},
		{withOwnKeys, rotateCAs, "copy them to Secret demo-pki"},
		{`datastore: {etcd: {storage: {ephemeral: true}}}`, rotateCAs, "ephemeral volume"},
		{ephemeralSQLite, encrypted, "spec.encryption: Forbidden"},
		{`{distribution: k3s, controlPlane: {config: {secrets-encryption: true}}}`, encrypted, "k3s already encrypts"},
		{`controlPlane: {config: {spec: {api: {extraArgs: {encryption-provider-config: /var/lib/k0s/mine}}}}}`, encrypted, "would not read what yours have written"},
		{"", `pki: {generation: -1}`, "spec.pki.generation"},
	} {
		s := newScenario(t, test.shape)
		s.host.Put(simhost.Secret("my-keys", s.freshKeys()))
		s.becomesReady().edit(test.edit).isRefused(test.refusal)
	}

	s := runningScenario(t, ephemeralSQLite).input("defaults: {" + encrypted + "}")
	s.staysUndisturbed()
	wantIn(t, "the warnings", s.warnings(), "spec.encryption stays as it was")
}

func TestAClusterOfTheFirstReleaseIsRotatedOnTheCurrentTemplates(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "everything").withIrrevocableKubeconfig()
	s.edit(rotateCAs).rotates()
	s.becomesReady().holdsGoodCertificates()
	wantFields(t, s.Status, `pki.generation: 1`)
	wantSame(t, "the admin", "CN=managed-cluster:admin:0", s.admin())
}
