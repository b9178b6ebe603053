// Package record owns what is remembered about a cluster between calls: the
// ConfigMap <name>-state, whose keys the pods read as files, and its copy in the
// status. Each stage of a call returns its own section, and the planner
// writes them together. It may import cluster and observed.
package record

import (
	"maps"
	"strconv"
	"strings"
)

// State is the whole record.
type State struct {
	Choices
	Progress
	Endpoint
	Keys
	Guest

	// unknown keeps what a later release recorded, should the function be rolled back.
	unknown map[string]string
}

// Choices are the settings in force, most of which cannot change.
type Choices struct {
	Distribution  string
	Datastore     string
	PodCIDR       string
	ServiceCIDR   string
	ClusterDomain string
	FixedConfig   string // JSON: the distribution's own settings that cannot change
	EtcdPrefix    string
	NetworkFor    string // "agents" once the network has been set up for pools
	NetworkPlugin string // "None" if the tenant brings the network plugin
	Tolerated     string // the settings that an earlier release accepted, and this one would refuse

	// DatastoreFrom is "spec" if the tenant named the datastore's kind.
	// DatastoreSource, as JSON, says where an outside datastore is, so that the
	// cluster goes on when the defaults that named it change. It holds no password.
	DatastoreFrom   string
	DatastoreSource string

	// DataSourcePlace is a hash of the data source's server and database. Format 1 has
	// DataSourceAt instead, a hash of all between its last @ and its options.
	DataSourcePlace, DataSourceAt string

	// OwnerUID and OwnerHost are the UIDs of the ManagedCluster and of its host's namespace
	// kube-system. The pods mark an outside datastore with them.
	OwnerUID, OwnerHost string

	// EncryptionSetBy is a hash of the UID of the last ManagedCluster whose spec turned
	// encryption on. Only that one turns it off by leaving it out.
	EncryptionSetBy string

	// Granted is how much the last accepted spec asked for, which a lower limit leaves it.
	Granted string

	// JoinRevocations counts the changes to JoinTokenLifetime, which is "none" without join.
	JoinTokenLifetime string
	JoinRevocations   int32

	// Volumes holds, by role, the kind of each StatefulSet's volumes.
	Volumes map[string]string

	EtcdMembers   int32  // how many members there are to be
	WantedVersion string // the last version that was accepted
}

// Progress is what the pods have been seen to achieve.
type Progress struct {
	EtcdJoined   int32 // the most members that have been ready at once; above 0, etcd has formed
	ServersReady int32 // the most replicas that have been ready at once, up to those wanted

	StartedVersion string // the last version on which a replica was ready
	Version        string // the last version on which all replicas were ready
}

// Endpoint is the address that nodes and kubeconfigs have been given.
type Endpoint struct {
	AddressFrom      string // the type of Service from which Address was detected
	Address          string
	AddressNode      string // the host's Node that was last seen to have a detected Address
	APIPort          int32
	KonnectivityHost string // set if it is not Address
	KonnectivityPort int32
	NodePorts        string // the allocated node ports, as api,konnectivity
	ClusterIP        string
	ClusterIPChanges int32

	// RestoredNodePorts and RestoredAddress are a snapshot's, which machines still dial.
	// The ports are asked for until RestoredUntil, as another Service may have them.
	RestoredNodePorts, RestoredAddress, RestoredUntil string
}

// Keys identifies the cluster's keys. No pod starts before they are on record.
type Keys struct {
	// CAFingerprint is that of the cluster's first CA. It names the folder of its
	// snapshots, so it stays when the CAs are rotated.
	CAFingerprint string
	KeysDigest    string
	Renewals      int32

	Rotation             Rotation
	KubeconfigGeneration int32
}

// Guest is what add-ons have in the guest.
type Guest struct {
	// GuestGeneration counts the changes to the set of objects that add-ons have
	// in the guest, whose hash is GuestObjects.
	GuestGeneration int32
	GuestObjects    string
	GuestNamespaces string // namespaces that outlive the add-on that needed them
	GuestOldest     int32  // the first generation after a restore; earlier objects are never removed

	// BundleRevision is the highest revision of a stack. Lineage names the series that
	// revisions count in, which a restore or a new ManagedCluster starts anew.
	BundleRevision int32
	Lineage        string
}

// Write returns the data of the record that follows previous.
func Write(previous, next State) map[string]string {
	next.unknown = previous.unknown
	return next.data()
}

