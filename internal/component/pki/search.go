package pki

import (
	"bytes"
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A search looks for the cluster's keys in the composed key Secret, in the user's Secret and in the
// snapshot, in that order.
type search struct {
	component.Input

	v *validate.Validator

	// recorded is the section as it was read, and next as it is to be written.
	recorded, next section
	rotation       rotation

	// serving describes the keys to look for, according to the rotation.
	serving keySet

	found component.Keys

	// secrets are the key Secrets to compose. conflict is set if somebody else's object has the name of
	// the key Secret.
	secrets  map[string]component.Resource
	conflict condition.Blocker
}

func newSearch(in component.Input) *search {
	s := &search{Input: in, v: in.NewValidator(), recorded: state.Read[section](in.Record), secrets: map[string]component.Resource{}}
	s.rotation = effectiveRotation(in)
	s.next, s.serving = s.recorded, s.rotation.serving()
	s.next.Rotation, s.found.Blocker = s.rotation.String(), condition.New(condition.Restoring, in.Cluster.Restore.PendingReason)
	if !in.Cluster.Restore.Active {
		s.next.Digest = cmp.Or(s.serving.Digest, s.recorded.Digest)
	}
	return s
}

func (s *search) run() error {
	defer s.keepUnused()
	if err := s.findServing(); err != nil {
		return err
	}
	if s.found.Current != nil && s.rotation.Step > 0 {
		if err := s.addRotationKeys(); err != nil {
			return err
		}
	}
	if s.rotation.Stage == "" && s.Record.HasKeys() && s.Cluster.Access.Wanted.PKI > s.rotation.From.PKI {
		return s.prepareNext()
	}
	return nil
}

func (s *search) refTo(set keySet) observed.Ref { return s.Host.Ref(&corev1.Secret{}, set.role()) }

func (s *search) lost(secret, problem string) error {
	return &component.LostKeysError{Secret: secret, Problem: problem, Composed: s.refTo(s.serving)}
}

func (s *search) findServing() error {
	c, ref := s.Cluster, s.refTo(s.serving)
	stored, ownership := s.ownSecret()

	// The composed Secret is kept even if the user has one, because it may be the only other copy. If
	// the composed Secret is damaged, the user's is still used.
	if ownership == observed.Ours {
		err := s.accept(ref.Name, stored.SecretData())
		if err != nil && c.UserKeys == "" {
			return err
		}
		if err == nil || s.Host.Controls(stored) {
			s.keep(s.serving, stored)
		}
	}

	switch {
	case c.UserKeys != "":
		return s.fromUser(ownership == observed.Ours)
	case ownership == observed.Ours:
		return nil
	case ownership != observed.Absent:
		s.conflict = ownership.Conflict(ref)
		s.found.Blocker = s.conflict
		return nil
	case c.Restore.Active:
		s.fromSnapshot()
		return nil
	case s.serving.Serial > 0 && s.copyOf(s.serving) != nil:
		// The key Secret is missing, so it is rebuilt from the copy in pod-keys. A user could not be
		// asked to do that, because the entries there have names that start with other-.
		data := s.copyOf(s.serving).Data
		s.compose(s.serving, data, "")
		return s.accept(ref.Name, data)
	case s.serving.Digest != "" || s.hasHadKeys() || s.Record.HasStarted() || datastore.MayHoldData(s.Input):
		return s.lost(ref.Name, "is missing")
	case s.Host.Incomplete():
		// Crossplane discards this response, so keys that were made now would be wasted.
		s.found.Blocker = condition.New(condition.WaitingForKeys, "the keys have yet to be made")
		return nil
	}

	// New keys are recorded only after their Secret has been observed, and no pod can mount them before
	// then.
	data, err := keys.Generate(s.Entropy, s.Now, c.Distribution.SeparateClientCA)
	if err != nil {
		return err
	}
	s.compose(s.serving, data, "")
	s.found.Current, err = s.parse(data)
	return err
}

// fetch reads a key Secret by its name even if it is observed, since only such a read proves that it is absent.
func (s *search) fetch(ref observed.Ref) observed.Object {
	if stored := s.Host.Named(&corev1.Secret{}, ref.Name); stored.Exists() {
		return stored
	}
	return s.Host.Composed(ref)
}

func (s *search) ownSecret() (observed.Object, observed.Ownership) {
	ref := s.refTo(s.serving)
	stored := s.fetch(ref)
	ownership := s.Host.OwnershipOf(stored)
	switch {
	case s.Cluster.UserKeys == ref.Name && !s.Host.Controls(stored) && stored.Labels[cluster.LabelManagedBy] != cluster.ManagedBy:
		return stored, observed.Absent // The user's own Secret happens to have our name.
	case s.Host.Composed(ref).Exists():
		return stored, observed.Ours
	case ownership == observed.Foreign && metav1.GetControllerOf(&stored) == nil && (s.hasHadKeys() || s.podsHaveCAOf(stored)):
		return stored, observed.Ours // Someone put it back without its labels. accept checks it against the record.
	}
	return stored, ownership
}

// hasHadKeys reports whether the cluster ever had keys. The condition KeysCreated counts as evidence
// whatever its status: a Composition without this function's step erases the record and its copy in
// the status, but Crossplane never removes a condition.
func (s *search) hasHadKeys() bool {
	return s.Record.HasKeys() || s.Host.Composite.Conditions.Has(v1alpha1.ConditionKeysCreated)
}

// podsHaveCAOf reports whether a Secret has the same CA as pod-keys. That identifies the cluster's
// keys when the record is stale or lost.
func (s *search) podsHaveCAOf(secret observed.Object) bool {
	ca := secret.SecretData()["ca.crt"]
	return len(ca) > 0 && bytes.Equal(ca, podKeys(s.Host).SecretData()["ca.crt"])
}

func (s *search) parse(data map[string][]byte) (*keys.Keys, error) {
	return keys.Parse(data, s.Cluster.Distribution.SeparateClientCA)
}

// accept uses stored keys as the cluster's keys, unless the record names different ones. During a
// restore they must be the snapshot's keys, because recording them ends the restore.
func (s *search) accept(secret string, data map[string][]byte) error {
	parsed, err := s.parse(data)
	if err != nil {
		return s.lost(secret, fmt.Sprintf("is damaged (%v)", err))
	}
	fingerprint, digest := parsed.Fingerprint(), parsed.Digest()
	if recorded := cmp.Or(s.next.CAFingerprint, fingerprint); recorded != fingerprint && s.serving.Serial == 0 {
		return s.lost(secret, "holds another CA than the cluster's, whose fingerprint is "+recorded)
	}
	if changed := cmp.Or(s.next.Digest, digest) != digest; changed && s.serving.Serial > 0 {
		return s.lost(secret, "holds other keys than the last rotation made")
	} else if changed {
		return s.lost(secret, "has the cluster's CA, but another of its entries has changed")
	}

	if restore := s.Cluster.Restore; restore.Active {
		if restore.Snapshot == nil {
			return nil
		}
		inSnapshot := state.Read[section](restore.Snapshot.Record)
		if cmp.Or(s.serving.Digest, inSnapshot.Digest, digest) != digest {
			remedy := "delete that Secret"
			if secret == s.Cluster.UserKeys {
				remedy = "remove spec.pki.secretName"
			}
			s.found.Blocker = condition.Newf(condition.Restoring, "snapshot %s was taken with other keys than Secret %s holds; %s to use the snapshot's", restore.Snapshot.Name, secret, remedy)
			return nil
		}
		if s.serving.Serial > 0 {
			fingerprint = cmp.Or(inSnapshot.CAFingerprint, fingerprint)
		}
	}
	s.found.Current, s.found.Blocker = parsed, condition.Blocker{}
	s.next.CAFingerprint, s.next.Digest = cmp.Or(s.next.CAFingerprint, fingerprint), digest
	return nil
}

func (s *search) compose(set keySet, data map[string][]byte, secretType corev1.SecretType) {
	secret := &corev1.Secret{ObjectMeta: s.Cluster.Meta(cluster.ComponentControlPlane, set.role()), Immutable: new(true), Type: secretType, Data: data}
	s.secrets[s.refTo(set).Key()] = component.Resource{Object: manifest.EncodeObject(secret), Ready: true}
}

func (s *search) keep(set keySet, stored observed.Object) {
	s.compose(set, stored.SecretData(), observed.As[corev1.Secret](stored).Type)
}

// fromUser reads the Secret that spec.pki.secretName names. ownSecretExists is set if the composed key
// Secret exists too.
func (s *search) fromUser(ownSecretExists bool) error {
	name := s.Cluster.UserKeys
	secret := s.Host.Named(&corev1.Secret{}, name)
	if secret.Labels[cluster.LabelManagedBy] == cluster.ManagedBy && (metav1.GetControllerOf(&secret) != nil || (ownSecretExists && name == s.Cluster.ObjectName(cluster.RoleKeys))) {
		s.v.Invalid(userKeysField, name, "this Secret belongs to a ManagedCluster, and is deleted with it; copy its data to a Secret of your own")
		return nil
	}
	if !secret.Exists() {
		s.found.Current, s.found.Blocker = nil, s.Host.SecretsBlocker(cluster.SecretUse{Name: name, Field: userKeysField})
		return nil
	}
	if s.next.CAFingerprint == "" {
		if _, err := s.parse(secret.SecretData()); err != nil {
			s.found.Blocker = condition.Newf(condition.WaitingForSecret, "Secret %s (%s) cannot be used: %v", name, userKeysField, err)
			return nil
		}
	}
	return s.accept(name, secret.SecretData())
}

func (s *search) fromSnapshot() {
	snapshot := s.Cluster.Restore.Snapshot
	if snapshot == nil {
		return
	}
	parsed, err := s.parse(snapshot.Keys)
	if err != nil {
		s.found.Blocker = condition.Newf(condition.Restoring, "the keys in snapshot %s cannot be used: %v; name another in spec.datastore.restore", snapshot.Name, err)
		return
	}
	s.compose(s.serving, parsed.Data, "")
	s.found.Current, s.found.Blocker = parsed, storingSnapshotKeys(snapshot)
}

func storingSnapshotKeys(snapshot *cluster.Snapshot) condition.Blocker {
	return condition.Newf(condition.Restoring, "the keys of snapshot %s are being stored", snapshot.Name)
}
