package charts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// The keys of the user's Secrets.
const (
	keyChart  = "chart.tgz"
	keyValues = "values.yaml"
)

const (
	maxSecrets = 32

	// maxPlanBytes leaves room in the 1 MiB of the Job's Secret.
	maxPlanBytes = 900 << 10
)

// A plan is all that a Job is to bring about.
type plan struct {
	hash     string
	releases []protocol.Release

	// secrets are the user's Secrets that the releases name.
	secrets map[string]observed.Object

	// missing says why a release is skipped.
	missing condition.Blocker
}

// Releases returns the releases that a cluster's spec and Input ask for.
func Releases(in component.Input) []protocol.Release { return newPlan(in, in.NewValidator()).releases }

func newPlan(in component.Input, v *validate.Validator) plan {
	p := planner{in: in, v: v, sums: map[[2]string]string{}, plan: plan{secrets: map[string]observed.Object{}}}
	for _, chart := range merge(in, v) {
		p.releases = append(p.releases, p.release(chart))
	}
	text := tree.JSON(p.releases)
	if len(text) > maxPlanBytes {
		v.Forbid(chartsField, "take %d KiB with the platform's, and the limit is %d KiB; move values to valuesFrom", len(text)>>10, maxPlanBytes>>10)
	}
	if len(p.secrets) > maxSecrets {
		v.Forbid(chartsField, "name more than %d Secrets; put several charts' values in one Secret, each under a key of its own", maxSecrets)
	}

	parts := append(guestIdentity(in), text, in.Host.Composite.Annotations[protocol.AnnotationRetryCharts])
	// Only readers of a Secret know its UID, so nobody else can use the hash to test guesses of its content.
	for _, name := range slices.Sorted(maps.Keys(p.secrets)) {
		parts = append(parts, string(p.secrets[name].UID))
	}
	p.hash = cluster.Hash(parts...)
	return p.plan
}

// guestIdentity changes whenever the guest may have lost its objects, so that it gets its charts again.
func guestIdentity(in component.Input) []string {
	host, store := in.Host, in.Cluster.Datastore
	identity := []string{string(host.Composite.UID)}
	switch {
	case store.External():
		connection := datastore.Connect(in)
		return append(identity, connection.Revision, connection.Prefix, tree.JSON(connection.Endpoints))
	case store.Volume.Ephemeral:
		for _, report := range reports.Of(host, host.StatefulSet(store.StatefulSetRole)) {
			identity = append(identity, report.PodUID)
		}
		return identity
	}
	return append(identity, string(host.Composed(host.ClaimRef(store.StatefulSetRole, cluster.DataVolume, 0)).UID))
}

// A planner turns charts into releases.
type planner struct {
	plan

	in component.Input
	v  *validate.Validator

	// sums has the checksum of each Secret and key, which many charts may share.
	sums map[[2]string]string
}

func (p *planner) release(c chart) protocol.Release {
	release := protocol.Release{ReleaseName: c.release(), TakeOver: c.TakeOver, Uninstall: c.Uninstall}
	release.HookTimeout, _ = time.ParseDuration(c.HookTimeout)
	if c.Uninstall {
		return release
	}
	checkSource(p.v, c.entry)
	release.Chart, release.Repository, release.Version, release.PlainHTTP = c.Chart.Chart, c.Repository, c.Version, ptr.Deref(c.PlainHTTP, false)

	var missing condition.Blocker
	read := func(path *field.Path, secret string, keys ...string) map[string][]byte {
		if !p.secrets[secret].Exists() && len(p.secrets) > maxSecrets {
			return nil // The spec is refused.
		}
		missing = cmp.Or(missing, p.in.Host.SecretsBlocker(cluster.SecretUse{Name: secret, Keys: keys, Field: path}))
		p.secrets[secret] = p.in.Host.Named(&corev1.Secret{}, secret)
		return p.secrets[secret].SecretData()
	}
	if name := c.SecretName; name != "" {
		release.Packed = p.file(name, keyChart, read(c.path.Child("secretName"), name, keyChart))
	}
	if name := c.RepositorySecretName; name != "" {
		data := read(c.path.Child("repositorySecretName"), name)
		for _, key := range []string{protocol.KeyUsername, protocol.KeyPassword, protocol.KeyCA, protocol.KeyTokenHost} {
			if len(data[key]) > 0 {
				release.Access = append(release.Access, *p.file(name, key, data))
			}
		}
		if len(data) > 0 && (len(release.Access) == 0 || (len(data[protocol.KeyUsername]) == 0) != (len(data[protocol.KeyPassword]) == 0)) {
			missing = cmp.Or(missing, condition.Newf(condition.WaitingForSecret,
				"Secret %s (%s) must have the keys username and password, or ca.crt, or all three", name, c.path.Child("repositorySecretName")))
		}
	}
	for _, layer := range c.layers {
		for i, source := range layer.ValuesFrom {
			key := cmp.Or(source.Key, keyValues)
			release.Values = append(release.Values, protocol.Values{From: p.file(source.SecretName, key, read(layer.path.Child("valuesFrom").Index(i), source.SecretName, key))})
		}
		if len(layer.Values) > 0 {
			release.Values = append(release.Values, protocol.Values{JSON: tree.JSON(p.in.Cluster.Placeholders().In(layer.Values))})
		}
	}

	if p.missing = cmp.Or(p.missing, missing); missing.Exists() {
		return protocol.Release{ReleaseName: release.ReleaseName, Skip: true}
	}
	return release
}

func (p *planner) file(secret, key string, data map[string][]byte) *protocol.SecretFile {
	id := [2]string{secret, key}
	if p.sums[id] == "" {
		sum := sha256.Sum256(data[key])
		p.sums[id] = hex.EncodeToString(sum[:])
	}
	return &protocol.SecretFile{Secret: secret, Key: key, SHA256: p.sums[id]}
}
