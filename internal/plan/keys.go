package plan

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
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

// storedKeys fetches <name>-pki by name even when it is observed, since only a
// read by name proves it absent.
func (p *planner) storedKeys() wire.Doc {
	ref := p.ref("v1", "Secret", cluster.RoleKeys)
	if live := p.w.Named(ref.APIVersion, ref.Kind, ref.Name); live.Exists() {
		return live
	}
	return p.w.Composed(ref)
}

// settleKeys finds the cluster's keys, or makes them if it never had any.
func (p *planner) settleKeys() error {
	err := p.findKeys()
	if p.keys == nil {
		return err
	}
	// A count may be a day early, since replicas' clocks differ. Any more comes from
	// a clock that was wrong, and would put off renewal until the certificates had expired.
	period, start := p.keys.Period(p.issuer.Now, pki.RenewAfter)
	if tomorrow, _ := p.keys.Period(p.issuer.Now.Add(24*time.Hour), pki.RenewAfter); p.state.Renewals != int32(tomorrow) {
		p.state.Renewals = int32(period)
	}
	p.report.callBy(start.Add(pki.RenewAfter))
	if expiry := p.keys.Expiry(); expiry.Sub(p.issuer.Now) < pki.LeafLifetime {
		p.report.warn(fmt.Sprintf("a CA in Secret %s expires on %s, and a CA is never renewed; move to a new ManagedCluster before then", p.c.KeysSecret(), expiry.UTC().Format(time.DateOnly)))
	}
	return err
}

func (p *planner) findKeys() error {
	ref, stored := p.ref("v1", "Secret", cluster.RoleKeys), p.storedKeys()
	owner := p.w.OwnerOf(stored)
	switch {
	case p.c.UserKeys == ref.Name && !p.w.Controls(stored) && stored.Text("metadata", "labels", cluster.LabelManagedBy) != cluster.ManagedBy:
		owner = observed.Nobody // the user's own Secret merely has our name
	case p.w.Composed(ref).Exists():
		owner = observed.Us
	case owner == observed.Stranger && !observed.Controller(stored).Exists() && (p.state.CAFingerprint != "" || p.podsHaveCAOf(stored)):
		owner = observed.Us // put back without its labels; the record will tell
	}

	// Ours is kept beside the user's too, as it may be the only other copy. A
	// damaged one does not stand in the way of theirs.
	if owner == observed.Us {
		data := observed.SecretData(stored)
		err := p.accept(ref.Name, data)
		if err != nil && p.c.UserKeys == "" {
			return err
		}
		if err == nil || p.w.Controls(stored) {
			p.putKeys(data, stored.Text("type"))
		}
	}

	switch {
	case p.c.UserKeys != "":
		return p.userKeys(owner == observed.Us)
	case owner == observed.Us:
		return nil
	case owner != observed.Nobody:
		p.noKeys = p.obstruct(ref, owner)
		return nil
	case p.restoring:
		p.restoredKeys()
		return nil
	case p.state.CAFingerprint != "" || p.state.StartedVersion != "" || p.state.EtcdJoined > 0 || p.hasOrphanedData():
		return &LostKeysError{ref.Name, "is missing"}
	case p.w.Incomplete():
		p.noKeys = wait{reasonKeys, "the keys have yet to be made"} // they would only be thrown away
		return nil
	}

	// These keys go on record only once they have been read back. No pod can
	// mount them before then.
	data, err := pki.Generate(p.issuer.Entropy, p.issuer.Now, p.distro.SeparateClientCA())
	if err != nil {
		return err
	}
	p.putKeys(data, "")
	p.keys, err = pki.Parse(data, p.distro.SeparateClientCA())
	return err
}

// podsHaveCAOf recognises the cluster's keys when the record is stale or lost.
func (p *planner) podsHaveCAOf(secret wire.Doc) bool {
	ca := secret.Text("data", "ca.crt")
	return ca != "" && ca == p.w.Find(p.ref("v1", "Secret", cluster.RolePodKeys)).Text("data", "ca.crt")
}

