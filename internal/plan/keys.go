package plan

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A LostKeysError says that a cluster has had keys, and that these are not they.
// New ones would lock every client and node out, so nothing is done.
type LostKeysError struct{ Secret, Problem string }

func (e *LostKeysError) Error() string {
	return fmt.Sprintf("the key Secret %s %s, so nothing was changed and no new keys were made. "+
		"To recover, create it again with the cluster's keys, from the cluster's pod-keys Secret or the folder keys/ of a snapshot, "+
		"or name such a copy in spec.pki.secretName", e.Secret, e.Problem)
}

// heldKeys is what is known of the cluster's keys.
type heldKeys struct {
	// current is nil while there are none. wait says why no pod may use them yet.
	current *keys.Keys
	wait    condition.Wait

	// secret is <name>-pki, if it is to be composed. obstacle is set if another
	// object has that name.
	secret   *corev1.Secret
	obstacle condition.Wait

	record   record.Keys
	renewAt  time.Time
	warnings []string
}

func keysRef(c *cluster.Cluster) observed.Ref {
	return observed.RefTo(c, "v1", "Secret", cluster.RoleKeys)
}

// loadKeys finds the cluster's keys, or makes them if it never had any.
func loadKeys(spec resolvedSpec, host *observed.World, issuer *keys.Issuer) (heldKeys, error) {
	search := keySearch{resolvedSpec: spec, host: host}
	search.held = heldKeys{record: spec.recorded.Keys, wait: condition.For(condition.Restoring, spec.restore.awaited)}
	err := search.run(issuer)
	held := search.held
	if held.current == nil {
		return held, err
	}

	// A count may be a day early, since replicas' clocks differ. Any more comes from
	// a clock that was wrong, and would put off renewal until the certificates had expired.
	period, start := held.current.Period(issuer.Now, keys.RenewAfter)
	if tomorrow, _ := held.current.Period(issuer.Now.Add(24*time.Hour), keys.RenewAfter); held.record.Renewals != int32(tomorrow) {
		held.record.Renewals = int32(period)
	}
	held.renewAt = start.Add(keys.RenewAfter)
	if expiry := held.current.Expiry(); expiry.Sub(issuer.Now) < keys.LeafLifetime {
		held.warnings = []string{fmt.Sprintf("a CA in Secret %s expires on %s, and a CA is never renewed; move to a new ManagedCluster before then", spec.cluster.KeysSecret(), expiry.UTC().Format(time.DateOnly))}
	}
	return held, err
}

// A keySearch looks in our Secret, the user's and the snapshot, in that order.
type keySearch struct {
	resolvedSpec
	host *observed.World
	held heldKeys
}

func (s *keySearch) run(issuer *keys.Issuer) error {
	c, ref := s.cluster, keysRef(s.cluster)
	stored, owner := s.ownSecret()

	// Ours is kept beside the user's too, as it may be the only other copy. A
	// damaged one does not stand in the way of theirs.
	if owner == observed.Us {
		data := observed.SecretData(stored)
		err := s.accept(ref.Name, data)
		if err != nil && c.UserKeys == "" {
			return err
		}
		if err == nil || s.host.Controls(stored) {
			s.compose(data, stored.Text("type"))
		}
	}

	switch {
	case c.UserKeys != "":
		return s.fromUser(owner == observed.Us)
	case owner == observed.Us:
		return nil
	case owner != observed.Nobody:
		s.held.obstacle = obstruction(ref, owner)
		s.held.wait = s.held.obstacle
		return nil
	case s.restore.active:
		s.fromSnapshot()
		return nil
	case s.recorded.CAFingerprint != "" || s.recorded.StartedVersion != "" || s.recorded.EtcdJoined > 0 || hasOrphanedData(c, s.host):
		return &LostKeysError{ref.Name, "is missing"}
	case s.host.Incomplete():
		s.held.wait = condition.For(condition.WaitingForKeys, "the keys have yet to be made") // they would only be thrown away
		return nil
	}

	// These keys go on record only once they have been read back. No pod can
	// mount them before then.
	data, err := keys.Generate(issuer.Entropy, issuer.Now, c.Distribution.SeparateClientCA)
	if err != nil {
		return err
	}
	s.compose(data, "")
	s.held.current, err = s.parse(data)
	return err
}

