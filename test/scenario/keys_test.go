package scenario

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const withOwnKeys = `pki: {secretName: my-keys}`

// freshKeys returns the data of a key Secret that no cluster has used.
func (s *scenario) freshKeys() map[string]string {
	s.t.Helper()
	generated, err := keys.Generate(keys.SystemEntropy(), s.host.Now, true)
	if err != nil {
		s.t.Fatalf("cannot make keys: %v", err)
	}
	data := map[string]string{}
	for name, value := range generated {
		data[name] = string(value)
	}
	return data
}

func withEntry(data map[string]string, name, value string) map[string]string {
	data = maps.Clone(data)
	data[name] = value
	return data
}

func (s *scenario) usesCA(certificate string) {
	s.t.Helper()
	wantSame(s.t, "the kubeconfig's CA", certificate, s.get(kubeconfigKey).Data()["ca.crt"])
}

func failingOn(key string) simhost.Faults {
	return simhost.Faults{Failing: func(failing string) bool { return failing == key }}
}

func TestKeysGoOnRecordOnlyOnceTheyHaveBeenReadBack(t *testing.T) {
	t.Parallel()
	s := newScenario(t)
	s.step()
	wantFields(t, s.get(keysKey), `{immutable: true, stringData: null}`)
	wantFields(t, s.get(stateKey), `data.caFingerprint: null`)
	s.step()
	wantSame(t, "the length of the fingerprint", 64, len(s.get(stateKey).Text("data.caFingerprint")))
}

func TestCertificatesFromKeysThatWereNeverStoredAreReplaced(t *testing.T) {
	t.Parallel()
	s := newScenario(t)
	for s.Resource(kubeconfigKey) == nil || s.Resource("etcd-secret") == nil {
		s.reconcile(failingOn(keysKey))
		s.host.Tick()
	}
	s.becomesReady().holdsGoodCertificates()
}

// dropsLostKeySecret runs the reconcile in which Crossplane drops a lost key Secret from
// resourceRefs, so that a Secret created by hand can take its place.
func (s *scenario) dropsLostKeySecret() {
	s.t.Helper()
	status, pass := s.Status, s.reconcile(simhost.Faults{})
	if _, desired := pass.Response.GetDesired().GetResources()[keysKey]; desired || pass.Fatal != "" || len(pass.Written)+len(pass.Deleted) > 0 || s.Ready {
		s.t.Fatalf("keys desired: %t; Fatal: %q; written: %v; deleted: %v; ready: %t", desired, pass.Fatal, pass.Written, pass.Deleted, s.Ready)
	}
	wantSame(s.t, "the status", status, s.Status)
	s.awaits(controlPlaneReady, "KeysLost", "To recover")
}

func TestLostOrDamagedKeysChangeNothingUntilTheyArePutBack(t *testing.T) {
	t.Parallel()
	for problem, damage := range map[string]func(keyData, others map[string]string) map[string]string{
		"is missing":       nil,
		"holds another CA": func(_, others map[string]string) map[string]string { return others },
		"has no sa.key":    func(keyData, _ map[string]string) map[string]string { return withEntry(keyData, "sa.key", "") },
		"ca.crt and ca.key are not": func(keyData, others map[string]string) map[string]string {
			return withEntry(keyData, "ca.key", others["ca.key"])
		},
		"entries has changed": func(keyData, others map[string]string) map[string]string {
			return withEntry(keyData, "server-token", others["server-token"])
		},
	} {
		for recovery, spec := range map[string]string{"demo-pki": "", "my-keys": withOwnKeys} {
			t.Run(problem+", and a copy is put in "+recovery, func(t *testing.T) {
				s := runningScenario(t)
				keyData := s.get(keysKey).Data()
				s.host.Delete(s.get(keysKey))
				if s.dropsLostKeySecret(); damage != nil {
					s.host.Put(simhost.Secret("demo-pki", damage(keyData, s.freshKeys())))
				}
				s.isRefused("demo-pki", problem, "To recover")
				wantSame(t, "the reason", "KeysLost", s.Conditions[controlPlaneReady].Reason)

				s.host.Put(simhost.Secret(recovery, keyData))
				s.edit(spec).becomesReady().usesCA(keyData["ca.crt"])
			})
		}
	}
}

