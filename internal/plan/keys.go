package plan

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A LostKeysError says that a cluster has had keys, and that these are not they.
// New ones would lock every client and node out, so nothing is done.
type LostKeysError struct {
	Secret, Problem string

	// ref is the key Secret that we compose.
	ref observed.Ref
}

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

	// next are the stored keys of a rotation that has yet to begin. nextWait says
	// what is in their way.
	next     *keys.Keys
	nextWait condition.Wait

	// secrets are the key Secrets to compose, by role. obstacle is set if another
	// object has the name of the one that is needed.
	secrets  map[string]*corev1.Secret
	obstacle condition.Wait

	record   record.Keys
	renewAt  time.Time
	warnings []string
}

func keysRef(c *cluster.Cluster, set record.KeySet) observed.Ref {
	return observed.RefTo(c, "v1", "Secret", set.Role())
}

// loadKeys finds the cluster's keys, or makes them if it never had any.
func loadKeys(spec resolvedSpec, host *observed.World, issuer *keys.Issuer) (heldKeys, error) {
	rotation := rotationInForce(spec, host)
	search := keySearch{resolvedSpec: spec, host: host, serving: rotation.Serving()}
	search.held = heldKeys{record: spec.recorded.Keys, wait: condition.For(condition.Restoring, spec.restore.awaited), secrets: map[string]*corev1.Secret{}}
	search.held.record.Rotation = rotation
	if !spec.restore.active {
		search.held.record.KeysDigest = cmp.Or(search.serving.Digest, spec.recorded.KeysDigest)
	}

	err := search.run(issuer)
	if found := err == nil && search.held.current != nil; found && rotation.Step > 0 {
		err = search.addRing()
	}
	if err == nil && rotation.Stage == "" && spec.recorded.CAFingerprint != "" && spec.cluster.Access.Wanted.PKI > rotation.From.PKI {
		err = search.prepareNext(issuer)
	}
	search.keepUnused()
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
		held.warnings = []string{fmt.Sprintf("a CA in Secret %s expires on %s, and a CA is never renewed by itself; raise spec.pki.generation, or move to a new ManagedCluster, before then", spec.cluster.KeysSecret(), expiry.UTC().Format(time.DateOnly))}
	}
	return held, err
}

// A keySearch looks in our Secret, the user's and the snapshot, in that order.
type keySearch struct {
	resolvedSpec
	host *observed.World
	held heldKeys

	// serving is what is on record of the keys that are looked for.
	serving record.KeySet
}

func (s *keySearch) lost(secret, problem string) error {
	return &LostKeysError{Secret: secret, Problem: problem, ref: keysRef(s.cluster, s.serving)}
}

func (s *keySearch) run(issuer *keys.Issuer) error {
	c, ref := s.cluster, keysRef(s.cluster, s.serving)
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
			s.compose(s.serving, data, stored.Text("type"))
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
	case s.serving.Serial > 0 && s.copyOf(s.serving) != nil:
		// The pods' Secret does not yet have these under the names that people are told of.
		data := s.copyOf(s.serving).Data
		s.compose(s.serving, data, "")
		return s.accept(ref.Name, data)
	case s.serving.Digest != "" || s.hasHadKeys() || s.recorded.StartedVersion != "" || s.recorded.EtcdJoined > 0 || hasOrphanedData(c, s.host):
		return s.lost(ref.Name, "is missing")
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
	s.compose(s.serving, data, "")
	s.held.current, err = s.parse(data)
	return err
}

// ownSecret fetches <name>-pki by name even when it is observed, since only a read
// by name proves it absent.
func (s *keySearch) ownSecret() (wire.Doc, observed.Owner) {
	ref := keysRef(s.cluster, s.serving)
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
	case owner == observed.Stranger && !observed.Controller(stored).Exists() && (s.hasHadKeys() || s.podsHaveCAOf(stored)):
		owner = observed.Us // put back without its labels; the record will tell
	}
	return stored, owner
}

// hasHadKeys also goes by the condition KeysCreated, whatever its status. A Composition without
// our step erases the record and its copy in the status, but Crossplane never removes a condition.
func (s *keySearch) hasHadKeys() bool {
	return s.recorded.CAFingerprint != "" || observed.Condition(s.host.Composite(), v1alpha1.ConditionKeysCreated).Exists()
}

// podsHaveCAOf recognises the cluster's keys when the record is stale or lost.
func (s *keySearch) podsHaveCAOf(secret wire.Doc) bool {
	ca := secret.Text("data", "ca.crt")
	return ca != "" && ca == record.PodKeys(s.host).Text("data", "ca.crt")
}

func (s *keySearch) parse(data map[string][]byte) (*keys.Keys, error) {
	return keys.Parse(data, s.cluster.Distribution.SeparateClientCA)
}

// accept takes stored keys as the cluster's, if the record knows of no others.
// During a restore they must be the snapshot's: keys on record end the restore.
func (s *keySearch) accept(secret string, data map[string][]byte) error {
	parsed, err := s.parse(data)
	if err != nil {
		return s.lost(secret, fmt.Sprintf("is damaged (%v)", err))
	}
	fingerprint, digest := parsed.Fingerprint(), parsed.Digest()
	if recorded := cmp.Or(s.held.record.CAFingerprint, fingerprint); recorded != fingerprint && s.serving.Serial == 0 {
		return s.lost(secret, "holds another CA than the cluster's, whose fingerprint is "+recorded)
	}
	if changed := cmp.Or(s.held.record.KeysDigest, digest) != digest; changed && s.serving.Serial > 0 {
		return s.lost(secret, "holds other keys than the last rotation made")
	} else if changed {
		return s.lost(secret, "has the cluster's CA, but another of its entries has changed")
	}
	switch unpacked := s.restore.snapshot; {
	case s.restore.active && unpacked == nil:
	case s.restore.active && cmp.Or(s.serving.Digest, unpacked.State.KeysDigest, digest) != digest:
		remedy := "delete that Secret"
		if secret == s.cluster.UserKeys {
			remedy = "remove spec.pki.secretName"
		}
		s.held.wait = condition.Forf(condition.Restoring, "snapshot %s was taken with other keys than Secret %s holds; %s to use the snapshot's", unpacked.Name, secret, remedy)
	default:
		s.held.current, s.held.wait = parsed, condition.Wait{}
		if s.restore.active && s.serving.Serial > 0 {
			fingerprint = cmp.Or(unpacked.State.CAFingerprint, fingerprint)
		}
		s.held.record.CAFingerprint, s.held.record.KeysDigest = cmp.Or(s.held.record.CAFingerprint, fingerprint), digest
	}
	return nil
}

func (s *keySearch) compose(set record.KeySet, data map[string][]byte, secretType string) {
	s.held.secrets[set.Role()] = &corev1.Secret{
		ObjectMeta: s.cluster.Meta(cluster.ComponentControlPlane, set.Role()),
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
	s.compose(s.serving, parsed.Data, "")
	s.held.current, s.held.wait = parsed, condition.Forf(condition.Restoring, "the keys of snapshot %s are being stored", unpacked.Name)
}
