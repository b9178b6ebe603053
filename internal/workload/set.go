package workload

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

// A Set is all that a builder asks for.
type Set struct {
	// Delivery says how Objects and Workloads reach the guest. It is empty, or
	// Host, for those that run on the host.
	Delivery v1alpha1.Delivery

	Objects     []Object
	Workloads   []Workload
	Credentials []Credential
	Secrets     []DerivedSecret

	// Held objects cannot be built yet. They stay as they are, or absent.
	Held []Object

	// Guest are objects that the guest must hold for pods on the host. GuestFromKeys,
	// if set, returns more of them once there are keys.
	Guest         []Object
	GuestFromKeys func(*keys.Keys) []Object

	// Instruct, if set, adds to what the control plane's helper keeps true in the guest.
	Instruct func(*protocol.Guest)

	// Waits keep the Set's condition false. Warnings name settings that were
	// overridden, or that may surprise.
	Waits    []condition.Wait
	Warnings []string

	// Publish, if set, fills in the Set's part of the ManagedCluster's status.
	Publish func(*v1alpha1.Status)
}

// OnHost reports whether the Set's objects are composed as they are.
func (s Set) OnHost() bool { return s.Delivery == "" || s.Delivery == v1alpha1.DeliveryHost }

// All returns the Set's objects, workloads last.
func (s Set) All() []Object {
	all := slices.Clone(s.Objects)
	for _, w := range s.Workloads {
		all = append(all, w.Object)
	}
	return all
}

// A Credential asks for a Secret with ca.crt, tls.crt and tls.key. The plan
// issues and renews it in place, so pods should mount it and not copy it.
type Credential struct {
	metav1.ObjectMeta

	// Authority is keys.EtcdCA, or keys.ClientCA for a client of the API server.
	Authority string
	Subject   keys.Subject
}

// A DerivedSecret is made from the cluster's keys. While there are none, the
// stored one stays.
type DerivedSecret struct {
	metav1.ObjectMeta

	// Derive is given the stored data, so that it can keep what is still good.
	Derive func(signer keys.Signer, stored map[string][]byte) Derived
}

// Derived is the content of a DerivedSecret.
type Derived struct {
	Data map[string][]byte

	// Guest are the objects that make the guest accept the Secret's tokens.
	Guest []Object

	// RenewAt, if set, is when the content is next due to change.
	RenewAt time.Time
}
