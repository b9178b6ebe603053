package scenario

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	invalidEdit = `join: {tokenLifetime: 1m}`
	goesOn      = "goes on under its last good spec"
	isFrozen    = "nothing is changed, healed or renewed"
)

// refusing settles a cluster whose spec is refused, and requires that SpecAccepted holds each of the texts.
func (s *scenario) refusing(texts ...string) history {
	s.t.Helper()
	s.mayBeInvalid = true
	h := s.settle()
	s.awaits(specAccepted, "InvalidSpec", texts...)
	return h
}

// heals deletes the control plane's StatefulSet, and requires that the conditions say so and that it comes back as it was.
func (s *scenario) heals() {
	s.t.Helper()
	before := s.get(serversKey)
	s.host.Delete(before)
	s.step()
	s.awaits(controlPlaneReady, "Starting")
	s.settle()
	wantSame(s.t, "the control plane's spec", before.Map("spec"), s.get(serversKey).Map("spec"))
	wantSame(s.t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)
}

func TestAClusterGoesOnUnderItsLastGoodSpec(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ edit, input, names string }{
		"an invalid value":      {edit: invalidEdit, names: "spec.join.tokenLifetime"},
		"an unknown field":      {edit: `{agents: null, hibernat: true}`, names: "spec.hibernat"},
		"more than the limit":   {edit: `controlPlane: {replicas: 5}`, names: "spec.controlPlane.replicas"},
		"a Secret of no keys":   {edit: `pki: {secretName: db}`, names: "Secret db"},
		"a stricter policy":     {input: `policy: {allowAgents: false}`, names: "allowAgents"},
		"a broken Input":        {input: `polcy: {}`, names: "input.polcy"},
		"both at the same time": {edit: invalidEdit, input: `polcy: {}`, names: "input.polcy"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, withPool, withBackup, `join: {}`).input(`policy: {limits: {controlPlaneReplicas: 3}}`).withPrerequisites().becomesReady()
			goodSpec, goodInput, resources := s.Spec, s.host.Input, s.keys("")

			h := s.edit(tc.edit).input(tc.input).refusing(goesOn, tc.names)
			wantSame(t, "what was written, deleted or started", nil, slices.Concat(h.written, h.deleted, h.started))
			wantSame(t, "the events", []string{s.Conditions[specAccepted].Message}, h.warnings)
			wantFields(t, s.Status, fmt.Sprintf(`{activity: SpecRefused, observedGeneration: %d}`, s.Generation()))
			s.heals()

			token, kubeconfig := s.get(joinKey).Data(), s.get(kubeconfigKey).Data()
			s.host.Now = s.host.Now.Add(300 * oneDay)
			s.refusing(goesOn)
			s.holdsGoodCertificates()
			wantSame(t, "whether the token and the kubeconfig are renewed", true,
				s.get(joinKey).Data()["token"] != token["token"] && s.get(kubeconfigKey).Data()["kubeconfig"] != kubeconfig["kubeconfig"])
			wantSame(t, "the resources", resources, s.keys(""))

			s.Spec, s.host.Input, s.mayBeInvalid = goodSpec, goodInput, false
			s.staysUndisturbed()
			s.isReady()
		})
	}
}

func TestAnEditThatMakesTheResponseTooLargeCostsNothing(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit(`agents: [` + times(100, `{name: pool-#, replicas: 1}`) + `]`)
	s.Spec = s.Spec.With("annotations.large", string(bytes.Repeat([]byte("a"), 15<<10)))
	s.isRefused(goesOn, "4096 KiB")
}

func TestAnInvalidSpecDoesNotShutOutThePlatform(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit(invalidEdit).refusing(goesOn)
	s.input(`enforced: {datastore: {backup: {claimName: snapshots}}}`).refusing(goesOn)
	s.get(backupKey)

	// That Input is now part of the last good spec.
	s.input(`{enforced: null, polcy: {}}`).refusing(goesOn)
	s.get(backupKey)
}

func TestAPolicyThatHasEndedAllowsNoMoreEdits(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withPool).input(`policy: {allowAgents: false}`)
	s.edit(`agents: [{name: default, replicas: 9}]`).refusing(goesOn, "allowAgents")
	wantFields(t, s.get(poolKey), `spec.replicas: 2`)

	// The platform can still end what the policy used to allow.
	s.input(`enforced: {agents: []}`).becomesReady()
	wantSame(t, "the pool", nil, s.Resource(poolKey))
}

