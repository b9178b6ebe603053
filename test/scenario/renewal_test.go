package scenario

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func parseCertificate(t failer, text string) *x509.Certificate {
	t.Helper()
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		t.Fatalf("%q is not PEM", text)
		return nil
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		t.Fatalf("cannot parse a certificate: %v", err)
	}
	return certificate
}

func loadKubeconfig(t failer, text string) *rest.Config {
	t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(text))
	if err != nil {
		t.Fatalf("cannot load a kubeconfig: %v", err)
	}
	return config
}

// holdsGoodCertificates requires that every leaf is valid now, under the stored CA that its server trusts.
func (s *scenario) holdsGoodCertificates() {
	s.t.Helper()
	keys := s.keySecret().Data()
	clientCA := keys["ca.crt"]
	if s.Spec["distribution"] == "k3s" {
		clientCA = keys["client-ca.crt"]
	}
	s.usesCA(keys["ca.crt"])
	for key, ca := range map[string]string{kubeconfigKey: clientCA, "etcd-secret": keys["etcd-ca.crt"], "etcd-client-secret": keys["etcd-ca.crt"]} {
		if s.Resource(key) == nil {
			continue
		}
		data, roots := s.get(key).Data(), x509.NewCertPool()
		roots.AddCert(parseCertificate(s.t, ca))
		pair, err := tls.X509KeyPair([]byte(data["tls.crt"]), []byte(data["tls.key"]))
		if err == nil {
			_, err = pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, CurrentTime: s.host.Now, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}})
		}
		if err != nil {
			s.t.Errorf("the certificate in %s is of no use: %v", key, err)
		}
	}
}

func TestTheKubeconfigIsAnAdmins(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"k0s", "k3s"} {
		s := runningScenario(t, "distribution: "+distribution)
		s.holdsGoodCertificates()
		data := s.get(kubeconfigKey).Data()
		config, admin := loadKubeconfig(t, data["value"]), parseCertificate(t, data["tls.crt"])
		wantSame(t, "the key kubeconfig", data["value"], data["kubeconfig"])
		wantSame(t, "the parts", []string{data["ca.crt"], data["tls.crt"], data["tls.key"]}, []string{string(config.CAData), string(config.CertData), string(config.KeyData)})
		wantSame(t, "the admin", s.boundAdmins()[0], admin.Subject.String())
		wantSame(t, "the expiry", admin.NotAfter.Format(time.RFC3339), s.Status.Text("certificatesExpireAt"))
	}
}

