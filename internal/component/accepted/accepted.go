// Package accepted stores a cluster's last good spec, together with the Input that it was
// checked against. Either may hold passwords, so they are kept in a Secret.
package accepted

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"io"

	corev1 "k8s.io/api/core/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// These are the keys of the Secret.
const (
	keySettings = "spec.json.gz"

	// keyFollows is the digest that the status had when the Secret was written.
	keyFollows = "follows"
)

const (
	// maxPacked leaves room under the limit of 1 MiB for a Secret.
	maxPacked = 1000 << 10

	// maxUnpacked is more than the host can store of a ManagedCluster and a Composition together.
	maxUnpacked = 4 << 20
)

// Settings are all that people have written for one cluster.
type Settings struct {
	Spec  tree.Map `json:"spec"`
	Input tree.Map `json:"input"`
}

// Stored are the Settings in the Secret.
type Stored struct {
	Settings

	// Vouched is set if the status has the digest of these Settings. Anyone who can write Secrets in the
	// namespace could forge an Input that allows them everything, but only Crossplane writes the status.
	Vouched bool
}

// Read returns the last good Settings. It returns false if the Secret is missing or damaged, or if
// later Settings have been accepted, since to run these would then undo an edit.
func Read(host *observed.Host) (Stored, bool) {
	data := host.Own(&corev1.Secret{}, cluster.RoleAccepted).SecretData()
	text, inStatus := unpack(data[keySettings]), host.Composite.Status.AcceptedDigest
	stored := Stored{Vouched: digest(text) == inStatus}

	// Crossplane writes the status last, so after an interrupted reconcile the Secret is one step ahead.
	current := stored.Vouched || inStatus == "" || inStatus == string(data[keyFollows])
	if !current || utiljson.Unmarshal(text, &stored.Settings) != nil {
		return Stored{}, false
	}
	return stored, true
}

// Store returns the Secret and the status for Settings that have been accepted.
func Store(in component.Input, settings Settings) component.Result {
	text := []byte(tree.JSON(settings))
	secret := &corev1.Secret{ObjectMeta: in.Cluster.Meta(cluster.ComponentControlPlane, cluster.RoleAccepted)}
	secret.Data = in.Host.Find(observed.RefOf(secret)).SecretData()
	if !bytes.Equal(unpack(secret.Data[keySettings]), text) {
		secret.Data = map[string][]byte{keySettings: pack(text)}
		if follows := in.Host.Composite.Status.AcceptedDigest; follows != "" {
			secret.Data[keyFollows] = []byte(follows)
		}
	}

	result := component.Result{Condition: v1alpha1.ConditionControlPlaneReady, Status: v1alpha1.Status{AcceptedDigest: digest(text)}}
	if len(secret.Data[keySettings]) > maxPacked {
		result.Warnings = []string{"the spec and the Composition's Input do not fit in a Secret, so after an invalid edit " +
			"the cluster would not be healed or renewed; move spec.manifests to spec.manifestsFrom"}
		return result
	}
	result.Objects = []manifest.Object{secret}
	return result
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

func pack(text []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // Only an unknown level is an error.
	_, err := writer.Write(text)
	utilruntime.Must(err)
	utilruntime.Must(writer.Close())
	return packed.Bytes()
}

// unpack returns nil for data that is missing or damaged.
func unpack(packed []byte) []byte {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	text, err := io.ReadAll(io.LimitReader(reader, maxUnpacked))
	if err != nil {
		return nil
	}
	return text
}
