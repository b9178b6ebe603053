package keys

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
)

// otherPrefix starts the entries in which pods, and so snapshots, have the keys that
// a rotation is bringing in or retiring.
const otherPrefix = "other-"

// A Ring is all the keys of a cluster at one stage of a rotation.
type Ring struct {
	// Serving are those that pods have under the usual names.
	Serving *Keys

	// Accepted has one generation or two. The first signs.
	Accepted []*Keys

	// Encryption has the keys that read Secrets. The first writes them.
	Encryption []EncryptionKey
}

// Signing returns the keys that sign, trusting all that are accepted.
func (r Ring) Signing() *Keys { return r.Accepted[0].Trusting(r.Accepted[1:]...) }

// PodFiles returns the entries of the Secret that pods mount.
func (r Ring) PodFiles() map[string][]byte {
	files, signing := maps.Clone(r.Serving.Data), r.Accepted[0]
	files[SigningCA] = encodePEM("CERTIFICATE", signing.Server.cert.Raw) // the controller manager refuses a chain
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

// OtherIn returns the key Secret of the second generation among PodFiles.
func OtherIn(podFiles map[string][]byte) map[string][]byte {
	data := map[string][]byte{}
	for name, value := range podFiles {
		if entry, isOther := strings.CutPrefix(name, otherPrefix); isOther {
			data[entry] = value
		}
	}
	return data
}

// ClientFingerprints are the SHA-256, in hex, of the CAs by which the guest's extension
// API servers know their clients.
func (k *Keys) ClientFingerprints() []string {
	var sums []string
	for _, name := range []string{ServerCA, FrontProxyCA} {
		sum := sha256.Sum256(firstBlock(k.Data[name+".crt"], "CERTIFICATE"))
		sums = append(sums, hex.EncodeToString(sum[:]))
	}
	return sums
}

// An EncryptionKey encrypts Secrets at rest. The zero one leaves them plain.
type EncryptionKey struct{ name, secret string }

// EncryptionKey derives a key, so that whatever has the key Secret can read the data.
// Stored Secrets depend on this derivation.
func (k *Keys) EncryptionKey(generation int32) EncryptionKey {
	secret := sha256.Sum256([]byte(k.Derive(ServerToken, fmt.Sprintf("encryption/%d", generation))))
	return EncryptionKey{
		name:   fmt.Sprintf("%.8s-%d", k.Derive(ServerToken, "encryption-name"), generation),
		secret: base64.StdEncoding.EncodeToString(secret[:]),
	}
}

// encryptionConfig uses secretbox, since aesgcm would tie each value to its key in etcd,
// whose prefix a restore may change. Plain Secrets can always be read.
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
	if err != nil {
		panic(err) // strings always marshal
	}
	return text
}