func TestEtcdsCertificateCoversTheNamesThatAreDialled(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {etcd: {members: 3}}`)
	certificate := parseCertificate(t, s.get("etcd-secret").Data()["tls.crt"])
	for _, name := range []string{
		s.get("etcd-client-service").Name() + ".team-a.svc",
		s.podNames(etcdKey, 2)[0] + "." + s.get(etcdKey).Text("spec.serviceName") + ".team-a.svc",
	} {
		if err := certificate.VerifyHostname(name); err != nil {
			t.Error(err)
		}
	}
}

func TestCertificatesAreRenewedWithAThirdOfTheirLifeLeft(t *testing.T) {
	t.Parallel()
	for distribution, restartsAgents := range map[string]bool{"k0s": false, "k3s": true} {
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, "distribution: "+distribution, withPool)
			keys, made := s.get(keysKey).Data(), s.host.Now

			s.host.Now = made.Add(243 * oneDay)
			wantSame(t, "what is written before it is due", nil, s.settle().written)

			s.host.Now = made.Add(244 * oneDay)
			h, restarted := s.settle(), s.podNames(serversKey, 0)
			if restartsAgents {
				restarted = []string{s.podNames(poolKey, 1)[0], restarted[0], s.podNames(poolKey, 0)[0]}
			}
			wantSame(t, "the pods that started", restarted, h.started)
			wantSame(t, "the keys", keys, s.get(keysKey).Data())
			wantSame(t, "the expiry", s.host.Now.Add(365*oneDay).Format(time.RFC3339), s.Status.Text("certificatesExpireAt"))

			s.host.Now = made.Add(400 * oneDay)
			s.holdsGoodCertificates()
		})
	}
}

func TestReplicasWhoseClocksDifferDoNotUndoARenewal(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	due := s.host.Now.Add(365 * oneDay / 3 * 2)
	s.host.Now = due.Add(time.Minute)
	s.settle()
	s.host.Now = due.Add(-time.Minute)
	wantSame(t, "the written resources", nil, s.settle().written)
}

func TestAClockThatWasAheadPutsOffNoRenewal(t *testing.T) {
	t.Parallel()
	for _, ahead := range []time.Duration{250 * oneDay, 5000 * oneDay} {
		s := runningScenario(t)
		now := s.host.Now
		s.host.Now = now.Add(ahead)
		s.settle()
		s.host.Now = now
		s.settle()
		s.holdsGoodCertificates()

		// The pods issued their own certificates by the true time, so those are due 300 days from now.
		s.host.Now = now.Add(300 * oneDay)
		wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.settle().started)
	}
}

func TestADamagedCertificateIsIssuedAgain(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	theirs := runningScenario(t).get(kubeconfigKey)
	for _, entries := range [][]string{{"tls.key"}, {"tls.crt", "tls.key"}} {
		secret := s.get(kubeconfigKey)
		for _, entry := range entries {
			secret = secret.With("data", secret.Map("data").Patched(map[string]any{entry: theirs.Get("data", entry)}))
		}
		s.host.Put(secret)
		s.staysUndisturbed()
		s.holdsGoodCertificates()
	}
}

// unpackK0sToken reads a token as `k0s worker` does.
func unpackK0sToken(t *testing.T, token string) *rest.Config {
	t.Helper()
	packed, err := base64.StdEncoding.DecodeString(token)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	wantFields(t, parseObject(t, string(text)), `contexts.0.context.user: kubelet-bootstrap`)
	return loadKubeconfig(t, string(text))
}

// guestToken returns the data of the Secret by which the guest knows a bootstrap token, or nil.
func (s *scenario) guestToken(token string) map[string]string {
	s.t.Helper()
	id, secret, _ := strings.Cut(token, ".")
	for _, object := range s.stack("system.yaml") {
		if object.Name() == "bootstrap-token-"+id && object.Data()["token-secret"] == secret {
			wantFields(s.t, object, `{metadata.namespace: kube-system, type: bootstrap.kubernetes.io/token}`)
			return object.Data()
		}
	}
	return nil
}

func TestK0sTokensUnpackToKubeconfigsThatTheGuestAccepts(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withPool, `{endpoint: {address: api.example.com}, join: {nodeLabels: {rack: a}, nodeTaints: ["gpu:NoSchedule"]}}`)
	for key, want := range map[string]struct{ server, expiration string }{
		joinKey:         {"https://api.example.com:6443", s.host.Now.Add(oneDay).Format(time.RFC3339)},
		"agents-secret": {"https://demo-api.team-a.svc:6443", ""},
	} {
		config := unpackK0sToken(t, s.get(key).Data()["token"])
		known := s.guestToken(config.BearerToken)
		wantSame(t, key+"'s server", want.server, config.Host)
		wantSame(t, key+"'s CA", s.get(keysKey).Data()["ca.crt"], string(config.CAData))
		wantSame(t, key+"'s lengths", []int{6, 16}, []int{len(known["token-id"]), len(known["token-secret"])})
		wantSame(t, key+"'s use and expiry", []string{"true", want.expiration}, []string{known["usage-bootstrap-authentication"], known["expiration"]})
	}
	join := s.get(joinKey).Data()
	wantIn(t, "the command", join["command"], join["token"], "k0s install worker", "--labels=rack=a", "--taints=gpu:NoSchedule")
}

func TestK3sTokensPinTheCAAndNeverHoldTheServersToken(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s, withPool, `{join: {}, endpoint: {address: "2001:db8::7"}}`)
	keys, join := s.get(keysKey).Data(), s.get(joinKey).Data()
	pin := fmt.Sprintf("K10%x::", sha256.Sum256([]byte(keys["ca.crt"])))

	wantSame(t, "the agents' token", pin+"node:"+keys["agent-token"], s.get("agents-secret").Data()["token"])
	wantSame(t, "the join token's group", "system:bootstrappers:k3s:default-node-token", s.guestToken(strings.TrimPrefix(join["token"], pin))["auth-extra-groups"])
	wantIn(t, "the command", join["command"], "K3S_TOKEN="+pin, "'K3S_URL=https://[2001:db8::7]:6443'", "INSTALL_K3S_VERSION=v1.34.3+k3s1")
	wantNotIn(t, "the join Secret", fmt.Sprint(join), keys["server-token"], keys["agent-token"])
}

func TestThePublishedTokenAlwaysWorksAndNoPodRestarts(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withPool, `join: {tokenLifetime: 30m}`)
	published := func() string { return unpackK0sToken(t, s.get(joinKey).Data()["token"]).BearerToken }
	expiries := map[string]time.Time{}

	// The clock moves only as far as the function asks to be called again.
	for end := s.host.Now.Add(2 * time.Hour); s.host.Now.Before(end); {
		s.host.Now = s.host.Now.Add(s.step().Response.GetMeta().GetTtl().AsDuration())
		accepted := s.get(bundleKey).Data()["system.yaml"]
		s.staysUndisturbed()

		token := published()
		wantIn(t, "what the guest held before the token was published", accepted, "bootstrap-token-"+token[:6])
		expiries[token], _ = time.Parse(time.RFC3339, s.guestToken(token)["expiration"])
		if left := expiries[token].Sub(s.host.Now); left < 10*time.Minute || left > 30*time.Minute {
			t.Errorf("the published token has %s left", left)
		}
		for token, expiry := range expiries {
			wantSame(t, "whether the guest holds a token", expiry.After(s.host.Now), s.guestToken(token) != nil)
		}
	}
	wantSame(t, "the number of tokens", 7, len(expiries))

	token := published()
	wantSame(t, "the deleted resources", []string{joinKey}, s.edit(`join: {enabled: false}`).settle().deleted)
	wantSame(t, "the revoked token", nil, s.guestToken(token))
}
