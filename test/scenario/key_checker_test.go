package scenario

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	podKeysKey = "pod-keys-secret"

	// plain stands for the identity provider in a list of encryption keys, which stores Secrets unencrypted.
	plain = "plain"
)

// A replica has the keys that a running API server uses. They follow from its helper's config and
// from its Secrets as they were when the pod started.
type replica struct {
	name string

	servingCA, signingCA, trustedCAs string
	tokenKey, trustedTokenKeys       string
	etcdCAs                          string

	// secretKeys are the encryption keys. The API server decrypts with any of them, and encrypts with the first.
	secretKeys []string
}

func (s *scenario) replicas() []replica {
	var all []replica
	for _, pod := range s.host.Pods(s.Resource(serversKey)) {
		var config protocol.PodConfig
		text := pod.Template.Text("metadata.annotations", "managedcluster.fn.crossplane.io/orders")
		if pod.Secrets == nil || text == "" {
			continue
		}
		s.decode(text, &config)
		keyData, copied := pod.Secrets["keys"].Data(), map[string]string{}
		for _, file := range config.Prepare.Files {
			copied[path.Base(file.From)] = keyData[path.Base(file.From)]
			if copied[path.Base(file.From)] == "" {
				s.t.Fatalf("%s started before its keys had %s", pod.Name, file.From)
			}
		}
		r := replica{
			name: pod.Name, servingCA: keyData["ca.crt"], etcdCAs: pod.Secrets["etcd"].Data()["ca.crt"],
			signingCA: cmp.Or(copied["signing-ca.crt"], keyData["ca.crt"]), trustedCAs: cmp.Or(copied["trusted-ca.crt"], keyData["ca.crt"]),
			tokenKey: keyData["sa.pub"], trustedTokenKeys: cmp.Or(copied["trusted-sa.pub"], keyData["sa.pub"]),
			secretKeys: s.secretKeys(copied["encryption.json"]),
		}
		if signing := copied["signing-sa.key"]; signing != "" && signing == keyData["other-sa.key"] {
			r.tokenKey = keyData["other-sa.pub"]
		}
		all = append(all, r)
	}
	return all
}

// secretKeys lists the keys of an EncryptionConfiguration.
func (s *scenario) secretKeys(config string) []string {
	if config == "" {
		return []string{plain}
	}
	var names []string
	for _, provider := range parseObject(s.t, config).List("resources.0.providers") {
		names = append(names, cmp.Or(provider.Text("secretbox.keys.0.secret"), plain))
	}
	return names
}

// A keyChecker checks that the API servers, the etcd members and the kubeconfig accept each
// other's keys at every moment, and that every API server can decrypt every Secret.
type keyChecker struct {
	// written has the keys with which a Secret in the datastore may have been written.
	written   map[string]bool
	rewritten int32
}

func newKeyChecker() *keyChecker { return &keyChecker{written: map[string]bool{}} }

func (p *keyChecker) check(s *scenario) {
	s.t.Helper()
	replicas := s.replicas()
	p.trackWrites(s, replicas)
	for _, r := range replicas {
		for key := range p.written {
			if !slices.Contains(r.secretKeys, key) {
				s.t.Fatalf("%s cannot read every Secret, at %v", r.name, s.Status["rotation"])
			}
		}
		for _, other := range replicas {
			if !hasBlock(r.trustedCAs, other.signingCA) || !hasBlock(r.trustedCAs, other.servingCA) || !hasBlock(r.trustedTokenKeys, other.tokenKey) {
				s.t.Fatalf("%s refuses what %s signs, at %v", r.name, other.name, s.Status["rotation"])
			}
		}
		if kubeconfig := s.Resource(kubeconfigKey).Data(); len(kubeconfig) > 0 && s.Spec["distribution"] != "k3s" {
			if !hasBlock(kubeconfig["ca.crt"], r.servingCA) || !s.isSignedByOneOf(r.trustedCAs, kubeconfig["tls.crt"]) {
				s.t.Fatalf("the kubeconfig does not work with %s, at %v", r.name, s.Status["rotation"])
			}
		}
	}
	s.etcdAcceptsAll(replicas)
}

// trackWrites simulates the datastore. Each running replica writes Secrets with its first key, and
// a completed migration rewrites them all.
func (p *keyChecker) trackWrites(s *scenario, replicas []replica) {
	for _, text := range s.Resource("report-configmap").Map("data") {
		var report protocol.Report
		s.decode(text.(string), &report)
		if report.Migration == nil || report.Migration.Step == p.rewritten || report.Migration.Error != "" || s.Resource(bundleKey) == nil {
			continue
		}
		if asked := s.guestConfig().Migration; asked != nil && asked.Step == report.Migration.Step && asked.RewriteSecrets {
			p.rewritten = asked.Step
			clear(p.written)
		}
	}
	for _, r := range replicas {
		p.written[r.secretKeys[0]] = true
	}
}

// etcdAcceptsAll requires that etcd and its clients accept each other's certificates. They read their
// CAs only at their start, but may have read their certificate at any time since.
func (s *scenario) etcdAcceptsAll(replicas []replica) {
	s.t.Helper()
	var trusts []string
	certificates := []string{s.Resource("etcd-secret").Data()["tls.crt"], s.Resource("etcd-client-secret").Data()["tls.crt"]}
	for _, pod := range s.host.Pods(s.Resource(etcdKey)) {
		if read := pod.Secrets["tls"].Data(); len(read) > 0 {
			trusts, certificates = append(trusts, read["ca.crt"]), append(certificates, read["tls.crt"])
		}
	}
	if len(trusts) == 0 {
		return
	}
	for _, r := range replicas {
		trusts = append(trusts, r.etcdCAs)
	}
	for _, trusted := range trusts {
		for _, certificate := range certificates {
			if certificate != "" && !s.isSignedByOneOf(trusted, certificate) {
				s.t.Fatalf("etcd and its clients refuse each other, at %v", s.Status["rotation"])
			}
		}
	}
}

func hasBlock(bundle, block string) bool {
	return block != "" && strings.Contains(bundle, strings.TrimSpace(block))
}

// isSignedByOneOf ignores expiry, because the property test moves the clock by years.
func (s *scenario) isSignedByOneOf(bundle, certificate string) bool {
	leaf := parseCertificate(s.t, certificate)
	return slices.ContainsFunc(strings.SplitAfter(bundle, "-----END CERTIFICATE-----"), func(ca string) bool {
		return strings.TrimSpace(ca) != "" && string(parseCertificate(s.t, ca).SubjectKeyId) == string(leaf.AuthorityKeyId)
	})
}

// keySecret returns the Secret that holds the keys in use.
func (s *scenario) keySecret() simhost.Object {
	return s.host.Get("Secret", cmp.Or(s.Status.Text("pki.secretName"), "demo-pki"))
}

func (p *keyChecker) writtenKeys() []string { return slices.Sorted(maps.Keys(p.written)) }