// accept takes stored keys as the cluster's, if the record knows of no others.
// During a restore they must be the snapshot's: keys on record end the restore.
func (p *planner) accept(secret string, data map[string][]byte) error {
	keys, err := pki.Parse(data, p.distro.SeparateClientCA())
	if err != nil {
		return &LostKeysError{secret, fmt.Sprintf("is damaged (%v)", err)}
	}
	fingerprint, digest := keys.Fingerprint(), keys.Digest()
	if recorded := cmp.Or(p.state.CAFingerprint, fingerprint); recorded != fingerprint {
		return &LostKeysError{secret, "holds another CA than the cluster's, whose fingerprint is " + recorded}
	}
	if cmp.Or(p.state.KeysDigest, digest) != digest {
		return &LostKeysError{secret, "has the cluster's CA, but another of its entries has changed"}
	}
	switch {
	case p.restoring && p.snapshot == nil:
	case p.restoring && cmp.Or(p.snapshot.State.KeysDigest, digest) != digest:
		remedy := "delete that Secret"
		if secret == p.c.UserKeys {
			remedy = "remove spec.pki.secretName"
		}
		p.noKeys = wait{reasonRestoring, fmt.Sprintf("snapshot %s was taken with other keys than Secret %s holds; %s to use the snapshot's", p.snapshot.Name, secret, remedy)}
	default:
		p.keys, p.noKeys, p.state.CAFingerprint, p.state.KeysDigest = keys, wait{}, fingerprint, digest
	}
	return nil
}

func (p *planner) putKeys(data map[string][]byte, secretType string) {
	p.desire(&corev1.Secret{
		ObjectMeta: p.c.Meta(cluster.ComponentControlPlane, cluster.RoleKeys),
		Immutable:  new(true),
		Type:       corev1.SecretType(secretType),
		Data:       data,
	}, true)
}

func (p *planner) userKeys(haveOurs bool) error {
	name, path := p.c.UserKeys, cluster.Spec.Child("pki", "secretName")
	secret := p.w.Named("v1", "Secret", name)
	if secret.Text("metadata", "labels", cluster.LabelManagedBy) == cluster.ManagedBy &&
		(observed.Controller(secret).Exists() || (haveOurs && name == p.c.ObjectName(cluster.RoleKeys))) {
		p.k.Invalid(path, name, "this Secret belongs to a ManagedCluster, and is deleted with it; copy its data to a Secret of your own")
		return nil
	}

	data := observed.SecretData(secret)
	if data == nil {
		p.keys, p.noKeys = nil, wait{reasonSecret, fmt.Sprintf("Secret %s (%s) does not exist; create it in this namespace", name, path)}
		return nil
	}
	if p.state.CAFingerprint == "" {
		if _, err := pki.Parse(data, p.distro.SeparateClientCA()); err != nil {
			p.noKeys = wait{reasonSecret, fmt.Sprintf("Secret %s (%s) cannot be used: %v", name, path, err)}
			return nil
		}
	}
	return p.accept(name, data)
}

func (p *planner) restoredKeys() {
	if p.snapshot == nil {
		return
	}
	keys, err := pki.Parse(p.snapshot.Keys, p.distro.SeparateClientCA())
	if err != nil {
		p.noKeys.message = fmt.Sprintf("the keys in snapshot %s cannot be used: %v; name another in spec.datastore.restore", p.snapshot.Name, err)
		return
	}
	p.putKeys(keys.Data, "")
	p.keys, p.noKeys.message = keys, fmt.Sprintf("the keys of snapshot %s are being stored", p.snapshot.Name)
}

// credentials returns ca.crt, tls.crt and tls.key for a Secret of ours, from the
// stored one while it is good.
func (p *planner) credentials(authority string, subject pki.Subject, stored wire.Doc) map[string][]byte {
	if authority == pki.EtcdCA {
		return p.issuer.Credentials(p.keys.Etcd, subject, observed.SecretData(stored))
	}
	data := p.issuer.Credentials(p.keys.Client, subject, observed.SecretData(stored))
	data["ca.crt"] = p.keys.Server.PEM
	return data
}

// putSecret emits a Secret that is made from the keys. If it cannot be made, the
// stored one stays.
func (p *planner) putSecret(part *part, role string, possible bool, build func(stored wire.Doc) *corev1.Secret) {
	ref := p.ref("v1", "Secret", role)
	stored, ours := p.own(part, ref)
	switch {
	case !ours:
	case p.keys != nil && possible:
		secret := build(stored)
		if p.k.Recorded.CAFingerprint == "" && stored.Exists() && !bytes.Equal(observed.SecretData(stored)["ca.crt"], secret.Data["ca.crt"]) {
			p.discardedKeys = true
		}
		p.desire(secret, true)
	default:
		p.keep(ref, stored)
	}
}
