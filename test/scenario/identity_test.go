package scenario

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	identityPublished = "IdentityPublished"
	documentsKey      = "identity-configmap"
	demoIssuer        = "https://oidc.example.com/team-a/demo"

	withIdentity       = `workloadIdentity: {issuer: "https://oidc.example.com/{namespace}/{name}"}`
	withIdentityBucket = `workloadIdentity: {bucket: {url: "s3://oidc/{namespace}/{name}?region=eu-west-1"}}`
)

func (s *scenario) identitySays(reason string, texts ...string) *scenario {
	s.t.Helper()
	s.becomesReady()
	wantSame(s.t, "the reason of "+identityPublished, reason, s.Conditions[identityPublished].Reason)
	wantIn(s.t, identityPublished, s.Conditions[identityPublished].Message, texts...)
	return s
}

// publishedKeys returns the IDs in the key set.
func (s *scenario) publishedKeys() (ids []string) {
	s.t.Helper()
	var set jose.JSONWebKeySet
	if text := s.Resource(documentsKey).Text("data.jwks"); text != "" {
		s.decode(text, &set)
	}
	for _, key := range set.Keys {
		if !key.IsPublic() || key.Algorithm != "RS256" || key.Use != "sig" {
			s.t.Fatalf("a published key is %+v", key)
		}
		ids = append(ids, key.KeyID)
	}
	return ids
}

// identityOf returns the key that a control-plane pod signs with, or nil, and the others that it accepts.
func (s *scenario) identityOf(template simhost.Object) (signing keys.PublicKey, others string) {
	s.t.Helper()
	if name := template.Text("spec.volumes.identity.secret.secretName"); name != "" {
		if signing = keys.PublicHalf([]byte(s.host.Get("Secret", name).Data()["sa.key"])); signing == nil {
			s.t.Fatalf("a pod needs Secret %s, which has no key", name)
		}
	}
	return signing, template.Text("metadata.annotations", "managedcluster.fn.crossplane.io/identity-keys.pem")
}

// tokensAreGoodEverywhere requires that every replica, and every verifier, knows each key that signs.
func (s *scenario) tokensAreGoodEverywhere() {
	s.t.Helper()
	pods := s.host.Pods(s.get(serversKey))
	for _, signer := range pods {
		key, _ := s.identityOf(signer.Template)
		if key == nil {
			continue
		}
		if s.Spec["workloadIdentity"] != nil && !slices.Contains(s.publishedKeys(), key.ID()) {
			s.t.Fatalf("%s signs with a key that is not published", signer.Name)
		}
		for _, verifier := range pods {
			if own, others := s.identityOf(verifier.Template); !slices.Equal(own, key) && !strings.Contains(others, string(key.PEM())) {
				s.t.Fatalf("%s refuses the tokens of %s", verifier.Name, signer.Name)
			}
		}
	}
}

func TestANewClusterSignsForItsIssuerFromTheStart(t *testing.T) {
	t.Parallel()
	for distribution, want := range map[string]map[string][]string{
		"kubernetes": {"service-account-issuer": {demoIssuer, "https://kubernetes.default.svc.cluster.local"}, "api-audiences": {"https://kubernetes.default.svc.cluster.local"}},
		"k0s":        {"service-account-issuer": {demoIssuer, "https://kubernetes.default.svc"}, "service-account-key-file": {"/etc/managed-cluster/identity/sa.key"}},
		"k3s":        {"service-account-issuer-": {demoIssuer}, "service-account-key-file+": {"/etc/managed-cluster/identity/sa.key"}},
	} {
		s := newScenario(t, "distribution: "+distribution, withIdentity)
		wantSame(t, "how many pods started", 2, len(s.settle().started))
		want["service-account-jwks-uri"] = []string{demoIssuer + "/openid/v1/jwks"}
		for name, values := range want {
			wantSame(t, distribution+"'s "+name, values, s.apiServerFlags()[name])
		}
		s.identitySays("Available").tokensAreGoodEverywhere()
		wantSame(t, "the warnings", nil, s.Status["warnings"])
		wantFields(t, s.Status, `workloadIdentity: {issuer: "`+demoIssuer+`", configMapName: demo-identity, keyID: "`+s.publishedKeys()[0]+`"}`)
		wantFields(t, parseObject(t, s.get(documentsKey).Text("data.openid-configuration")), `{issuer: "`+demoIssuer+`", jwks_uri: "`+demoIssuer+`/openid/v1/jwks",
  response_types_supported: [id_token], subject_types_supported: [public], id_token_signing_alg_values_supported: [RS256]}`)

		published := s.get(documentsKey).Map("data")
		s.edit(`hibernate: true`).settle()
		wantSame(t, "the documents of a sleeping cluster", published, s.get(documentsKey).Map("data"))
		wantSame(t, "whether they count as published", true, s.Conditions[identityPublished].True)
	}
}

