package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// An Impact grades an edit. Each is worse than the one before.
type Impact int

// The Impacts.
const (
	None        Impact = iota // Nothing changes.
	Harmless                  // Objects are created or changed, and every pod keeps running.
	Disruptive                // Pods restart or stop, objects are deleted, or the cluster does not become ready.
	Destructive               // Data is lost.
	Refused                   // The function refuses the edit.
)

var impactNames = []string{"none", "harmless", "disruptive", "destructive", "refused"}

// ExitCode stays clear of 1 and 2, with which a program fails or panics.
func (i Impact) ExitCode() int { return 10 * int(i) }

func (i Impact) String() string { return impactNames[i] }

// MarshalText implements encoding.TextMarshaler.
func (i Impact) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (i *Impact) UnmarshalText(text []byte) error {
	if *i = Impact(slices.Index(impactNames, string(text))); *i < None {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(impactNames[Harmless:], ", "))
	}
	return nil
}

// An Answer says what an edit does. It names fields and objects, and has none of their values.
type Answer struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Impact    Impact `json:"impact"`

	// Edited are the settings that differ, such as spec.version.
	Edited List[string] `json:"edited"`

	// Refused has the problems with the edit. If there are any, nothing else happens.
	Refused List[string] `json:"refused"`

	API      API           `json:"api"`
	DataLost List[string]  `json:"dataLost"`
	Restarts List[Restart] `json:"restarts"`
	Scaled   List[Scale]   `json:"scaled"`

	// Jobs names the Jobs that run once, such as that of a requested snapshot.
	Jobs List[string] `json:"jobs"`

	Host  Objects      `json:"host"`
	Guest GuestObjects `json:"guest"`

	// TriedFirst is set if the edit takes effect only after the real program has accepted it.
	TriedFirst bool `json:"triedFirst"`

	// Later has what the edit makes the cluster do by itself at a later time, such as a patch.
	Later List[string] `json:"later"`

	// Waits has what keeps the cluster from being ready after the edit, and Warnings what is new in its status.
	Waits    List[string] `json:"waits"`
	Warnings List[string] `json:"warnings"`

	// Assumed has what the answer takes for granted, because no file says.
	Assumed List[string] `json:"assumed"`
}

// API says what happens to the guest's API.
type API struct {
	// Down is set if the API stops answering, for a while or until the cluster wakes. Why says which.
	Down bool   `json:"down"`
	Why  string `json:"why,omitempty"`

	// MovesFrom and MovesTo are set if the address changes.
	MovesFrom string `json:"movesFrom,omitempty"`
	MovesTo   string `json:"movesTo,omitempty"`
}

// A Workload names an object that runs pods.
type Workload struct {
	// Object is its kind and name. Title is what conditions call it, such as "the control plane".
	Object  string `json:"object"`
	Title   string `json:"title"`
	InGuest bool   `json:"inGuest"`

	// Machines is set for a machine pool, whose counts are of machines and not of pods.
	Machines bool `json:"machines,omitempty"`
}

// A Restart is a workload whose pods are replaced.
type Restart struct {
	Workload

	// Pods is 0 if the number depends on the nodes, or the workload is in the guest.
	Pods  int32 `json:"pods,omitempty"`
	Times int   `json:"times"`

	// Causes are those of the edited settings that lead to the restart.
	Causes List[string] `json:"causes"`
}

// A Scale is a workload on the host whose number of pods changes. A DaemonSet counts as one pod.
type Scale struct {
	Workload

	From int32 `json:"from"`
	To   int32 `json:"to"`
}

// Objects has kinds and names, such as "Secret demo-join".
type Objects struct {
	Created List[string] `json:"created"`
	Changed List[string] `json:"changed"`
	Deleted List[string] `json:"deleted"`
}

// GuestObjects are the Objects of the guest, where a deletion is called pruning.
type GuestObjects struct {
	Objects

	// Kept have left the manifests, and stay because they hold data or say so.
	Kept List[string] `json:"kept"`
}

func (a *Answer) grade() Impact {
	stopsPods := slices.ContainsFunc(a.Scaled, func(s Scale) bool { return s.To < s.From })
	switch {
	case len(a.Refused) > 0:
		return Refused
	case len(a.DataLost) > 0:
		return Destructive
	case a.API != API{}, stopsPods, len(a.Restarts)+len(a.Host.Deleted)+len(a.Guest.Deleted) > 0, len(a.Waits) > 0 && len(a.Edited) > 0:
		return Disruptive
	case len(slices.Concat(a.Host.Created, a.Host.Changed, a.Guest.Created, a.Guest.Changed, a.Guest.Kept, a.Jobs, a.Later, a.Warnings))+len(a.Scaled) > 0, a.TriedFirst:
		return Harmless
	}
	return None
}

// A List is never null in JSON, so that jq can always iterate over it.
type List[T any] []T

// MarshalJSON implements json.Marshaler.
func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, l...)) }
