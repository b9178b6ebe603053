package cortex

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxReplicas       = 100
	defaultVolumeSize = "10Gi"
)

// An install is one cluster's Cortex, checked and defaulted.
type install struct {
	c    *cluster.Cluster
	spec *v1alpha1.Cortex

	monolithic bool
	store      store
	overrides  cluster.Overrides
	ports      ports

	// parts are in the order in which they depend on each other, so that the
	// first that is not ready is the likeliest cause. The first holds the samples.
	parts []*part

	// These are nil when off.
	ruler, alertmanager *v1alpha1.CortexOptional
	agent               *agent

	// replication is how many ingesters get each sample.
	replication int32

	given, runtimeConfig tree.Map
	warnings             []string
}

// A part is a component as one cluster runs it.
type part struct {
	*component

	pods      int32
	volume    cluster.Volume
	overrides cluster.Overrides
}

func resolve(c *cluster.Cluster, k *validate.Check, spec *v1alpha1.Cortex) *install {
	mode := validate.OneOf(k, root.Child("mode"), spec.Mode, v1alpha1.CortexMonolithic, v1alpha1.CortexMicroservices)
	in := &install{
		c:            c,
		spec:         spec,
		monolithic:   mode == v1alpha1.CortexMonolithic,
		store:        resolveStore(k, spec.Storage),
		overrides:    k.Overrides(root, spec.Workload),
		ports:        portsOf(c),
		ruler:        ifOn(spec.Components.Ruler),
		alertmanager: ifOn(spec.Components.Alertmanager),
		replication:  1,
	}
	in.given = in.checkFile(k, root.Child("config"), spec.Config, configSections)
	in.runtimeConfig = in.checkFile(k, root.Child("runtimeConfig"), spec.RuntimeConfig, runtimeSections)
	checkRetention(k, spec.Retention)
	checkAccount(k, spec.ServiceAccount)
	in.checkPodIdentity(k)
	in.checkOwnBucket(k, ruler, in.ruler)
	in.checkOwnBucket(k, alertmanager, in.alertmanager)
	if in.monolithic {
		in.resolveMonolith(k)
	} else {
		in.resolveMicroservices(k)
	}
	if ptr.Deref(spec.Scrape, true) {
		in.agent = resolveAgent(c, k, spec.Prometheus)
	}
	return in
}

func ifOn(spec *v1alpha1.CortexOptional) *v1alpha1.CortexOptional {
	if spec == nil || spec.Off() {
		return nil
	}
	return spec
}

func (in *install) warn(path *field.Path, format string, args ...any) {
	in.warnings = append(in.warnings, path.String()+" "+fmt.Sprintf(format, args...))
}

func (of *component) path() *field.Path { return root.Child("components", of.field) }

func (in *install) add(k *validate.Check, of *component, spec v1alpha1.CortexStateless, storage *v1alpha1.Storage) {
	path := of.path()
	p := &part{
		component: of,
		pods:      k.Count(path.Child("replicas"), spec.Replicas, of.replicas, 1, maxReplicas),
		overrides: k.Overrides(path, spec.Workload),
	}
	if of.stateful {
		p.volume = k.Volume(in.c, path.Child("storage"), of.role, cmp.Or(storage, &v1alpha1.Storage{}), defaultVolumeSize)
	}
	in.parts = append(in.parts, p)
}

func (in *install) resolveMonolith(k *validate.Check) {
	specs := in.spec.Components
	in.add(k, monolith, v1alpha1.CortexStateless{Workload: specs.All.Workload}, specs.All.Storage)
	if in.parts[0].volume.Ephemeral && in.store.backend == backendVolume {
		in.warn(monolith.path().Child("storage"), "is ephemeral and there is no object store, so every sample is lost with the pod")
	}

	const ignored = "is ignored: in Monolithic mode, components.all configures the only pod"
	for _, of := range []*component{distributor, ingester, querier, queryFrontend, storeGateway, compactor} {
		if path := of.path(); k.Written(path) {
			in.warn(path, ignored)
		}
	}
	for _, of := range []*component{ruler, alertmanager} {
		if !k.Written(of.path()) {
			continue
		}
		for _, name := range []string{"replicas", "image", "resources", "podTemplate"} {
			if path := of.path().Child(name); k.Written(path) {
				in.warn(path, ignored)
			}
		}
	}
}

func (in *install) resolveMicroservices(k *validate.Check) {
	specs := in.spec.Components
	if in.store.backend == backendVolume {
		k.Require(root.Child("storage"), "Microservices share their blocks through an object store; set s3, gcs or azure, or use mode Monolithic")
	}
	if path := monolith.path(); k.Written(path) {
		in.warn(path, "is ignored: it configures Monolithic mode's pod")
	}
	in.add(k, ingester, specs.Ingester.CortexStateless, specs.Ingester.Storage)
	in.add(k, storeGateway, specs.StoreGateway.CortexStateless, specs.StoreGateway.Storage)
	in.add(k, compactor, specs.Compactor.CortexStateless, specs.Compactor.Storage)
	in.add(k, distributor, specs.Distributor, nil)
	in.add(k, querier, specs.Querier, nil)
	in.add(k, queryFrontend, specs.QueryFrontend, nil)
	if in.ruler != nil {
		in.add(k, ruler, in.ruler.CortexStateless, nil)
	}
	if in.alertmanager != nil {
		in.add(k, alertmanager, in.alertmanager.CortexStateless, nil)
	}
	in.resolveReplication(k)
}

var retentionPattern = regexp.MustCompile(`^(?:(\d{1,9})y)?(?:(\d{1,9})w)?(?:(\d{1,9})d)?(?:(\d{1,9})h)?$`)

func checkRetention(k *validate.Check, retention string) {
	if retention == "" || retention == "0" {
		return
	}
	const year = 365 * 24
	var hours int64
	if counts := retentionPattern.FindStringSubmatch(retention); counts != nil {
		for i, unit := range []int64{year, 7 * 24, 24, 1} {
			count, _ := strconv.ParseInt(counts[i+1], 10, 64) // a unit that is left out counts 0
			hours += count * unit
		}
	}
	if hours == 0 || hours > 100*year {
		k.Invalid(root.Child("retention"), retention, `must be between 1h and 100y, such as 36h, 30d or 1y, or "0" to keep samples for ever`)
	}
}

func checkAccount(k *validate.Check, account v1alpha1.CortexServiceAccount) {
	path := root.Child("serviceAccount")
	k.Name(path.Child("name"), account.Name)
	k.Annotations(path.Child("annotations"), account.Annotations)
	if account.Name != "" && len(account.Annotations) > 0 && k.Written(path.Child("annotations")) {
		k.Forbid(path.Child("annotations"), "a ServiceAccount of yours is never changed; annotate it yourself, or leave out name to have one composed")
	}
}