func TestKeysThatArePutBackAreRecognisedWithoutTheRecord(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	keyData := s.get(keysKey).Data()
	s.host.Delete(s.get(stateKey))
	s.host.Put(simhost.Secret("demo-pki", keyData))
	s.Orphan()
	s.another("demo").becomesReady().usesCA(keyData["ca.crt"])
}

func TestNoNewKeysAreMadeWhileAnythingShowsThatTheClusterHadSome(t *testing.T) {
	t.Parallel()
	for sign, lost := range map[string][]string{
		"the state":       {serversKey, etcdKey, etcdClaimKey},
		"the status":      {serversKey, etcdKey, etcdClaimKey, stateKey},
		"a control plane": {etcdKey, etcdClaimKey, stateKey},
		"an etcd":         {serversKey, etcdClaimKey, stateKey},
		"a volume":        {serversKey, etcdKey, stateKey},
	} {
		t.Run(sign, func(t *testing.T) {
			s := runningScenario(t)
			for _, key := range append(lost, keysKey) {
				s.host.Delete(s.get(key))
			}
			if sign != "the status" {
				s.Orphan()
				s = s.another("demo")
			} else {
				s.dropsLostKeySecret()
			}
			s.isRefused("demo-pki is missing")
		})
	}
}

// A kubelet stops watching an immutable Secret, so it could give a new cluster's pods the keys of a
// deleted cluster with the same name.
func TestNoPodMountsAnImmutableSecret(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withEverything).withPrerequisites().becomesReady()
	for _, secret := range s.host.All("Secret") {
		for key, template := range s.podTemplates() {
			if secret["immutable"] == true && strings.Contains(fmt.Sprint(template), secret.Name()) {
				t.Errorf("%s mounts %s", key, secret.Name())
			}
		}
	}
	wantSame(t, "the pods' keys", s.get(keysKey).Data(), s.get("pod-keys-secret").Data())
}

func TestAUsersKeysAreUsedAndNeverOwned(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"my-keys", "demo-pki"} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, onPostgres, "pki: {secretName: "+name+"}")
			s.settle()
			s.awaits(controlPlaneReady, "WaitingForSecret", name, "spec.pki.secretName")

			keyData := s.freshKeys()
			s.host.Put(simhost.Secret(name, withEntry(keyData, "agent-token", "short")))
			s.settle()
			s.awaits(controlPlaneReady, "WaitingForSecret", "agent-token")

			s.host.Put(simhost.Secret(name, keyData))
			before := s.host.Get("Secret", name)
			s.becomesReady().usesCA(keyData["ca.crt"])
			wantSame(t, "the pods' CA", keyData["ca.crt"], s.get("pod-keys-secret").Data()["ca.crt"])

			s.CascadeDelete()
			s.another("demo").becomesReady().usesCA(keyData["ca.crt"])
			wantSame(t, "the user's Secret", before, s.host.Get("Secret", name))
		})
	}
}

func TestAUsersCopyUnderOurNameIsNotTakenOver(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	keyData := s.get(keysKey).Data()
	s.host.Put(s.get(keysKey).With("metadata.labels", nil).With("metadata.ownerReferences", nil))

	s.edit(`pki: {secretName: demo-pki}`).staysUndisturbed()
	s.CascadeDelete()
	wantSame(t, "the keys that outlive the cluster", keyData, s.host.Get("Secret", "demo-pki").Data())
}

