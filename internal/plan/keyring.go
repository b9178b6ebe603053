package plan

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
)

// rotationInForce returns the rotation that this call works to.
func rotationInForce(spec resolvedSpec, host *observed.World) record.Rotation {
	recorded, wanted := spec.recorded, spec.cluster.Access.Wanted
	switch {
	case spec.restore.snapshot != nil && spec.restore.active:
		return record.ParseRotation(spec.restore.snapshot.Keys[record.RotationKey])
	case spec.restore.active:
		return record.Rotation{}
	case recorded.Rotation.Step > 0, wanted == cluster.Generations{}, recorded.CAFingerprint != "", record.PodKeys(host).Exists():
		return recorded.Rotation
	}

	// No pod has had keys yet, so the cluster starts with those that are wanted.
	first := record.Rotation{Step: 1, From: record.KeySet{Generations: wanted}, Pods: record.Pods{Encrypts: wanted.Encrypted}}
	if wanted.Encrypted && spec.cluster.UserKeys != "" {
		// Keys that exist already may come with a datastore that has plain Secrets.
		first.From, first.To = record.KeySet{Generations: cluster.Generations{PKI: wanted.PKI}}, first.From
		first.Stage, first.Restarting = v1alpha1.RotationMigrating, true
	}
	return first
}

// addRing widens the cluster's keys to all that the rotation needs.
func (s *keySearch) addRing() error {
	rotation, serving := s.held.record.Rotation, s.held.current
	ring := keys.Ring{Serving: serving}
	for i, set := range rotation.Accepted() {
		found := serving
		if set.Serial != rotation.Serving().Serial {
			var err error
			if found, err = s.otherKeys(set); err != nil {
				return err
			}
		}
		if i == 0 || rotation.ReplacesCAs() {
			ring.Accepted = append(ring.Accepted, found)
		}
		var key keys.EncryptionKey
		if set.Encrypted {
			key = found.EncryptionKey(set.Encryption)
		}
		ring.Encryption = append(ring.Encryption, key)
	}
	s.held.current = ring.Signing()
	if rotation.Stage == v1alpha1.RotationSwitching && !rotation.Restarting {
		// A change in the count of renewals restarts pods, so it waits for the stage's own restart.
		s.held.current.PeriodsOf = serving
	}
	s.held.current.PodFiles = ring.PodFiles()
	s.held.current.PodFiles[record.RotationKey] = []byte(rotation.String())
	return nil
}

// otherKeys finds those that a rotation is bringing in or retiring.
func (s *keySearch) otherKeys(set record.KeySet) (*keys.Keys, error) {
	ref := keysRef(s.cluster, set)
	stored, owner := s.host.Own(ref)
	if parsed := s.parseAs(set, observed.SecretData(stored)); parsed != nil {
		if owner == observed.Us {
			s.compose(set, observed.SecretData(stored), stored.Text("type"))
		}
		return parsed, nil
	}
	parsed := s.copyOf(set)
	if parsed == nil || owner != observed.Nobody {
		return nil, &LostKeysError{Secret: ref.Name, ref: ref, Problem: "is missing or has changed, and the rotation needs it (in a copy, its entries start with other-)"}
	}
	s.compose(set, parsed.Data, "")
	if s.restore.active {
		// Keys on record end the restore, and with it the only other copy of these.
		s.held.record.CAFingerprint, s.held.record.KeysDigest = "", ""
		s.held.wait = condition.Forf(condition.Restoring, "the keys of snapshot %s are being stored", s.restore.snapshot.Name)
	}
	return parsed, nil
}

// copyOf returns a rotation's other keys from the snapshot or the pods' Secret, or nil.
func (s *keySearch) copyOf(set record.KeySet) *keys.Keys {
	if s.restore.active && s.restore.snapshot != nil {
		return s.parseAs(set, keys.OtherIn(s.restore.snapshot.Keys))
	}
	files := observed.SecretData(record.PodKeys(s.host))
	if parsed := s.parseAs(set, keys.OtherIn(files)); parsed != nil || set.Serial == s.held.record.Rotation.Serving().Serial {
		return parsed
	}
	return s.parseAs(set, files) // the pods' Secret is a stage behind
}

func (s *keySearch) parseAs(set record.KeySet, data map[string][]byte) *keys.Keys {
	if parsed, err := s.parse(data); err == nil && parsed.Digest() == set.Digest {
		return parsed
	}
	return nil
}

// prepareNext makes the keys of a rotation that has been asked for. Like the first,
// they go on record only once they have been read back.
func (s *keySearch) prepareNext(issuer *keys.Issuer) error {
	rotation := s.held.record.Rotation
	next := record.KeySet{Serial: rotation.From.Serial + 1}
	ref := keysRef(s.cluster, next)
	stored := s.host.Named(ref.APIVersion, ref.Kind, ref.Name)
	if !stored.Exists() {
		stored = s.host.Composed(ref)
	}
	switch owner := s.host.OwnerOf(stored); {
	case owner == observed.Nobody && !s.host.Incomplete():
		data, err := keys.Generate(issuer.Entropy, issuer.Now, s.cluster.Distribution.SeparateClientCA)
		s.compose(next, data, "")
		return err
	case owner == observed.Us:
		data := observed.SecretData(stored)
		s.compose(next, data, stored.Text("type"))
		var err error
		if s.held.next, err = s.parse(data); err != nil {
			s.held.nextWait = condition.For(condition.WaitingForKeys, fmt.Sprintf("Secret %s cannot be used (%v); delete it to have new keys made", ref.Name, err))
		}
	case owner != observed.Nobody:
		s.held.nextWait = obstruction(ref, owner)
	}
	return nil
}

// keepUnused keeps the key Secrets that are not in use, which deletion protection may
// cover like any other. One that its owner deletes stays deleted.
func (s *keySearch) keepUnused() {
	last := s.held.record.Rotation.Goal().Serial
	for serial := range last + 2 {
		ref := keysRef(s.cluster, record.KeySet{Serial: serial})
		stored := s.host.Composed(ref)
		if !stored.Exists() && serial < last {
			stored = s.host.Find(ref)
		}
		if _, inUse := s.held.secrets[ref.Role]; !inUse && stored.Exists() && serial != s.held.record.Rotation.Serving().Serial {
			s.compose(record.KeySet{Serial: serial}, observed.SecretData(stored), stored.Text("type"))
		}
	}
}
