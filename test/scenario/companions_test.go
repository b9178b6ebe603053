package scenario

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	companionsReady = "CompanionsReady"

	companionKey       = "companion-cloud-deployment"
	companionSecretKey = "companion-cloud-secret"
	companionUser      = "managed-cluster:companion:cloud"

	companionRules = `guestRules: [
		{apiGroups: [""], resources: [nodes], verbs: [get, update]},
		{namespace: cloud-system, apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}]`
	companionHostRules   = `hostRules: [{apiGroups: [""], resources: [configmaps], resourceNames: ["{name}-cloud"], verbs: [get]}]`
	companionCredentials = `podTemplate: {spec: {containers: [{name: main, envFrom: [{secretRef: {name: cloud}}]}]}}`
)

// withCompanion sets the Input's only companion, with fields in YAML's flow style.
func (s *scenario) withCompanion(fields ...string) *scenario {
	s.t.Helper()
	return s.input(`companions: [{name: cloud, image: "example.com/cloud:v1", ` + strings.Join(fields, ", ") + `}]`)
}

// companionsRights returns the guest's roles and bindings for the companion, by kind.
func (s *scenario) companionsRights() map[string]simhost.Object {
	found := map[string]simhost.Object{}
	for kind, namespace := range map[string]string{"ClusterRole": "", "ClusterRoleBinding": "", "Role": "cloud-system", "RoleBinding": "cloud-system"} {
		wanted := simhost.Object{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind}.With("metadata.name", companionUser).With("metadata.namespace", namespace)
		if object := s.guest().Get(wanted); object != nil {
			found[kind] = object
		}
	}
	return found
}

func TestACompanionStartsOnceItsRightsAreInTheGuest(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		t.Run(distribution, func(t *testing.T) {
			s := newScenario(t, "distribution: "+distribution).withCompanion(companionRules, companionHostRules)
			h := s.settle(func() {
				if s.Resource(companionKey) != nil && (len(s.companionsRights()) != 4 || s.Resource("companion-cloud-rolebinding") == nil) {
					t.Fatal("the companion starts before it has its rights")
				}
			})
			s.isReady()
			wantSame(t, "the pod that started last", s.podNames(companionKey, 0), h.started[len(h.started)-1:])
			wantSame(t, companionsReady, true, s.Conditions[companionsReady].True)

			rights := s.companionsRights()
			wantFields(t, rights["ClusterRole"], `rules: [{apiGroups: [""], resources: [nodes], verbs: [get, update]}]`)
			wantFields(t, rights["Role"], `rules: [{apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}]`)
			wantFields(t, rights["RoleBinding"], `subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: "`+companionUser+`"}]`)
			wantFields(t, s.get("companion-cloud-role"), `rules.0.resourceNames: [demo-cloud]`)

			data := s.get(companionSecretKey).Data()
			wantSame(t, "the user", "CN="+companionUser, parseCertificate(t, data["tls.crt"]).Subject.String())
			wantSame(t, "the issuer", parseCertificate(t, s.get(kubeconfigKey).Data()["tls.crt"]).AuthorityKeyId, parseCertificate(t, data["tls.crt"]).AuthorityKeyId)
			wantSame(t, "the trusted CAs", s.get(kubeconfigKey).Data()["ca.crt"], data["ca.crt"])
			wantSame(t, "what is written at rest", nil, s.staysUndisturbed().written)
		})
	}
}

func TestACompanionsKubeconfigNamesFilesThatAreRenewedInPlace(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `endpoint: {type: LoadBalancer}`).withPrerequisites().withCompanion().becomesReady()
	before, main := s.get(companionSecretKey).Data(), s.get(companionKey).Map(mainContainer)
	config, err := clientcmd.Load([]byte(before[path.Base(main.Text("env.KUBECONFIG.value"))]))
	if err != nil {
		t.Fatal(err)
	}
	mounted, user := main.Text("volumeMounts.guest-kubeconfig.mountPath"), config.AuthInfos[config.Contexts[config.CurrentContext].AuthInfo]
	wantSame(t, "the server", "https://demo-api.team-a.svc:6443", config.Clusters["demo"].Server)
	wantSame(t, "the files", []string{"/etc/managed-cluster/guest/kubeconfig", mounted + "/ca.crt", mounted + "/tls.crt", mounted + "/tls.key"},
		[]string{main.Text("env.KUBECONFIG.value"), config.Clusters["demo"].CertificateAuthority, user.ClientCertificate, user.ClientKey})

	s.host.Now = s.host.Now.Add(244 * oneDay)
	wantNotIn(t, "the pods that started", fmt.Sprint(s.settle().started), "companion")
	if expiry := parseCertificate(t, s.get(companionSecretKey).Data()["tls.crt"]).NotAfter; expiry.Sub(s.host.Now) < 360*oneDay {
		t.Errorf("the certificate expires at %s", expiry)
	}
}

