package component

import (
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// Keys is what the other components need to know of the cluster's keys.
type Keys struct {
	// Current is nil while the cluster has no keys. Blocker says why no pod may use them yet.
	Current *keys.Keys
	Blocker condition.Blocker

	// Next are the stored keys for a rotation that has yet to begin. NextBlocker says why
	// those keys cannot be stored or used.
	Next        *keys.Keys
	NextBlocker condition.Blocker

	// RotationStep is the step of the rotation that Secrets are made for, or 0.
	RotationStep int32
	Restarts     Restarts

	// ReplacesFirstCA is set from the start of the first rotation of the CAs, and
	// SignsWithLaterCA from the moment that the new CA signs.
	ReplacesFirstCA, SignsWithLaterCA bool

	// Renewals counts how often certificates have been due for renewal. RecordedRenewals is the
	// count that the previous call recorded.
	Renewals, RecordedRenewals int32
}

// Restarts has, for each kind of pod, the last step of a rotation at which it must restart.
type Restarts struct {
	Servers int32 `json:"servers,omitempty"`
	Etcd    int32 `json:"etcd,omitempty"`
	Agents  int32 `json:"agents,omitempty"`
}

// AnnotationRotationStep on a Secret is the step of the rotation that it was made for.
const AnnotationRotationStep = cluster.Prefix + "rotation-step"

// A Secret is derived from the cluster's keys. While the cluster has no keys, Data is nil and
// the stored Secret stays unchanged.
type Secret struct {
	*corev1.Secret

	// Stored is the Secret as the host has it.
	Stored observed.Object

	// Expiry is the earliest expiry of the certificates that were kept from Stored.
	Expiry time.Time
	Err    error

	GuestObjects []manifest.Object
	RenewAt      time.Time
}

// SecretContent is what a component derives from the keys.
type SecretContent struct {
	Data map[string][]byte

	// GuestObjects make the guest accept the Secret's tokens.
	GuestObjects []manifest.Object

	// RenewAt, if set, is when a token in the Secret is next due to change.
	RenewAt time.Time
}

// DeriveSecret builds a Secret from the cluster's keys. derive is given the stored data,
// so that it can keep a certificate that is still good.
func (in Input) DeriveSecret(meta metav1.ObjectMeta, derive func(signer keys.Signer, stored map[string][]byte) SecretContent) Secret {
	secret := Secret{Secret: &corev1.Secret{ObjectMeta: meta}}
	secret.Stored = in.Host.Find(observed.RefOf(secret.Secret))
	if step := in.Keys.RotationStep; step > 0 {
		manifest.Annotate(secret.Secret, AnnotationRotationStep, strconv.Itoa(int(step)))
	}
	if in.Keys.Current == nil {
		return secret
	}
	issuer := &keys.Issuer{Entropy: in.Entropy, Now: in.Now}
	content := derive(keys.Signer{Keys: in.Keys.Current, Issuer: issuer}, secret.Stored.SecretData())
	secret.Data, secret.GuestObjects = content.Data, content.GuestObjects
	secret.Expiry, secret.RenewAt, secret.Err = issuer.Expiry, Earliest(content.RenewAt, issuer.Renewal), issuer.Err
	return secret
}

// PublishedName returns the name of a Secret that exists or is about to, and otherwise "".
func (in Input) PublishedName(secret Secret) string {
	if _, ownership := in.Host.LookUp(observed.RefOf(secret.Secret)); ownership == observed.Ours || (ownership == observed.Absent && secret.Data != nil) {
		return secret.Name
	}
	return ""
}

// Certificate builds a Secret with ca.crt, tls.crt and tls.key. It is renewed in place,
// so pods should mount it and not copy it. authority is keys.EtcdCA or keys.ClientCA.
func (in Input) Certificate(meta metav1.ObjectMeta, authority string, subject keys.Subject) Secret {
	return in.DeriveSecret(meta, func(signer keys.Signer, stored map[string][]byte) SecretContent {
		return SecretContent{Data: signer.Issue(authority, subject, stored)}
	})
}

// A LostKeysError says that the cluster has had keys, and that they are missing or damaged.
// New keys would lock out every client and node, so the call changes nothing.
type LostKeysError struct {
	Secret, Problem string

	// Composed identifies the key Secret that the function composes.
	Composed observed.Ref
}

func (e *LostKeysError) Error() string {
	return fmt.Sprintf("the key Secret %s %s, so nothing was changed and no new keys were made. "+
		"To recover, create it again with the cluster's keys, from the cluster's pod-keys Secret or the folder keys/ of a snapshot, "+
		"or name such a copy in spec.pki.secretName", e.Secret, e.Problem)
}