func TestAForgedInputInTheSecretAllowsNothing(t *testing.T) {
	t.Parallel()
	s := newScenario(t).input(`policy: {allowAgents: false}`).becomesReady()
	text, err := json.Marshal(map[string]any{"spec": s.edit(withPool).Spec, "input": parseObject(t, permissive)})
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(text)
	_ = writer.Close()
	s.host.Put(s.get(acceptedKey).With("data", map[string]any{
		"spec.json.gz": base64.StdEncoding.EncodeToString(packed.Bytes()),
		"follows":      base64.StdEncoding.EncodeToString([]byte(s.Status.Text("acceptedDigest"))),
	}))

	s.refusing(isFrozen, "allowAgents")
	wantSame(t, "the agents' resources", nil, s.keys("agent"))
}

func TestWithoutALastGoodSpecNothingChangesAndNothingSaysReady(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(s *scenario, earlier simhost.Object){
		"deleted": func(s *scenario, _ simhost.Object) { s.host.Delete(s.get(acceptedKey)) },
		"damaged": func(s *scenario, _ simhost.Object) {
			s.host.Put(s.get(acceptedKey).With("data", map[string]any{"spec.json.gz": "YQ=="}))
		},
		"outdated": func(s *scenario, earlier simhost.Object) { s.host.Put(earlier) },
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t)
			earlier := s.get(acceptedKey)
			lose(s.edit(withPool).becomesReady(), earlier)

			h := s.edit(invalidEdit).refusing(isFrozen, "spec.join.tokenLifetime")
			wantSame(t, "what was deleted or started", nil, slices.Concat(h.deleted, h.started))
			s.awaits(controlPlaneReady, "InvalidSpec", "not checked")

			s.edit(`join: null`).becomesReady()
			s.edit(invalidEdit).refusing(goesOn)
		})
	}
}

func TestAnEditWhoseReconcileWasCutShortIsNotUndone(t *testing.T) {
	t.Parallel()
	const withStorage = `agents: [{name: default, storage: {}}]`

	t.Run("before the status", func(t *testing.T) {
		s := runningScenario(t)
		status := s.Status
		s.edit(withStorage).step()
		s.Status = status
		s.edit(invalidEdit).refusing(goesOn)
		s.get(poolKey)
		s.heals()
	})

	t.Run("before the Secret", func(t *testing.T) {
		s := runningScenario(t)
		status, secret := s.Status, s.get(acceptedKey)
		claims := s.edit(withStorage).becomesReady().keys("persistentvolumeclaim")
		s.Status = status
		s.host.Put(secret)
		s.edit(invalidEdit).refusing(goesOn)
		wantSame(t, "the claims", claims, s.keys("persistentvolumeclaim"))
	})
}

func TestLostKeysAreFatalWhateverTheSpec(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(invalidEdit)
	s.host.Delete(s.get(keysKey))
	s.reconcile(simhost.Faults{})
	wantIn(t, "the Fatal result", s.reconcile(simhost.Faults{}).Fatal, "no new keys were made")
}

func TestTheLastGoodSpecsPasswordIsOnlyInSecrets(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `manifests: [{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: default}, stringData: {password: hunter2-spec}}]`).
		input(`defaults: {datastore: {kine: {dataSource: "postgres://kine:hunter2-input@db:5432/demo"}}}`).becomesReady()
	h := s.edit(invalidEdit).refusing(goesOn)
	wantNotIn(t, "the status and the events", fmt.Sprint(s.Status, s.Conditions, h.warnings), "hunter2")
	for key, object := range s.Resources() {
		if object.Kind() != "Secret" {
			wantNotIn(t, key, asYAML(t, object), "hunter2")
		}
	}
}

func TestAMistypedNameOfTheControlPlanesSecretCostsNothing(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ spec, edit string }{
		"the keys":        {onSQLite, `pki: {secretName: typo}`},
		"the data source": {onSecretSQL, `datastore: {kine: {dataSourceSecretRef: {name: typo}}}`},
		"etcd's client":   {onOtherEtcd, `datastore: {etcd: {external: {secretName: typo}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, tc.spec).withPrerequisites().becomesReady()
			s.edit(tc.edit).staysUndisturbed()
			s.awaits(specAccepted, "WaitingForSecret", goesOn, "Secret typo")
			s.heals()

			s.host.Put(simhost.Secret("typo", map[string]map[string]string{
				"the keys": s.get(keysKey).Data(), "the data source": s.host.Get("Secret", "db").Data(), "etcd's client": s.host.Get("Secret", "etcd-tls").Data(),
			}[name]))
			s.becomesReady()
		})
	}
}

func TestAManagedClusterThatAdoptsARunningOneHasItsSettingsTried(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.Orphan()
	adopter := s.another("demo").edit(failsItsTrial)
	wantSame(t, "the pods that started", nil, adopter.settle().started)
	adopter.awaits(specAccepted, "TrialFailed")
}