// ownSecret fetches <name>-pki by name even when it is observed, since only a read
// by name proves it absent.
func (s *keySearch) ownSecret() (wire.Doc, observed.Owner) {
	ref := keysRef(s.cluster)
	stored := s.host.Named(ref.APIVersion, ref.Kind, ref.Name)
	if !stored.Exists() {
		stored = s.host.Composed(ref)
	}
	owner := s.host.OwnerOf(stored)
	switch {
	case s.cluster.UserKeys == ref.Name && !s.host.Controls(stored) && stored.Text("metadata", "labels", cluster.LabelManagedBy) != cluster.ManagedBy:
		owner = observed.Nobody // the user's own Secret merely has our name
	case s.host.Composed(ref).Exists():
		owner = observed.Us
	case owner == observed.Stranger && !observed.Controller(stored).Exists() && (s.recorded.CAFingerprint != "" || s.podsHaveCAOf(stored)):
		owner = observed.Us // put back without its labels; the record will tell
	}
	return stored, owner
}

// podsHaveCAOf recognises the cluster's keys when the record is stale or lost.
func (s *keySearch) podsHaveCAOf(secret wire.Doc) bool {
	ca := secret.Text("data", "ca.crt")
	return ca != "" && ca == s.host.Find(observed.RefTo(s.cluster, "v1", "Secret", cluster.RolePodKeys)).Text("data", "ca.crt")
}

func (s *keySearch) parse(data map[string][]byte) (*keys.Keys, error) {
	return keys.Parse(data, s.cluster.Distribution.SeparateClientCA)
}

// accept takes stored keys as the cluster's, if the record knows of no others.
// During a restore they must be the snapshot's: keys on record end the restore.
func (s *keySearch) accept(secret string, data map[string][]byte) error {
	parsed, err := s.parse(data)
	if err != nil {
		return &LostKeysError{secret, fmt.Sprintf("is damaged (%v)", err)}
	}
	fingerprint, digest := parsed.Fingerprint(), parsed.Digest()
	if recorded := cmp.Or(s.held.record.CAFingerprint, fingerprint); recorded != fingerprint {
		return &LostKeysError{secret, "holds another CA than the cluster's, whose fingerprint is " + recorded}
	}
	if cmp.Or(s.held.record.KeysDigest, digest) != digest {
		return &LostKeysError{secret, "has the cluster's CA, but another of its entries has changed"}
	}
	switch unpacked := s.restore.snapshot; {
	case s.restore.active && unpacked == nil:
	case s.restore.active && cmp.Or(unpacked.State.KeysDigest, digest) != digest:
		remedy := "delete that Secret"
		if secret == s.cluster.UserKeys {
			remedy = "remove spec.pki.secretName"
		}
		s.held.wait = condition.Forf(condition.Restoring, "snapshot %s was taken with other keys than Secret %s holds; %s to use the snapshot's", unpacked.Name, secret, remedy)
	default:
		s.held.current, s.held.wait = parsed, condition.Wait{}
		s.held.record.CAFingerprint, s.held.record.KeysDigest = fingerprint, digest
	}
	return nil
}

func (s *keySearch) compose(data map[string][]byte, secretType string) {
	s.held.secret = &corev1.Secret{
		ObjectMeta: s.cluster.Meta(cluster.ComponentControlPlane, cluster.RoleKeys),
		Immutable:  new(true),
		Type:       corev1.SecretType(secretType),
		Data:       data,
	}
}

func (s *keySearch) fromUser(haveOurs bool) error {
	name, path := s.cluster.UserKeys, cluster.Spec.Child("pki", "secretName")
	secret := s.host.Named("v1", "Secret", name)
	if !s.check.UserKeys(s.cluster, secret, haveOurs) {
		return nil
	}

	data := observed.SecretData(secret)
	if data == nil {
		s.held.current, s.held.wait = nil, condition.Forf(condition.WaitingForSecret, "Secret %s (%s) does not exist; create it in this namespace", name, path)
		return nil
	}
	if s.held.record.CAFingerprint == "" {
		if _, err := s.parse(data); err != nil {
			s.held.wait = condition.Forf(condition.WaitingForSecret, "Secret %s (%s) cannot be used: %v", name, path, err)
			return nil
		}
	}
	return s.accept(name, data)
}

func (s *keySearch) fromSnapshot() {
	unpacked := s.restore.snapshot
	if unpacked == nil {
		return
	}
	parsed, err := s.parse(unpacked.Keys)
	if err != nil {
		s.held.wait = condition.Forf(condition.Restoring, "the keys in snapshot %s cannot be used: %v; name another in spec.datastore.restore", unpacked.Name, err)
		return
	}
	s.compose(parsed.Data, "")
	s.held.current, s.held.wait = parsed, condition.Forf(condition.Restoring, "the keys of snapshot %s are being stored", unpacked.Name)
}
