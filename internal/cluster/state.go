package cluster

import (
	"maps"
	"strconv"
	"strings"
)

// State is what must be remembered about a cluster between calls. It is stored
// in the ConfigMap <name>-state, whose keys the pods' scripts read as files.
type State struct {
	// The choices that cannot change.
	Distribution  string
	Datastore     string
	PodCIDR       string
	ServiceCIDR   string
	ClusterDomain string
	FixedConfig   string // JSON: the distribution's own settings that cannot change
	EtcdPrefix    string
	NetworkFor    string // "agents" once the network has been set up for pools

	// DatastoreFrom is "spec" if the tenant named the datastore's kind.
	// DatastoreSource, as JSON, says where an outside datastore is, so that the
	// cluster goes on when the defaults that named it change. It holds no password.
	DatastoreFrom   string
	DatastoreSource string
	DataSourceAt    string // a hash of an inline data source's server and database

	// Volumes holds, by role, the kind of each StatefulSet's volumes.
	Volumes map[string]string

	EtcdMembers int32 // how many members there are to be
	EtcdJoined  int32 // the most that have been ready at once; above 0, etcd has formed

	ServersReady int32 // the most replicas that have been ready at once, up to those wanted

	WantedVersion  string // the last version that was accepted
	StartedVersion string // the last version on which a replica was ready
	Version        string // the last version on which all replicas were ready

	AddressFrom      string // the type of Service from which Address was detected
	Address          string
	APIPort          int32
	KonnectivityPort int32
	NodePorts        string // the allocated node ports, as api,konnectivity
	ClusterIP        string
	ClusterIPChanges int32

	CAFingerprint string
	KeysDigest    string
	Renewals      int32

	// GuestGeneration counts the changes to the set of objects that add-ons have
	// in the guest, whose hash is GuestObjects.
	GuestGeneration int32
	GuestObjects    string
	GuestNamespaces string // namespaces that outlive the add-on that needed them

	// Unknown keeps what a later release recorded, should the function be rolled back.
	unknown map[string]string
}

const volumeKey = "volume."

func (s *State) fields() (map[string]*string, map[string]*int32) {
	return map[string]*string{
			"distribution":    &s.Distribution,
			"datastore":       &s.Datastore,
			"podCIDR":         &s.PodCIDR,
			"serviceCIDR":     &s.ServiceCIDR,
			"clusterDomain":   &s.ClusterDomain,
			"fixedConfig":     &s.FixedConfig,
			"etcdPrefix":      &s.EtcdPrefix,
			"networkFor":      &s.NetworkFor,
			"datastoreFrom":   &s.DatastoreFrom,
			"datastoreSource": &s.DatastoreSource,
			"dataSourceAt":    &s.DataSourceAt,
			"wantedVersion":   &s.WantedVersion,
			"startedVersion":  &s.StartedVersion,
			"version":         &s.Version,
			"addressFrom":     &s.AddressFrom,
			"address":         &s.Address,
			"nodePorts":       &s.NodePorts,
			"clusterIP":       &s.ClusterIP,
			"caFingerprint":   &s.CAFingerprint,
			"keysDigest":      &s.KeysDigest,
			"guestObjects":    &s.GuestObjects,
			"guestNamespaces": &s.GuestNamespaces,
		}, map[string]*int32{
			"etcdMembers":      &s.EtcdMembers,
			"etcdJoined":       &s.EtcdJoined,
			"serversReady":     &s.ServersReady,
			"apiPort":          &s.APIPort,
			"konnectivityPort": &s.KonnectivityPort,
			"clusterIPChanges": &s.ClusterIPChanges,
			"renewals":         &s.Renewals,
			"guestGeneration":  &s.GuestGeneration,
		}
}

// ParseState reads the data of the state ConfigMap.
func ParseState(data map[string]string) State {
	s := State{Volumes: map[string]string{}, unknown: map[string]string{}}
	texts, numbers := s.fields()
	for key, value := range data {
		if role, ok := strings.CutPrefix(key, volumeKey); ok {
			s.Volumes[role] = value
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

// Data returns the data of the state ConfigMap.
func (s *State) Data() map[string]string {
	data := make(map[string]string, 32)
	maps.Copy(data, s.unknown)
	texts, numbers := s.fields()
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
