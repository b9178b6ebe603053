// Package ownership keeps two clusters from using one external datastore. The first cluster writes
// a mark into the datastore, and no other cluster then starts its API server on it.
package ownership

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Mark identifies the cluster that owns a datastore. It is stored as JSON, and later
// releases must go on reading it.
type Mark struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`

	// UID is the ManagedCluster's, and Host identifies the cluster that it is in.
	UID  string `json:"uid"`
	Host string `json:"host"`

	// CAs are the SHA-256 fingerprints of the cluster's CAs when a replica last started.
	CAs []string `json:"cas"`

	// Takeovers counts the changes of owner, so that a takeOver value works only once.
	Takeovers int `json:"takeovers,omitempty"`

	// Restoring is set from the start of a restore until a control plane starts on its data.
	Restoring bool `json:"restoring,omitempty"`
}

// sameCluster also recognises a ManagedCluster that was deleted and created again with
// its keys. Keys alone prove nothing, since several clusters may be given the same.
func (m Mark) sameCluster(other Mark) bool {
	if m.Namespace != other.Namespace || m.Name != other.Name {
		return false
	}
	// A pod that starts just as the function is upgraded may find no UID or host on record yet.
	sameHost := m.Host == other.Host || m.Host == "" || other.Host == ""
	return (m.UID != "" && m.UID == other.UID) || (sameHost && overlap(m.CAs, other.CAs))
}

// describeTo names the cluster, and tells it apart from another of the same name.
func (m Mark) describeTo(reader Mark) string {
	switch name := fmt.Sprintf("ManagedCluster %s/%s", m.Namespace, m.Name); {
	case m.Name == "":
		return "a cluster whose mark cannot be read"
	case m.Host != reader.Host && m.Host != "":
		return name + " on another host"
	case m.Namespace == reader.Namespace && m.Name == reader.Name:
		return "an earlier " + name + ", which had other keys"
	default:
		return name
	}
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// confirmation returns a value for spec.datastore.takeOver. The value depends on the cluster that
// takes over, so that a copy of its spec confirms nothing.
func (m Mark) confirmation(of ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(append([]string{m.Namespace, m.Name, m.Host}, of...), "\n")))
	return hex.EncodeToString(sum[:4])
}

// A Store is a connection to a database, a NATS bucket or a prefix in an etcd.
type Store interface {
	// Inspect reads what the store holds, and writes nothing.
	Inspect(ctx context.Context) (Contents, error)

	// Object returns an object of the guest as the API server stored it, or nil. The key
	// is relative to the prefix at which Inspect found a cluster.
	Object(ctx context.Context, key string) ([]byte, error)

	// SetMark replaces the mark that Inspect found. It returns errRace if another
	// cluster or replica was quicker.
	SetMark(ctx context.Context, mark string) error

	// Clear removes every object, and keeps the mark. Where a client can do so, it raises the
	// revision. kine must not be running.
	Clear(ctx context.Context, revision int64) error

	Close()
}

// Contents says what a Store holds.
type Contents struct {
	// Mark is empty if there is none.
	Mark string

	// HasData is set if an API server has run on it.
	HasData bool

	// OtherPrefix is set if Mark and HasData are those of an etcd prefix that contains
	// the cluster's own, or lies within it.
	OtherPrefix string
}

// keyFirstObject is among the first objects that every API server creates.
const keyFirstObject = "namespaces/kube-system"

var (
	errRace = errors.New("the mark changed while it was being written")

	// errUnreachable is a fault that would stop the API server as well.
	errUnreachable = errors.New("the datastore does not answer")
)