func TestAUsersKeysMayGoMissingButNotChange(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withOwnKeys, withPool, `join: {}`)
	keyData := simhost.Secret("my-keys", s.freshKeys())
	s.host.Put(keyData)
	s.becomesReady().host.Delete(keyData)
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "WaitingForSecret", "my-keys")

	s.host.Put(simhost.Secret("my-keys", s.freshKeys()))
	s.isRefused("my-keys holds another CA")
	s.edit(`pki: null`).isRefused("demo-pki is missing")

	s.host.Put(keyData)
	s.edit(withOwnKeys).staysUndisturbed()
	s.isReady()
}

func TestOurKeysStayBesideTheUsersCopy(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.host.Put(simhost.Secret("my-keys", s.get(keysKey).Data()))
	wantSame(t, "the deleted resources", nil, s.edit(withOwnKeys).settle().deleted)
	s.edit(`pki: null`).becomesReady()
}

func TestNoClusterCanUseAKeySecretThatDiesWithAnother(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.another("thief").edit(`pki: {secretName: demo-pki}`).isRefused("spec.pki.secretName", "belongs to a ManagedCluster")
	s.edit(`pki: {secretName: demo-pki}`).isRefused("spec.pki.secretName", "belongs to a ManagedCluster")
}

func TestACAThatMayNotSignIsRefused(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withOwnKeys)
	keyData := s.freshKeys()
	s.host.Put(simhost.Secret("my-keys", withEntry(keyData, "ca.crt", alteredCA(t, keyData, func(ca *x509.Certificate) { ca.KeyUsage = x509.KeyUsageDigitalSignature }))))
	s.settle()
	s.awaits(controlPlaneReady, "WaitingForSecret", "ca.crt")
}

func TestACANearItsEndIsReportedAndCausesNoChurn(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withOwnKeys)
	keyData, end := s.freshKeys(), s.host.Now.Add(30*oneDay)
	s.host.Put(simhost.Secret("my-keys", withEntry(keyData, "ca.crt", alteredCA(t, keyData, func(ca *x509.Certificate) { ca.NotAfter = end }))))
	wantIn(t, "the warnings", s.becomesReady().warnings(), "my-keys expires on "+end.Format(time.DateOnly))

	s.host.Now = end.Add(-time.Hour)
	wantSame(t, "the written resources", nil, s.settle().written)
}

func alteredCA(t *testing.T, keyData map[string]string, alter func(*x509.Certificate)) string {
	t.Helper()
	ca := parseCertificate(t, keyData["ca.crt"])
	alter(ca)
	block, _ := pem.Decode([]byte(keyData["ca.key"]))
	key, keyErr := x509.ParseECPrivateKey(block.Bytes)
	der, err := x509.CreateCertificate(rand.Reader, ca, ca, key.Public(), key)
	if err := errors.Join(keyErr, err); err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

func TestWithoutRandomnessNothingIsWritten(t *testing.T) {
	t.Parallel()
	broken := func() (*ecdsa.PrivateKey, error) { return nil, errors.New("no entropy") }
	young, old := newScenario(t), runningScenario(t)
	old.host.Now = old.host.Now.Add(300 * oneDay)
	for _, s := range []*scenario{young, old} {
		s.host.Function.(*function).Entropy.NewKey = broken
		s.isRefused("no entropy")
	}
}

func TestAnOrphanedClusterIsAdoptedWithNoRestart(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		s.becomesReady().Orphan()
		recreated := s.another("demo")
		keyData, kubeconfig := s.get(keysKey).Data(), s.get(kubeconfigKey).Data()

		recreated.staysUndisturbed()
		recreated.isReady()
		wantSame(t, "the resources", s.keys(""), recreated.keys(""))
		// The recreated ManagedCluster has a new UID, which it records as the owner of an outside datastore.
		itsOwn := parseObject(t, `{observedGeneration: null, recorded: {ownerUID: null}}`)
		wantSame(t, "the status", s.Status.Patched(itsOwn), recreated.Status.Patched(itsOwn))
		wantSame(t, "the keys", keyData, recreated.get(keysKey).Data())
		wantSame(t, "the kubeconfig", kubeconfig, recreated.get(kubeconfigKey).Data())

		recreated.CascadeDelete()
		var retained []string
		if datastore := s.Status.Text("recorded.datastore"); datastore == "SQL" || datastore == "ExternalEtcd" {
			retained = []string{keysKey, "pod-keys-secret", stateKey}
		}
		wantSame(t, "what outlives the recreated cluster", retained, s.keys(""))
	})
}