// Inherit returns the record with all that the objects in a snapshot depend on.
func (s State) Inherit(snapshot State) State {
	s.PodCIDR, s.ServiceCIDR, s.ClusterDomain, s.FixedConfig = snapshot.PodCIDR, snapshot.ServiceCIDR, snapshot.ClusterDomain, snapshot.FixedConfig
	s.StartedVersion, s.GuestNamespaces, s.NetworkPlugin = snapshot.StartedVersion, snapshot.GuestNamespaces, snapshot.NetworkPlugin
	s.KubeconfigGeneration, s.Rotation = snapshot.KubeconfigGeneration, snapshot.Rotation
	s.JoinTokenLifetime, s.JoinRevocations = snapshot.JoinTokenLifetime, snapshot.JoinRevocations
	s.RestoredNodePorts, s.RestoredAddress = snapshot.NodePorts, ""
	if snapshot.AddressFrom == "NodePort" {
		s.RestoredAddress = snapshot.Address
	}

	// The add-ons of the new spec start a generation, and the snapshot's stay.
	s.GuestGeneration, s.GuestObjects, s.GuestOldest = snapshot.GuestGeneration, "", 0
	if snapshot.GuestGeneration > 0 {
		s.GuestOldest = snapshot.GuestGeneration + 1
	}

	// The snapshot counts as a formed etcd, which keeps an empty one from starting.
	s.EtcdJoined = min(snapshot.EtcdMembers, 1)
	return s
}

const volumeKey = "volume."

func (s *State) fields() (map[string]*string, map[string]*int32) {
	return map[string]*string{
			"distribution":      &s.Distribution,
			"datastore":         &s.Datastore,
			"podCIDR":           &s.PodCIDR,
			"serviceCIDR":       &s.ServiceCIDR,
			"clusterDomain":     &s.ClusterDomain,
			"fixedConfig":       &s.FixedConfig,
			"etcdPrefix":        &s.EtcdPrefix,
			"encryptionSetBy":   &s.EncryptionSetBy,
			"ownerUID":          &s.OwnerUID,
			"ownerHost":         &s.OwnerHost,
			"networkFor":        &s.NetworkFor,
			"granted":           &s.Granted,
			"networkPlugin":     &s.NetworkPlugin,
			"tolerated":         &s.Tolerated,
			"konnectivityHost":  &s.KonnectivityHost,
			"datastoreFrom":     &s.DatastoreFrom,
			"datastoreSource":   &s.DatastoreSource,
			"dataSourcePlace":   &s.DataSourcePlace,
			"dataSourceAt":      &s.DataSourceAt,
			"wantedVersion":     &s.WantedVersion,
			"startedVersion":    &s.StartedVersion,
			"version":           &s.Version,
			"addressFrom":       &s.AddressFrom,
			"address":           &s.Address,
			"addressNode":       &s.AddressNode,
			"joinTokenLifetime": &s.JoinTokenLifetime,
			"nodePorts":         &s.NodePorts,
			"clusterIP":         &s.ClusterIP,
			"caFingerprint":     &s.CAFingerprint,
			"keysDigest":        &s.KeysDigest,
			"lineage":           &s.Lineage,
			"restoredNodePorts": &s.RestoredNodePorts,
			"restoredAddress":   &s.RestoredAddress,
			"restoredUntil":     &s.RestoredUntil,
			"guestObjects":      &s.GuestObjects,
			"guestNamespaces":   &s.GuestNamespaces,
		}, map[string]*int32{
			"etcdMembers":          &s.EtcdMembers,
			"etcdJoined":           &s.EtcdJoined,
			"serversReady":         &s.ServersReady,
			"apiPort":              &s.APIPort,
			"konnectivityPort":     &s.KonnectivityPort,
			"clusterIPChanges":     &s.ClusterIPChanges,
			"renewals":             &s.Renewals,
			"kubeconfigGeneration": &s.KubeconfigGeneration,
			"joinRevocations":      &s.JoinRevocations,
			"guestOldest":          &s.GuestOldest,
			"bundleRevision":       &s.BundleRevision,
			"guestGeneration":      &s.GuestGeneration,
		}
}

// Parse reads the data of the state ConfigMap.
func Parse(data map[string]string) State {
	s := State{Choices: Choices{Volumes: map[string]string{}}, unknown: map[string]string{}}
	texts, numbers := s.fields()
	for key, value := range data {
		if role, ok := strings.CutPrefix(key, volumeKey); ok {
			s.Volumes[role] = value
		} else if key == RotationKey {
			s.Rotation = ParseRotation([]byte(value))
		} else if text, ok := texts[key]; ok {
			*text = value
		} else if number, ok := numbers[key]; ok {
			n, _ := strconv.ParseUint(value, 10, 30) // a damaged count reads as 0 and is learnt again
			*number = int32(n)
		} else {
			s.unknown[key] = value
		}
	}
	return s
}

func (s State) data() map[string]string {
	data := make(map[string]string, 32)
	maps.Copy(data, s.unknown)
	texts, numbers := s.fields()
	texts[RotationKey] = new(s.Rotation.String())
	for key, text := range texts {
		if *text != "" {
			data[key] = *text
		}
	}
	for key, number := range numbers {
		if *number != 0 {
			data[key] = strconv.Itoa(int(*number))
		}
	}
	for role, kind := range s.Volumes {
		data[volumeKey+role] = kind
	}
	return data
}
