package protocol

import "strings"

// An Owner identifies the cluster that took a snapshot, and is part of the snapshot's
// file name. A restored copy has the original's keys and may have its name too.
//
// Snapshots of formats 1 and 2 have only the Name.
type Owner struct {
	Name, Namespace string

	// Host distinguishes namespaces that have the same name on different hosts.
	Host string

	// Created is when the ManagedCluster was created, in SnapshotTime.
	Created string

	// Kind keeps the snapshots of each occasion apart. A backup prunes only the snapshots of its
	// own Owner, so no number of requests or hibernations can push out a scheduled snapshot.
	Kind SnapshotKind
}

// A SnapshotKind says why a snapshot was taken.
type SnapshotKind string

// A Final snapshot is taken after the control plane has stopped, and so has every write.
const (
	Scheduled SnapshotKind = ""
	Requested SnapshotKind = "requested"
	Final     SnapshotKind = "final"
)

// SnapshotTime is the layout of the times in a snapshot's name. They sort as text.
const SnapshotTime = "20060102T150405Z"

// String joins the parts with underscores, which no Kubernetes name contains.
func (o Owner) String() string {
	return strings.TrimRight(strings.Join([]string{o.Name, o.Namespace, o.Host, o.Created, string(o.Kind)}, "_"), "_")
}

// ParseOwner is the reverse of String.
func ParseOwner(text string) Owner {
	var parts [5]string
	copy(parts[:], strings.SplitN(text, "_", len(parts)))
	return Owner{Name: parts[0], Namespace: parts[1], Host: parts[2], Created: parts[3], Kind: SnapshotKind(parts[4])}
}