func TestRemovingACompanionRevokesItsRights(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	if _, isSet := s.Conditions[companionsReady]; isSet {
		t.Error("a cluster that never had a companion has the condition")
	}
	s.withCompanion(companionRules, companionHostRules).becomesReady()

	// The tenant's manifests have a binding of the same name, and the companion's pod is down.
	s.edit(`manifests: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: "` + companionUser + `"},
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}, subjects: [{kind: User, name: "` + companionUser + `"}]}]`)
	s.host.Down[s.podNames(companionKey, 0)[0]] = true
	s.settle()
	s.awaits(companionsReady, "Starting", "companion cloud has 0 of 1 pods ready")
	wantFields(t, s.companionsRights()["ClusterRoleBinding"], `roleRef.name: "`+companionUser+`"`)
	wantIn(t, "the warnings", s.warnings(), "ClusterRoleBinding "+companionUser)

	s.input(`companions: null`).becomesReady()
	wantSame(t, "the rights in the guest", nil, s.companionsRights())
	// An older helper would delete a namespace that left the bundle, with whatever the tenant keeps in it.
	wantIn(t, "the system stack", s.get(bundleKey).Data()["system.yaml"], `"kind":"Namespace","metadata":{"name":"cloud-system"}`)
	wantSame(t, "the objects on the host", nil, s.keys("companion"))
	wantSame(t, companionsReady, true, s.Conditions[companionsReady].True)
}

func TestACompanionRestartsOnlyWhenItsOwnSettingsChange(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		change   func(*scenario)
		restarts bool
	}{
		"its image": {func(s *scenario) {
			s.input(`companions: [{name: cloud, image: "example.com/cloud:v2", ` + companionCredentials + `}]`)
		}, true},
		"its podTemplate": {func(s *scenario) { s.withCompanion(`podTemplate: {spec: {priorityClassName: high}}`) }, true},
		"its resources":   {func(s *scenario) { s.withCompanion(companionCredentials, `resources: {limits: {memory: 1Gi}}`) }, true},
		"its first token": {func(s *scenario) { s.withCompanion(companionCredentials, companionHostRules) }, true},
		"its credentials": {func(s *scenario) { s.host.Put(simhost.Secret("cloud", map[string]string{"TOKEN": "new"})) }, true},
		"the API's port":  {func(s *scenario) { s.edit(`endpoint: {apiPort: 443}`) }, true},
		"its guestRules":  {func(s *scenario) { s.withCompanion(companionCredentials, companionRules) }, false},
		"the version":     {func(s *scenario) { s.edit(`version: 1.34.4`) }, false},
		"a queue's label": {func(s *scenario) { s.edit(`labels: {kueue.x-k8s.io/queue-name: never}`) }, false},
		"its place in the list": {func(s *scenario) {
			s.input(`companions: [{name: other, image: other}, {name: cloud, image: "example.com/cloud:v1", ` + companionCredentials + `}]`)
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t).withCompanion(companionCredentials)
			s.host.Put(simhost.Secret("cloud", map[string]string{"TOKEN": "old"}))
			tc.change(s.becomesReady())
			started := s.settle().started
			wantSame(t, "whether it restarted", tc.restarts, slices.Contains(started, s.becomesReady().podNames(companionKey, 0)[0]))
		})
	}
}

