package pki

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// addRotationKeys loads the old and the new keys of a rotation, and builds the trust bundles.
func (s *search) addRotationKeys() error {
	r, serving := s.rotation, s.found.Current
	ring := keys.Ring{Serving: serving}
	for i, set := range r.accepted() {
		found := serving
		if set.Serial != s.serving.Serial {
			var err error
			if found, err = s.otherKeys(set); err != nil {
				return err
			}
		}
		if i == 0 || r.replacesCAs() {
			ring.Accepted = append(ring.Accepted, found)
		}
		var key keys.EncryptionKey
		if set.Encrypted {
			key = found.EncryptionKey(set.Encryption)
		}
		ring.Encryption = append(ring.Encryption, key)
	}

	signing := ring.Signing()
	if r.Stage == v1alpha1.RotationSwitching && !r.Restarting {
		// The new keys would change the count of renewals, which restarts pods. So the old keys' count
		// is used until the stage restarts the pods anyway.
		signing.PeriodsOf = serving
	}
	signing.PodFiles = ring.PodFiles()
	signing.PodFiles[rotationKey] = []byte(r.String())
	s.found.Current = signing
	return nil
}

// otherKeys finds a rotation's second key set, which is the one that the API server's certificates do
// not come from.
func (s *search) otherKeys(set keySet) (*keys.Keys, error) {
	ref := s.refTo(set)
	stored, ownership := s.Host.LookUp(ref)
	if parsed := s.parseAs(set, stored.SecretData()); parsed != nil {
		if ownership == observed.Ours {
			s.keep(set, stored)
		}
		return parsed, nil
	}

	parsed := s.copyOf(set)
	if parsed == nil || ownership != observed.Absent {
		return nil, &component.LostKeysError{Secret: ref.Name, Composed: ref, Problem: "is missing or has changed, and the rotation needs it (in a copy, its entries start with other-)"}
	}
	s.compose(set, parsed.Data, "")
	if s.Cluster.Restore.Active {
		// The fingerprint is not recorded yet. That would end the restore and delete its Secret,
		// which has the only copy of these keys until their own Secret is stored.
		s.next.CAFingerprint, s.next.Digest = "", ""
		s.found.Blocker = storingSnapshotKeys(s.Cluster.Restore.Snapshot)
	}
	return parsed, nil
}

// copyOf returns a rotation's keys from the snapshot or from the Secret pod-keys, or nil.
func (s *search) copyOf(set keySet) *keys.Keys {
	if snapshot := s.Cluster.Restore.Snapshot; snapshot != nil {
		return s.parseAs(set, keys.OtherIn(snapshot.Keys))
	}
	files := podKeys(s.Host).SecretData()
	if parsed := s.parseAs(set, keys.OtherIn(files)); parsed != nil || set.Serial == s.serving.Serial {
		return parsed
	}
	return s.parseAs(set, files) // pod-keys is a stage behind, and still has these keys under the usual names.
}

func (s *search) parseAs(set keySet, data map[string][]byte) *keys.Keys {
	if parsed, err := s.parse(data); err == nil && parsed.Digest() == set.Digest {
		return parsed
	}
	return nil
}

// prepareNext generates the keys for a requested rotation. Like a cluster's first keys, they are
// recorded only after their Secret has been observed.
func (s *search) prepareNext() error {
	next := keySet{Serial: s.rotation.From.Serial + 1}
	ref := s.refTo(next)
	stored := s.fetch(ref)
	switch ownership := s.Host.OwnershipOf(stored); {
	case ownership == observed.Absent && !s.Host.Incomplete():
		data, err := keys.Generate(s.Entropy, s.Now, s.Cluster.Distribution.SeparateClientCA)
		s.compose(next, data, "")
		return err
	case ownership == observed.Ours:
		s.keep(next, stored)
		var err error
		if s.found.Next, err = s.parse(stored.SecretData()); err != nil {
			s.found.NextBlocker = condition.Newf(condition.WaitingForKeys, "Secret %s cannot be used (%v); delete it to have new keys made", ref.Name, err)
		}
	default:
		s.found.NextBlocker = ownership.Conflict(ref)
	}
	return nil
}

// keepUnused keeps the key Secrets that are not in use in the desired state, because deletion
// protection may forbid Crossplane to delete them. It does not recreate one that a user has deleted.
func (s *search) keepUnused() {
	last := s.rotation.goal().Serial
	for serial := range last + 2 {
		set := keySet{Serial: serial}
		ref := s.refTo(set)
		stored := s.Host.Composed(ref)
		if !stored.Exists() && serial < last {
			stored = s.Host.Find(ref)
		}
		if _, inUse := s.secrets[ref.Key()]; !inUse && stored.Exists() && serial != s.serving.Serial {
			s.keep(set, stored)
		}
	}
}