func TestAKeyIsAcceptedAndPublishedBeforeItSignsAndForADayAfter(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, withThreeReplicas)
	s.edit(withIdentity).becomesReady(s.tokensAreGoodEverywhere).identitySays("Available")
	for _, rotation := range []string{`workloadIdentity: {generation: 1}`, rotateCAs} {
		first := s.publishedKeys()
		s.edit(rotation).rotates(s.tokensAreGoodEverywhere)
		s.identitySays("Updating", "signs from")
		s.at(s.host.Now.Add(59 * time.Minute)).staysUndisturbed()
		wantSame(t, "the key that signs", first[0], s.Status.Text("workloadIdentity.keyID"))

		s.at(s.host.Now.Add(time.Minute)).becomesReady(s.tokensAreGoodEverywhere).identitySays("Available")
		second := s.Status.Text("workloadIdentity.keyID")
		wantSame(t, "the published keys", slices.Sorted(slices.Values(append(first, second))), slices.Sorted(slices.Values(s.publishedKeys())))
		wantSame(t, "how many private keys are left", 1, len(s.keys("identity-key")))

		s.at(s.host.Now.Add(24 * time.Hour)).staysUndisturbed()
		s.at(s.host.Now.Add(time.Hour)).becomesReady(s.tokensAreGoodEverywhere)
		wantSame(t, "the published keys", []string{second}, s.publishedKeys())
		wantNotIn(t, "the control plane", s.controlPlaneText(), "PUBLIC KEY")
	}
}

func TestTokensOfAnEarlierIssuerKeepWorking(t *testing.T) {
	t.Parallel()
	const own, other = "https://tenant.example.com", "https://other.example.com"
	s := runningScenario(t, onUpstream, withThreeReplicas, `controlPlane: {args: ["--service-account-issuer=`+own+`"]}`, withIdentity)
	s.edit(`workloadIdentity: {issuer: "` + other + `/"}`).identitySays("Available")
	wantSame(t, "the issuers", []string{other, own, demoIssuer}, s.apiServerFlags()["service-account-issuer"])

	s.edit(`workloadIdentity: null`).becomesReady(s.tokensAreGoodEverywhere).identitySays("IdentityOff")
	wantSame(t, "the issuers", []string{own, demoIssuer, other}, s.apiServerFlags()["service-account-issuer"])
	wantSame(t, "the audiences", []string{own}, s.apiServerFlags()["api-audiences"])
	wantSame(t, "what is left", nil, s.keys("identity"))
	wantSame(t, "the issuers", []string{own}, s.at(s.host.Now.Add(25 * time.Hour)).becomesReady().apiServerFlags()["service-account-issuer"])
}

func (s *scenario) uploadSucceeds() *scenario {
	s.t.Helper()
	s.host.Put(s.get(s.keys("identity-upload")[0]).With("status", parseObject(s.t, `conditions: [{type: Complete, status: "True"}]`)))
	return s
}

func TestAKeyThatIsNotInTheBucketDoesNotSign(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withIdentity, withIdentityBucket, `workloadIdentity: {publishAhead: 0s}`).identitySays("Starting", "is uploading")
	upload := s.helperConfig(s.keys("identity-upload")[0]).Upload
	wantSame(t, "the bucket", "s3://oidc/team-a/demo?region=eu-west-1", upload.BucketURL)
	sent, _ := json.Marshal(upload.Documents)
	wantIn(t, "the documents", string(sent), "openid/v1/jwks", ".well-known/openid-configuration", s.publishedKeys()[0])
	first := s.uploadSucceeds().identitySays("Available").Status.Text("workloadIdentity.keyID")
	wantSame(t, "the Jobs", nil, s.keys("-job"))

	s.edit(`workloadIdentity: {generation: 1}`).identitySays("Starting")
	s.at(s.host.Now.Add(30 * oneDay)).staysUndisturbed()
	wantSame(t, "the key that signs", first, s.Status.Text("workloadIdentity.keyID"))
	if s.uploadSucceeds().identitySays("Available").Status.Text("workloadIdentity.keyID") == first {
		t.Error("the first key still signs")
	}
}