func TestANewReleaseRestartsNoCompanion(t *testing.T) {
	t.Parallel()
	s := newScenario(t).withCompanion().becomesReady()
	// This is how another release would have built the pod from the same settings.
	old := s.get(companionKey).With("spec.template.spec.enableServiceLinks", true)
	annotations := old.Map("metadata.annotations").Patched(simhost.Object{"managedcluster.fn.crossplane.io/template-hash": "00000000"})
	s.host.Put(old.With("metadata.annotations", annotations))
	for s.host.Tick() {
	}
	s.staysUndisturbed()
	s.rolloutIsPending(true)
}

func TestACompanionJoinsAClusterOfAnEarlierReleaseWithNoRestart(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "kubernetes").withCompanion(companionRules)
	s.startsEveryPodOf(s.settle(), companionKey)
	s.isReady()
	wantSame(t, "the number of roles and bindings", 4, len(s.companionsRights()))
}

func TestACompanionSleepsWithItsClusterAndWakesAfterTheAPI(t *testing.T) {
	t.Parallel()
	s := newScenario(t).withCompanion(companionRules).becomesReady()
	s.edit(`hibernate: true`).settle()
	wantFields(t, s.get(companionKey), `spec.replicas: 0`)
	s.awaits(companionsReady, "Hibernated")

	s.edit(`hibernate: false`).becomesReady(func() {
		if s.get(companionKey).Int("spec.replicas") > 0 && s.get(serversKey).Int("status.readyReplicas") == 0 {
			t.Fatal("the companion starts before the API server")
		}
	})
	wantFields(t, s.get(companionKey), `spec.replicas: 1`)
}

func TestATenantCannotStopACompanion(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `
labels: {team: a, kueue.x-k8s.io/queue-name: never, example.com/identity: "true", example.com/tier: none}
annotations: {eks.amazonaws.com/role-arn: mine}
controlPlane: {podTemplate: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/os, labelSelector: {}}]}}}}}`)
	s.input(`defaults: {labels: {example.com/tier: gold}}`)
	s.withCompanion(companionHostRules, `podTemplate: {metadata: {labels: {example.com/identity: "true"}}}`).becomesReady()

	for _, key := range s.keys("companion") {
		wantNotIn(t, key, asYAML(t, s.get(key)), "kueue", "role-arn")
		wantIn(t, key, asYAML(t, s.get(key).Map("metadata.labels")), "team: a", "example.com/tier: gold")
	}
	wantSame(t, "the platform's label, which the tenant has too", "true", s.get(companionKey).Text("spec.template.metadata.labels", "example.com/identity"))
	wantIn(t, "the warnings", s.warnings(), "spec.labels.kueue.x-k8s.io/queue-name", "spec.annotations.eks.amazonaws.com/role-arn")
	wantFields(t, s.get(serversKey).Map("spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.0"),
		`labelSelector.matchExpressions: [{key: managedcluster.fn.crossplane.io/role, operator: NotIn, values: [companion-cloud]}]`)
}

func TestATenantsPodCannotUseACompanionsAccount(t *testing.T) {
	t.Parallel()
	s := newScenario(t).withCompanion(companionHostRules).becomesReady()
	account := s.get("companion-cloud-serviceaccount").Name()
	for _, field := range []string{"serviceAccountName", "serviceAccount"} {
		// The namespace is the tenant's, so the pod could as well be of another cluster.
		other := s.another("other").edit(`addons: {cortex: {podTemplate: {spec: {` + field + `: ` + account + `}}}}`)
		other.isRefused("spec.addons.cortex.podTemplate.spec."+field, "companion")
	}
	s.another("a-companion-b").becomesReady()
}

func TestCompanionsReadyNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := newScenario(t).withCompanion(companionCredentials)
	s.settle()
	s.awaits(companionsReady, "WaitingForSecret", "Secret cloud (input.companions[0].podTemplate) does not exist")
	wantSame(t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)

	s.host.Put(simhost.Secret("cloud", map[string]string{"TOKEN": "token"}))
	pod := s.becomesReady().podNames(companionKey, 0)[0]
	s.host.Down[pod] = true
	s.host.Put(parseObject(t, `{apiVersion: v1, kind: Pod, status: {containerStatuses: [{name: main, image: "example.com/cloud:v1", state: {waiting: {reason: ErrImagePull}}}]}}`).
		With("metadata.name", pod).With("metadata.labels", s.get(companionKey).Map("spec.selector.matchLabels")))
	s.settleUntilDiagnosed()
	s.awaits(companionsReady, "ImagePullFailed", "example.com/cloud:v1", "input.companions[0].image")
}

