package cortex

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// A target is one of Cortex's components. It holds the facts that are the same in every cluster.
type target struct {
	// name is Cortex's name for the target.
	name string
	// field is the component's key under spec.addons.cortex.components.
	field string
	role  string
	title string

	replicas int32
	requests corev1.ResourceRequirements

	// stateful is set if the component runs as a StatefulSet with volumes.
	stateful bool

	// stores is set if the component opens the object store, and so needs its credentials.
	stores bool

	// gossips is set if the component joins the gossip, to read a ring or to be a member of one.
	gossips bool

	// addressFlag is the flag that sets the address which the component advertises in its ring.
	addressFlag string

	// serves is set if clients reach the component through its Service.
	serves bool

	// grace is the pods' terminationGracePeriodSeconds.
	grace int64
}

// flushGrace is long, because an ingester uploads its samples before it stops.
const flushGrace = 20 * 60

var (
	monolith = &target{
		name: "all", field: "all", role: "cortex-all", title: "Cortex",
		replicas: 1, requests: podspec.Requests("100m", "512Mi"),
		stateful: true, stores: true, grace: flushGrace,
	}
	ingester = &target{
		name: "ingester", field: "ingester", role: "cortex-ingester", title: "Cortex's ingester",
		replicas: 3, requests: podspec.Requests("100m", "512Mi"),
		stateful: true, stores: true, gossips: true, addressFlag: "-ingester.lifecycler.addr", grace: flushGrace,
	}
	storeGateway = &target{
		name: "store-gateway", field: "storeGateway", role: "cortex-store-gateway", title: "Cortex's store gateway",
		replicas: 2, requests: podspec.Requests("25m", "128Mi"),
		stateful: true, stores: true, gossips: true, addressFlag: "-store-gateway.sharding-ring.instance-addr", grace: 120,
	}
	compactor = &target{
		name: "compactor", field: "compactor", role: "cortex-compactor", title: "Cortex's compactor",
		replicas: 1, requests: podspec.Requests("25m", "128Mi"),
		stateful: true, stores: true, gossips: true, addressFlag: "-compactor.ring.instance-addr", grace: 120,
	}
	distributor = &target{
		name: "distributor", field: "distributor", role: "cortex-distributor", title: "Cortex's distributor",
		replicas: 2, requests: podspec.Requests("50m", "128Mi"),
		gossips: true, addressFlag: "-distributor.ring.instance-addr", serves: true, grace: 60,
	}
	querier = &target{
		name: "querier", field: "querier", role: "cortex-querier", title: "Cortex's querier",
		replicas: 2, requests: podspec.Requests("50m", "128Mi"),
		stores: true, gossips: true, grace: 150,
	}
	queryFrontend = &target{
		name: "query-frontend", field: "queryFrontend", role: "cortex-query-frontend", title: "Cortex's query frontend",
		replicas: 2, requests: podspec.Requests("25m", "64Mi"),
		serves: true, grace: 150,
	}
	ruler = &target{
		name: "ruler", field: "ruler", role: "cortex-ruler", title: "Cortex's ruler",
		replicas: 2, requests: podspec.Requests("25m", "128Mi"),
		stores: true, gossips: true, addressFlag: "-ruler.ring.instance-addr", serves: true, grace: 150,
	}
	alertmanager = &target{
		name: "alertmanager", field: "alertmanager", role: "cortex-alertmanager", title: "Cortex's alertmanager",
		replicas: 2, requests: podspec.Requests("25m", "64Mi"),
		stores: true, gossips: true, addressFlag: "-alertmanager.sharding-ring.instance-addr", serves: true, grace: 60,
	}
)
