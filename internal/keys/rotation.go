package keys

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
)

// otherPrefix marks the entries of the pods' Secret that hold the generation which a rotation is
// introducing or retiring. Snapshots copy those entries too.
const otherPrefix = "other-"

// A Ring is all the keys of a cluster at one stage of a rotation.
type Ring struct {
	// Serving are the keys that pods have under the usual file names.
	Serving *Keys

	// Accepted has the one or two generations that are trusted. The first of them signs.
	Accepted []*Keys

	// Encryption has the keys that decrypt Secrets. The first of them also encrypts.
	Encryption []EncryptionKey
}

// Signing returns the keys that sign, trusting all that are accepted.
func (r Ring) Signing() *Keys { return r.Accepted[0].Trusting(r.Accepted[1:]...) }

// PodFiles returns the entries of the Secret that pods mount.
func (r Ring) PodFiles() map[string][]byte {
	files, signing := maps.Clone(r.Serving.Data), r.Accepted[0]
	files[SigningCA] = encodePEM("CERTIFICATE", signing.Server.cert.Raw) // The controller manager refuses a chain.
	files[SigningCAKey], files[SigningServiceAccountKey] = signing.Data[ServerCA+".key"], signing.Data[ServiceAccountKey]
	files[EncryptionConfig] = encryptionConfig(r.Encryption)

	bundles := map[string]string{TrustedCAs: ServerCA + ".crt", TrustedFrontProxyCAs: FrontProxyCA + ".crt", TrustedServiceAccountKeys: ServiceAccountPublic}
	for _, accepted := range r.Accepted {
		for bundle, entry := range bundles {
			files[bundle] = slices.Concat(files[bundle], bytes.TrimSpace(accepted.Data[entry]), []byte("\n"))
		}
		if accepted != r.Serving {
			for entry, value := range accepted.Data {
				files[otherPrefix+entry] = value
			}
		}
	}
	return files
}

// OtherIn extracts the second generation from PodFiles, as the data of a key Secret.
func OtherIn(podFiles map[string][]byte) map[string][]byte {
	data := map[string][]byte{}
	for name, value := range podFiles {
		if entry, isOther := strings.CutPrefix(name, otherPrefix); isOther {
			data[entry] = value
		}
	}
	return data
}

// ClientFingerprints are the SHA-256, in hex, of the CAs with which the guest's extension API
// servers authenticate their clients.
func (k *Keys) ClientFingerprints() []string {
	return []string{k.Fingerprint(), fingerprint(certificateDER(k.Data[FrontProxyCA+".crt"]))}
}

// An EncryptionKey encrypts Secrets at rest. The zero EncryptionKey leaves them unencrypted.
type EncryptionKey struct{ name, secret string }

// EncryptionKey derives the key of a generation from the server token, so that the key Secret is
// enough to read the data. Stored Secrets depend on this derivation, so it must never change.
func (k *Keys) EncryptionKey(generation int32) EncryptionKey {
	secret := sha256.Sum256([]byte(k.Derive(ServerToken, fmt.Sprintf("encryption/%d", generation))))
	return EncryptionKey{
		name:   fmt.Sprintf("%.8s-%d", k.Derive(ServerToken, "encryption-name"), generation),
		secret: base64.StdEncoding.EncodeToString(secret[:]),
	}
}

// encryptionConfig uses secretbox, since aesgcm would tie each value to its key in etcd, whose
// prefix a restore may change. It always includes the identity provider, so that unencrypted Secrets
// can be read.
func encryptionConfig(keys []EncryptionKey) []byte {
	if !slices.Contains(keys, EncryptionKey{}) {
		keys = append(slices.Clone(keys), EncryptionKey{})
	}
	var providers []apiserverv1.ProviderConfiguration
	for _, key := range slices.Compact(slices.Clone(keys)) {
		provider := apiserverv1.ProviderConfiguration{Identity: &apiserverv1.IdentityConfiguration{}}
		if key != (EncryptionKey{}) {
			provider = apiserverv1.ProviderConfiguration{Secretbox: &apiserverv1.SecretboxConfiguration{Keys: []apiserverv1.Key{{Name: key.name, Secret: key.secret}}}}
		}
		providers = append(providers, provider)
	}
	text, err := json.Marshal(apiserverv1.EncryptionConfiguration{
		TypeMeta:  metav1.TypeMeta{APIVersion: "apiserver.config.k8s.io/v1", Kind: "EncryptionConfiguration"},
		Resources: []apiserverv1.ResourceConfiguration{{Resources: []string{"secrets"}, Providers: providers}},
	})
	utilruntime.Must(err) // Strings always marshal.
	return text
}
