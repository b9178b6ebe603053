package identity

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

type section struct {
	// Keyring is a keyring as JSON.
	Keyring string `json:"identity"`

	// Uploaded identifies the documents and the bucket of the last upload that succeeded.
	Uploaded string `json:"identityUploaded"`
}

// A keyring has the keys of a cluster's workload identity. Replicas restart one at a time and verifiers
// cache keys, so a key is accepted and published before it signs, and for a while afterwards.
type keyring struct {
	// Serial counts the Secrets that have been asked for.
	Serial int32 `json:"serial,omitempty"`

	// While Signing is nil, the cluster signs with its own key, for its internal issuer.
	Next    *signer  `json:"next,omitempty"`
	Signing *signer  `json:"signing,omitempty"`
	Retired []signer `json:"retired,omitempty"`

	// Inherited has the issuers of the cluster that this one was restored from.
	Inherited []string `json:"inherited,omitempty"`
}

// A signer is one key, and the issuer that it signs for.
type signer struct {
	purpose

	// Serial names the Secret. Key is empty until that Secret has been observed.
	Serial int32          `json:"serial,omitempty"`
	Key    keys.PublicKey `json:"key,omitempty"`

	// Since is when the next key was published, or when a retired one stopped signing.
	Since time.Time `json:"since,omitzero"`
}

// A purpose is what the spec asks of a key. Any change of it gets a new key.
type purpose struct {
	Issuer        string `json:"issuer"`
	Generation    int32  `json:"generation,omitempty"`
	PKIGeneration int32  `json:"pkiGeneration,omitempty"`
}

func (s *signer) role() string { return roleDocuments + "-key-" + strconv.Itoa(int(s.Serial)) }

// serves reports whether a key is good for a purpose. Lowering a generation asks for nothing.
func (s *signer) serves(wanted purpose) bool {
	return s != nil && s.Issuer == wanted.Issuer && s.Generation >= wanted.Generation && s.PKIGeneration >= wanted.PKIGeneration
}

// readKeyring returns the zero keyring for a damaged record. The cluster then gets a new key.
func readKeyring(record state.Record) keyring {
	var r keyring
	if json.Unmarshal([]byte(state.Read[section](record).Keyring), &r) != nil {
		return keyring{}
	}
	return r
}

func (r keyring) String() string {
	if text := tree.JSON(r); text != "{}" {
		return text
	}
	return ""
}

// add asks for a new key.
func (r *keyring) add(wanted purpose) *signer {
	r.Serial++
	return &signer{purpose: wanted, Serial: r.Serial}
}

// retire stops signing with the present key, whose tokens stay valid.
func (r *keyring) retire(now time.Time) {
	if s := r.Signing; s != nil && s.Key != nil {
		r.Retired = append(r.Retired, signer{purpose: purpose{Issuer: s.Issuer}, Key: s.Key, Since: now})
	}
	r.Signing = nil
}

// others returns the keys that are accepted and do not sign.
func (r keyring) others() []signer {
	if r.Next == nil || r.Next.Key == nil {
		return r.Retired
	}
	return append([]signer{*r.Next}, r.Retired...)
}

// keysOf returns the keys that the verifiers of an issuer must know, in an order that a change of the
// signing key does not affect.
func (r keyring) keysOf(issuer string) []keys.PublicKey {
	all := r.others()
	if r.Signing != nil {
		all = append([]signer{*r.Signing}, all...)
	}
	var found []keys.PublicKey
	for _, s := range all {
		if s.Issuer == issuer && s.Key.RSA() != nil {
			found = append(found, s.Key)
		}
	}
	slices.SortFunc(found, slices.Compare)
	return found
}

// forPods returns what the API servers sign with and accept.
func (r keyring) forPods(c *cluster.Cluster) cluster.Identity {
	var identity cluster.Identity
	if r.Signing != nil {
		identity.Issuer, identity.KeySecret = r.Signing.Issuer, c.ObjectName(r.Signing.role())
	}
	issuers := sets.New[string]()
	for _, s := range r.others() {
		identity.OtherKeys += string(s.Key.PEM())
		issuers.Insert(s.Issuer)
	}
	identity.OtherIssuers = sets.List(issuers.Delete(identity.Issuer))
	return identity
}

// inherit returns the keyring of a restored cluster. No snapshot has the private keys, so a copy cannot
// sign as the original. It accepts the original's tokens, which the pods on its machines still hold.
func inherit(snapshot state.Record) state.Record {
	original := readKeyring(snapshot)
	issuers := sets.New(original.Inherited...)
	for _, s := range []*signer{original.Signing, original.Next} {
		if s != nil {
			issuers.Insert(s.Issuer)
		}
	}
	original.retire(time.Time{})
	return state.Of(section{Keyring: keyring{Retired: original.Retired, Inherited: sets.List(issuers)}.String()})
}
