// Package simhost is a host cluster in memory, for tests. It simulates Crossplane,
// the API server's validation and the controllers, as far as the function can
// observe them. A test can make each of them fail as the real one does.
package simhost

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Namespace is the host's one namespace.
const Namespace = "team-a"

// The host's StorageClasses. Only volumes of the default one can grow.
const (
	DefaultClass = "standard"
	FixedClass   = "fixed"
)

// A Host holds objects and runs their controllers.
type Host struct {
	// Function is what the Composition's one step runs, with Input.
	Function fnv1.FunctionRunnerServiceServer
	Input    Object

	// Schema, if set, is the OpenAPI schema with which Crossplane answers every schema requirement.
	Schema Object

	// Now is the time on the function's clock. Only a test moves it.
	Now time.Time

	// Ingress is what every load balancer reports: IP addresses or host names.
	Ingress []string

	// GuestNodes is how many nodes a DaemonSet finds in a guest.
	GuestNodes int

	// Unserved names the kinds whose CRD is gone. Crossplane cannot read a reference to one.
	Unserved map[string]bool

	// Controller is how the host rolls StatefulSets.
	Controller Controller

	// Down names the pods that stay unready, whatever their template.
	Down map[string]bool

	// Unpublished has images that cannot be pulled.
	Unpublished []string

	// Stuck names the pods that, once deleted, stay Terminating.
	Stuck map[string]bool

	// Report, if set, changes what the helper of a pod reports.
	Report func(pod string, report *protocol.Report)

	// Starts lists the pods that were created, in order.
	Starts []string

	// Trials lists the Jobs that have started a pod to try new settings, in order.
	Trials []string

	// Machines lists the Machines that were created, in order.
	Machines []string

	// ProviderTrouble, if set, is why no new machine boots. KubeletVersion, if set, is what a machine
	// runs whatever its version. DrainsBlocked keeps every machine from being deleted.
	ProviderTrouble, KubeletVersion string
	DrainsBlocked                   bool

	// ChartRuns lists the configs of the Jobs that have started a pod to install charts, in order.
	// InstallCharts, if set, changes what such a pod reports. If it returns false, the pod dies without a report.
	ChartRuns     []protocol.Charts
	InstallCharts func(protocol.Charts, *protocol.ChartsReport) bool

	// versions has the apiVersion in which each kind was last composed.
	versions map[string]string

	objects map[id]*entry
	guests  map[string]*Guest
	cache   map[id]*version // The version of each object that Crossplane last read.
	serial  int
	writes  int
	order   *rand.Rand
}

type id struct{ kind, name string }

func (i id) String() string { return i.kind + "/" + i.name }

func idOf(o Object) id { return id{o.Kind(), o.Name()} }

type entry struct {
	*version

	// applied is what Crossplane last applied, until someone else edits the object.
	applied *structpb.Struct
	pods    *podSet
}

// A version of an object is never changed, so requests can share it.
type version struct {
	Object
	resource *fnv1.Resource

	// resourceVersion is added only on encoding, so that tests can compare objects.
	resourceVersion string
}

func (v *version) encoded() *fnv1.Resource {
	if v.resource == nil {
		v.resource = &fnv1.Resource{Resource: v.With("metadata.resourceVersion", v.resourceVersion).encode()}
	}
	return v.resource
}

// New returns a host with one node. The seed decides the order of applies.
func New(seed uint64) *Host {
	h := &Host{
		Now:        time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC),
		GuestNodes: 1,
		Down:       map[string]bool{},
		Stuck:      map[string]bool{},
		versions:   map[string]string{},
		objects:    map[id]*entry{},
		guests:     map[string]*Guest{},
		cache:      map[id]*version{},
		order:      rand.New(rand.NewPCG(seed, 0)),
	}
	class := Object{"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass"}
	h.Put(class.With("metadata.name", DefaultClass).With("allowVolumeExpansion", true))
	h.Put(class.With("metadata.name", FixedClass))
	h.Put(Object{"apiVersion": "v1", "kind": "ServiceAccount"}.With("metadata.name", "default"))
	h.Put(Object{"apiVersion": "v1", "kind": "Namespace"}.With("metadata.name", Namespace))
	h.Put(Node("node-1", true, "InternalIP", "192.0.2.1"))
	return h
}

func clusterScoped(kind string) bool {
	return slices.Contains([]string{"Node", "StorageClass", "Namespace", "FunctionRevision", "CustomResourceDefinition", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"}, kind)
}

// Get returns an object, or nil.
func (h *Host) Get(kind, name string) Object {
	if e := h.objects[id{kind, name}]; e != nil {
		return e.Object
	}
	return nil
}

// All returns the objects of a kind, by name.
func (h *Host) All(kind string) []Object {
	var names []string
	for at := range h.objects {
		if at.kind == kind {
			names = append(names, at.name)
		}
	}
	slices.Sort(names)
	all := make([]Object, len(names))
	for i, name := range names {
		all[i] = h.Get(kind, name)
	}
	return all
}

// Put creates or replaces an object as a user other than Crossplane would, but without validation.
func (h *Host) Put(o Object) { h.store(o).applied = nil }

// Delete removes an object, with its pods.
func (h *Host) Delete(o Object) {
	delete(h.objects, idOf(o))
	h.writes++
}

// store saves an object with the metadata that the API server maintains. Storing an
// unchanged object does not count as a write.
func (h *Host) store(o Object) *entry {
	e := h.objects[idOf(o)]
	if e == nil {
		e = &entry{version: &version{}}
		h.objects[idOf(o)] = e
	}
	uid, generation := e.Text("metadata.uid"), e.Int("metadata.generation")
	if uid == "" {
		uid = h.newUID()
	}
	if generation == 0 || !reflect.DeepEqual(o["spec"], e.Object["spec"]) {
		generation++
	}
	metadata := maps.Clone(o.Map("metadata"))
	metadata["uid"], metadata["generation"] = uid, float64(generation)
	if !clusterScoped(o.Kind()) {
		metadata["namespace"] = Namespace
	}
	if o = o.With("metadata", metadata); !reflect.DeepEqual(o, e.Object) {
		e.version = &version{Object: o, resourceVersion: strconv.Itoa(h.writes)}
		h.writes++
	}
	return e
}

func (h *Host) setStatus(e *entry, status Object) {
	if !reflect.DeepEqual(status, e.Map("status")) {
		e.version = &version{Object: e.With("status", status), resourceVersion: strconv.Itoa(h.writes)}
		h.writes++
	}
}

func (h *Host) newUID() string {
	h.serial++
	return fmt.Sprintf("uid-%d", h.serial)
}