func TestANewClusterWaitsForTheLeftoversOfItsName(t *testing.T) {
	t.Parallel()
	for _, last := range []string{keysKey, etcdClaimKey, stateKey, serversKey} {
		t.Run(last, func(t *testing.T) {
			old := runningScenario(t)
			ca, leftover := old.get(keysKey).Data()["ca.crt"], old.get(last)
			old.CascadeDelete()
			old.host.Put(leftover)

			s := old.another("demo")
			wantSame(t, "the written resources", nil, s.step().Written)
			s.awaits(controlPlaneReady, "WaitingForDeletion", leftover.Name())

			old.CascadeDelete()
			wantNotIn(t, "the new CA", s.becomesReady().get(keysKey).Data()["ca.crt"], ca)
		})
	}
}

func TestAForeignObjectIsNeverTakenOver(t *testing.T) {
	t.Parallel()
	model := runningScenario(t, withPool, `join: {}`)
	for _, key := range model.keys("") {
		t.Run(key, func(t *testing.T) {
			s := newScenario(t, withPool, `join: {}`)
			foreign := model.get(key).With("metadata", map[string]any{"name": model.get(key).Name()})
			s.host.Put(foreign)
			wantSame(t, "the written resources", nil, s.step().Written)
			s.awaits(controlPlaneReady, "NameTaken", foreign.Kind()+" "+foreign.Name())
		})
	}
}

func TestClaimsStayWhenAForeignObjectReplacesTheirStatefulSet(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `agents: [{name: default, storage: {}}]`)
	claims := s.keys("-persistentvolumeclaim")
	for _, key := range []string{etcdKey, poolKey} {
		s.host.Put(s.get(key).With("metadata.ownerReferences", []any{map[string]any{"uid": "another", "controller": true}}))
	}
	wantSame(t, "the deleted resources", nil, slices.Concat(s.step().Deleted, s.step().Deleted))
	wantSame(t, "the claims", claims, s.keys("-persistentvolumeclaim"))
	s.awaits(datastoreReady, "NameTaken")
}

// podsCanMountNoOtherKeys requires that the Secrets which pods mount come from the stored keys, once
// the recorded fingerprint lets pods start. A datastore that started with other keys would keep them for good.
func (s *scenario) podsCanMountNoOtherKeys() {
	s.t.Helper()
	if s.host.Get("ConfigMap", "demo-state").Get("data.caFingerprint") == nil || len(s.keys("pki-1-secret")) > 0 {
		return // No pod can start yet, or the CAs have been rotated, which a keyChecker covers.
	}
	keyData := s.host.Get("Secret", "demo-pki").Data()
	for key, ca := range map[string]string{"pod-keys-secret": keyData["ca.crt"], "etcd-secret": keyData["etcd-ca.crt"], "etcd-client-secret": keyData["etcd-ca.crt"]} {
		if secret := s.Resource(key); secret != nil && secret.Data()["ca.crt"] != ca {
			s.t.Fatalf("pods can start, and %s is from other keys", key)
		}
	}
}

func TestNoPodStartsWithKeysThatWereNeverStored(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"pod-keys-secret", "etcd-secret"} {
		s := newScenario(t)
		s.step()
		s.host.Delete(s.get(keysKey)) // This is the state after a failed apply of the key Secret.
		for range 30 {
			s.reconcile(failingOn(key))
			s.podsCanMountNoOtherKeys()
		}
		s.becomesReady().podsCanMountNoOtherKeys()
	}
}