func TestARestoredCopyGetsTheOriginalsIssuerOnlyIfItAsks(t *testing.T) {
	t.Parallel()
	original := runningScenario(t, onUpstream, withIdentity)
	key, _ := original.identityOf(original.get(serversKey).Map("spec.template"))
	wantNotIn(t, "the snapshot", asYAML(t, original.snapshot()), "RSA PRIVATE KEY")

	s := newScenario(t, onUpstream, withIdentity, withIdentityBucket, withRestore).isRestoring().restoreReports(original.snapshot())
	s.identitySays("IssuerInUse", demoIssuer, "takeOver")
	wantSame(t, "what the copy has made", nil, s.keys("identity"))
	_, accepted := s.identityOf(s.get(serversKey).Map("spec.template"))
	wantSame(t, "the keys that the copy accepts", string(key.PEM()), accepted)

	s.edit(`workloadIdentity: {takeOver: true, bucket: null}`).identitySays("Available")
	s.edit(`workloadIdentity: {takeOver: null}`).identitySays("Available")
	if ids := s.publishedKeys(); len(ids) != 2 || !slices.Contains(ids, key.ID()) || s.Status.Text("workloadIdentity.keyID") == key.ID() {
		t.Errorf("the copy publishes %v", ids)
	}

	clone := newScenario(t, onUpstream, `workloadIdentity: {issuer: "https://clone.example.com"}`, withRestore).isRestoring().restoreReports(original.snapshot())
	wantNotIn(t, "the clone's keys", strings.Join(clone.identitySays("Available").publishedKeys(), " "), key.ID())
}

func TestALostSigningKeyIsReplaced(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withIdentity)
	lost := s.publishedKeys()[0]
	s.host.Delete(s.get(s.keys("identity-key")[0]))
	s.identitySays("Available").tokensAreGoodEverywhere()
	if ids := s.publishedKeys(); len(ids) != 2 || s.Status.Text("workloadIdentity.keyID") == lost {
		t.Errorf("the cluster publishes %v, and had %s", ids, lost)
	}
}

func TestAnIdentityNeverRestartsAPodThatHasTheOnlyData(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {kine: {storage: {ephemeral: true}}}`, withIdentity)
	for _, patch := range []string{`workloadIdentity: {generation: 1}`, `workloadIdentity: null`} {
		wantSame(t, "the pods that started", nil, s.edit(patch).settle().started)
		s.identitySays("RestartNeeded", "ephemeral")
	}
}

func TestNoClusterCanWriteInAnothersFolder(t *testing.T) {
	t.Parallel()
	const platforms = `workloadIdentity: {issuer: "https://oidc.example.com/{namespace}/{name}", bucket: {url: "gs://oidc/{namespace}/{name}", secretName: oidc}}`
	under := func(input string, patches ...string) *scenario {
		return newScenario(t, patches...).input(`policy: null`).input(input)
	}
	under(`defaults: {`+platforms+`}`, `workloadIdentity: {bucket: {url: "gs://oidc/team-b/prod"}}`).isRefused("spec.workloadIdentity.bucket.secretName", "allowPodIdentity")
	under(`defaults: {`+platforms+`}`, `workloadIdentity: {bucket: {url: "gs://oidc/team-b/prod", secretName: oidc}}`).isRefused("oidc is for the platform's bucket")
	under(`enforced: {`+platforms+`}`, `datastore: {backup: {bucket: {url: "gs://oidc/team-b/prod", secretName: oidc}, unencrypted: true}}`).isRefused("oidc is reserved")
	under(`defaults: {workloadIdentity: {issuer: "https://oidc.example.com/{namespace}-{name}"}}`).isRefused("workloadIdentity.issuer", "separate folders")
	under(`defaults: {workloadIdentity: {bucket: {url: "gs://oidc"}}}`, withIdentity).isRefused("workloadIdentity.bucket.url", "separate folders")
	under(`defaults: {workloadIdentity: {takeOver: true}}`).isRefused("input.defaults.workloadIdentity.takeOver")
}

func TestAnIssuerThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	for _, issuer := range []string{"", "oidc.example.com", "http://oidc.example.com", "https://a.example.com/x?y", "https://a.example.com/{cluster}", "https://a:b@example.com", "https://kubernetes.default.svc"} {
		newScenario(t, `workloadIdentity: {issuer: "`+issuer+`"}`).isRefused("spec.workloadIdentity.issuer")
	}
	newScenario(t, withIdentity, `version: 1.33.4`).isRefused("spec.workloadIdentity", "k0s 1.34 or later")
	newScenario(t, onUpstream, withIdentity, `controlPlane: {args: ["--service-account-issuer=`+demoIssuer+`"]}`).isRefused("repeats an issuer")
}
