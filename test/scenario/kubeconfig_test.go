package scenario

import (
	"fmt"
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// admin is who the published kubeconfig signs in as.
func (s *scenario) admin() string {
	return parseCertificate(s.t, s.get(kubeconfigKey).Data()["tls.crt"]).Subject.String()
}

// boundAdmins are the users whom the bundle makes admins.
func (s *scenario) boundAdmins() []string {
	var users []string
	for _, object := range s.stack("system.yaml") {
		if object.Name() == "managed-cluster:admin" && object.Text("roleRef.name") == "cluster-admin" {
			for _, subject := range object.List("subjects") {
				users = append(users, "CN="+subject.Text("name"))
			}
		}
	}
	return users
}

// withIrrevocableKubeconfig stores a kubeconfig whose certificate is in the group system:masters.
func (s *scenario) withIrrevocableKubeconfig() *scenario {
	s.t.Helper()
	data := map[string][]byte{}
	for entry, value := range s.get(keysKey).Data() {
		data[entry] = []byte(value)
	}
	clusterKeys, err := keys.Parse(data, s.Spec["distribution"] == "k3s")
	if err != nil {
		s.t.Fatalf("cannot read the keys: %v", err)
	}
	signer := keys.Signer{Keys: clusterKeys, Issuer: &keys.Issuer{Entropy: keys.SystemEntropy(), Now: s.host.Now}}
	issued := map[string]string{}
	for entry, value := range signer.Issue(keys.ClientCA, keys.Subject{CommonName: "admin", Groups: []string{"system:masters"}}, nil) {
		issued[entry] = string(value)
	}
	s.host.Put(s.get(kubeconfigKey).With("data", simhost.Secret("", issued)["data"]))
	s.settle()
	return s
}

func TestANewKubeconfigIsPublishedOnlyOnceTheGuestAcceptsIt(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		for _, generation := range []int{1, 7} {
			s := runningScenario(t, "distribution: "+distribution)
			old, applied := s.admin(), s.boundAdmins()

			// The bundle reaches the pods some steps after it is stored.
			stacks, age := s.guestConfig().Stacks, 0
			s.host.Report = func(_ string, report *protocol.Report) {
				if age++; age%4 == 0 {
					stacks, applied = s.guestConfig().Stacks, s.boundAdmins()
				}
				for i := range report.Stacks {
					report.Stacks[i].Revision = stacks[i].Revision
				}
			}
			started := len(s.host.Starts)
			s.edit(fmt.Sprintf("kubeconfig: {generation: %d}", generation))
			for range 20 {
				if s.step(); !slices.Contains(applied, s.admin()) {
					t.Fatalf("%s is published, and the guest accepts %v", s.admin(), applied)
				}
				if s.Ready && slices.Contains(applied, old) {
					t.Fatal("the cluster is ready, and the old kubeconfig still works")
				}
				s.host.Tick()
			}
			s.isReady()
			wantSame(t, "the admin", fmt.Sprint("CN=managed-cluster:admin:", generation), s.admin())
			wantSame(t, "the pods that started", nil, s.host.Starts[started:])
		}
	}
}

func TestNothingInTheSpecKeepsARevokedKubeconfigWorking(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `manifests:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: "managed-cluster:admin"}, subjects: [{kind: User, name: "managed-cluster:admin:0"}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: developers}}`)
	applied := asYAML(t, s.stack("manifests.yaml"))
	wantIn(t, "the manifests", applied, "developers")
	wantNotIn(t, "the manifests", applied, "managed-cluster:admin")
	wantIn(t, "the warnings", asYAML(t, s.Status["warnings"]), "ClusterRoleBinding")

	for _, allowsAll := range [][]string{
		{inConfig(`{spec: {api: {extraArgs: {authorization-mode: AlwaysAllow}}}}`)},
		{onK3s, inConfig(`{kube-apiserver-arg: [authorization-mode=AlwaysAllow]}`)},
	} {
		runningScenario(t, allowsAll...).edit(`kubeconfig: {generation: 1}`).isRefused("AlwaysAllow", "spec.kubeconfig.generation")
	}
}

func TestASystemMastersKubeconfigStaysUntilItsGenerationIsRaised(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).withIrrevocableKubeconfig()
	wantFields(t, s.get(kubeconfigKey), `{data.name: null, data.config: null}`)
	wantSame(t, "the bound users", nil, s.boundAdmins())
	s.host.Now = s.host.Now.Add(250 * oneDay)
	wantSame(t, "the admin after a renewal", "CN=admin,O=system:masters", s.becomesReady().admin())

	s.edit(`kubeconfig: {generation: 1}`).step()
	wantSame(t, "the admin before the guest has the binding", "CN=admin,O=system:masters", s.admin())
	s.staysUndisturbed()
	wantSame(t, "the admin", "CN=managed-cluster:admin:1", s.becomesReady().admin())
}

func TestAKubeconfigOfTheFirstReleaseIsReplacedOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "postgres").withIrrevocableKubeconfig()
	wantSame(t, "the admin after the upgrade", "CN=admin,O=system:masters", s.becomesReady().admin())
	wantSame(t, "the admin", "CN=managed-cluster:admin:1", s.edit(`kubeconfig: {generation: 1}`).becomesReady().admin())
}

func TestARestoreKeepsRevokedKubeconfigsRevoked(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, `kubeconfig: {generation: 4}`)
	s := newScenario(t, withRestore).isRestoring().restoreReports(old.podSnapshot()).becomesReady()
	wantSame(t, "the bound users", old.boundAdmins(), s.boundAdmins())
}

func TestTheKubeconfigSecretServesArgoCDAndFlux(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `labels: {team: a, tier: all}`, `
kubeconfig:
  labels: {argocd.argoproj.io/secret-type: cluster, tier: own, app.kubernetes.io/instance: mine}
  annotations: {example.com/copy-to: argocd}`)
	secret := s.get(kubeconfigKey)
	for label, want := range map[string]string{"argocd.argoproj.io/secret-type": "cluster", "team": "a", "tier": "own", "app.kubernetes.io/instance": "demo"} {
		wantSame(t, label, want, secret.Text("metadata.labels", label))
	}
	wantSame(t, "the annotation", "argocd", secret.Text("metadata.annotations", "example.com/copy-to"))
	wantNotIn(t, "another Secret", asYAML(t, s.get(podKeysKey)["metadata"]), "secret-type", "copy-to")

	var argo struct {
		TLSClientConfig struct{ CAData, CertData, KeyData []byte }
	}
	data := secret.Data()
	s.decode(data["config"], &argo)
	flux, tls := loadKubeconfig(t, data["value"]), argo.TLSClientConfig
	wantSame(t, "Argo CD's credentials", [][]byte{flux.CAData, flux.CertData, flux.KeyData}, [][]byte{tls.CAData, tls.CertData, tls.KeyData})
	wantSame(t, "its name and server", []string{"demo.team-a", flux.Host}, []string{data["name"], data["server"]})

	s.edit(`kubeconfig: {labels: {crossplane.io/composite: other}}`).isRefused("spec.kubeconfig.labels")
}