// The companion is taken to read its CAs and its certificate only as it starts.
func TestARotationNeverCutsACompanionOff(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"kubernetes", "k0s"} {
		t.Run(distribution, func(t *testing.T) {
			s := newScenario(t, "distribution: "+distribution, withThreeReplicas).withCompanion(companionRules).becomesReady()
			oldCA, read := s.get(keysKey).Data()["ca.crt"], map[string]string{}
			check := func() {
				if secret := s.host.Pods(s.get(companionKey))[0].Secrets["guest-kubeconfig"]; secret != nil {
					read = secret.Data()
				}
				for _, r := range s.replicas() {
					for _, certificate := range []string{read["tls.crt"], s.get(companionSecretKey).Data()["tls.crt"]} {
						if !hasBlock(read["ca.crt"], r.servingCA) || !s.isSignedByOneOf(r.trustedCAs, certificate) {
							t.Fatalf("the companion cannot use %s, at %v", r.name, s.Status["rotation"])
						}
					}
				}
			}

			// The rotation waits while the host does not let the companion's Deployment change.
			s.edit(rotateCAs)
			for range 100 {
				stored := s.get(companionKey)
				s.step()
				s.host.Put(stored)
				s.host.Tick()
				check()
			}
			wantFields(t, s.Status, `{rotation.stage: Migrating, rotation.waitingFor: every pod of companion cloud to restart}`)

			s.rotates(check)
			wantFields(t, s.becomesReady().Status, `{pki.generation: 1, rotation: null}`)
			wantSame(t, "whether it still trusts the old CA", false, hasBlock(read["ca.crt"], oldCA))
		})
	}
}

func TestABrokenCompanionDoesNotHoldUpARotation(t *testing.T) {
	t.Parallel()
	credentials := simhost.Secret("cloud", map[string]string{"TOKEN": "token"})
	for name, breakIt := range map[string]func(*scenario){
		"its pod is down":    func(s *scenario) { s.host.Down[s.podNames(companionKey, 0)[0]] = true },
		"its Secret is gone": func(s *scenario) { s.host.Delete(credentials) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, onUpstream).withCompanion(companionCredentials)
			s.host.Put(credentials)
			breakIt(s.becomesReady())
			s.edit(rotateCAs).rotates(func() {
				// An old pod would otherwise stay until its replacement is ready.
				if strings.Contains(s.Status.Text("rotation.waitingFor"), "companion") {
					wantFields(t, s.get(companionKey), `spec.strategy.rollingUpdate.maxUnavailable: 100%`)
				}
			})
			wantFields(t, s.Status, `{pki.generation: 1, rotation: null}`)

			clear(s.host.Down)
			s.host.Put(credentials)
			pod := s.host.Pods(s.becomesReady().get(companionKey))[0]
			wantSame(t, "what the pod has read", s.get(companionSecretKey).Data(), pod.Secrets["guest-kubeconfig"].Data())
			wantFields(t, s.get(companionKey), `spec.strategy.rollingUpdate.maxUnavailable: 0`)
		})
	}
}

func TestNoIssuerCanClaimACompanionsUser(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, `authentication: {jwt: [{issuer: {url: "https://id.example.com", audiences: [demo]}, claimMappings: {username: {claim: sub, prefix: ""}}}]}`)
	rule := s.withCompanion().becomesReady().apiServerFile("authentication-config").Text("jwt.0.userValidationRules.0.expression")
	list, _, _ := strings.Cut(strings.TrimPrefix(rule, "!"), ".exists(p, user.username.startsWith(p))")
	var reserved []string
	s.decode(list, &reserved)
	user := parseCertificate(t, s.get(companionSecretKey).Data()["tls.crt"]).Subject.CommonName
	if !slices.ContainsFunc(reserved, func(prefix string) bool { return strings.HasPrefix(user, prefix) }) {
		t.Errorf("%s does not reserve %s", rule, user)
	}
}
