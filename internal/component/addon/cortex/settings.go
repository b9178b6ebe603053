package cortex

import (
	"cmp"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxReplicas       = 100
	defaultVolumeSize = "10Gi"
)

// An install is one cluster's Cortex, checked and defaulted.
type install struct {
	in   component.Input
	c    *cluster.Cluster
	spec *v1alpha1.Cortex

	monolithic bool
	store      store
	overrides  cluster.Overrides
	ports      ports

	// parts are in dependency order, so that the first unready part is the likeliest cause
	// of a failure. parts[0] is the ingester or the monolith, which holds the samples.
	parts []*part

	// ruler, alertmanager and agent are each nil when turned off.
	ruler, alertmanager *v1alpha1.CortexOptional
	agent               *agent

	// replication is how many ingesters get each sample.
	replication int32

	// given and runtimeConfig are checked copies of the tenant's config and runtime config.
	given, runtimeConfig tree.Map
}

// A part is a target with one cluster's settings for it.
type part struct {
	*target

	pods      int32
	volume    cluster.Volume
	overrides cluster.Overrides
}

func resolve(in component.Input, v *validate.Validator, spec *v1alpha1.Cortex) *install {
	c := in.Cluster
	mode := validate.OneOf(v, root.Child("mode"), spec.Mode, v1alpha1.CortexMonolithic, v1alpha1.CortexMicroservices)
	cx := &install{
		in:            in,
		c:             c,
		spec:          spec,
		monolithic:    mode == v1alpha1.CortexMonolithic,
		store:         resolveStore(v, spec.Storage),
		overrides:     podspec.ResolveOverrides(v, root, spec.Workload),
		ports:         portsOf(c),
		ruler:         ifOn(spec.Components.Ruler),
		alertmanager:  ifOn(spec.Components.Alertmanager),
		replication:   1,
		given:         checkFile(v, root.Child("config"), spec.Config, configSections),
		runtimeConfig: checkFile(v, root.Child("runtimeConfig"), spec.RuntimeConfig, runtimeSections),
	}
	checkRetention(v, spec.Retention)
	checkAccount(v, spec.ServiceAccount)
	cx.checkPodIdentity(v)
	cx.checkOwnBucket(v, ruler, cx.ruler)
	cx.checkOwnBucket(v, alertmanager, cx.alertmanager)
	if cx.monolithic {
		cx.resolveMonolith(v)
	} else {
		cx.resolveMicroservices(v)
	}
	if ptr.Deref(spec.Scrape, true) {
		cx.agent = resolveAgent(c, v, spec.Prometheus)
	}
	return cx
}

func ifOn(spec *v1alpha1.CortexOptional) *v1alpha1.CortexOptional {
	if spec == nil || spec.Off() {
		return nil
	}
	return spec
}

func (of *target) path() *field.Path { return root.Child("components", of.field) }

func (cx *install) add(v *validate.Validator, of *target, spec v1alpha1.CortexStateless, storage *v1alpha1.Storage) {
	path := of.path()
	p := &part{
		target:    of,
		pods:      v.Count(path.Child("replicas"), spec.Replicas, of.replicas, 1, maxReplicas),
		overrides: podspec.ResolveOverrides(v, path, spec.Workload),
	}
	if of.stateful {
		p.volume = volume.Resolve(cx.in, v, path.Child("storage"), of.role, cmp.Or(storage, &v1alpha1.Storage{}), defaultVolumeSize)
	}
	cx.parts = append(cx.parts, p)
}

func (cx *install) resolveMonolith(v *validate.Validator) {
	specs := cx.spec.Components
	cx.add(v, monolith, v1alpha1.CortexStateless{Workload: specs.All.Workload}, specs.All.Storage)
	if cx.parts[0].volume.Ephemeral && cx.store.backend == backendVolume {
		v.Warnf("%s is ephemeral and there is no object store, so every sample is lost with the pod", monolith.path().Child("storage"))
	}

	const ignored = "%s is ignored: in Monolithic mode, components.all configures the only pod"
	for _, of := range []*target{distributor, ingester, querier, queryFrontend, storeGateway, compactor} {
		if path := of.path(); v.Written(path) {
			v.Warnf(ignored, path)
		}
	}
	for _, of := range []*target{ruler, alertmanager} {
		for _, name := range []string{"replicas", "image", "resources", "podTemplate"} {
			if path := of.path().Child(name); v.Written(path) {
				v.Warnf(ignored, path)
			}
		}
	}
}

func (cx *install) resolveMicroservices(v *validate.Validator) {
	specs := cx.spec.Components
	if cx.store.backend == backendVolume {
		v.Require(root.Child("storage"), "Microservices share their blocks through an object store; set s3, gcs or azure, or use mode Monolithic")
	}
	if path := monolith.path(); v.Written(path) {
		v.Warnf("%s is ignored: it configures Monolithic mode's pod", path)
	}
	cx.add(v, ingester, specs.Ingester.CortexStateless, specs.Ingester.Storage)
	cx.add(v, storeGateway, specs.StoreGateway.CortexStateless, specs.StoreGateway.Storage)
	cx.add(v, compactor, specs.Compactor.CortexStateless, specs.Compactor.Storage)
	cx.add(v, distributor, specs.Distributor, nil)
	cx.add(v, querier, specs.Querier, nil)
	cx.add(v, queryFrontend, specs.QueryFrontend, nil)
	if cx.ruler != nil {
		cx.add(v, ruler, cx.ruler.CortexStateless, nil)
	}
	if cx.alertmanager != nil {
		cx.add(v, alertmanager, cx.alertmanager.CortexStateless, nil)
	}
	cx.resolveReplication(v)
	cx.stepReplication(cx.in.Host)
}

var retentionPattern = regexp.MustCompile(`^(?:(\d{1,9})y)?(?:(\d{1,9})w)?(?:(\d{1,9})d)?(?:(\d{1,9})h)?$`)

func checkRetention(v *validate.Validator, retention string) {
	if retention == "" || retention == "0" {
		return
	}
	const year = 365 * 24
	var hours int64
	if counts := retentionPattern.FindStringSubmatch(retention); counts != nil {
		for i, unit := range []int64{year, 7 * 24, 24, 1} {
			count, _ := strconv.ParseInt(counts[i+1], 10, 64) // A unit that is left out counts as 0.
			hours += count * unit
		}
	}
	if hours == 0 || hours > 100*year {
		v.Invalid(root.Child("retention"), retention, `must be between 1h and 100y, such as 36h, 30d or 1y, or "0" to keep samples for ever`)
	}
}

func checkAccount(v *validate.Validator, account v1alpha1.CortexServiceAccount) {
	path := root.Child("serviceAccount")
	v.Name(path.Child("name"), account.Name)
	v.Annotations(path.Child("annotations"), account.Annotations)
	if account.Name != "" && len(account.Annotations) > 0 && v.Written(path.Child("annotations")) {
		v.Forbid(path.Child("annotations"), "a ServiceAccount of yours is never changed; annotate it yourself, or leave out name to have one composed")
	}
}
