package machines

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var inputField = field.NewPath("input", "machines")

// resolveClasses checks the Input's machines. For each class it returns a pool that has only what the class decides.
func resolveClasses(v *validate.Validator, given v1beta1.Machines) map[string]cluster.MachinePool {
	if infrastructure, path := given.Infrastructure, inputField.Child("infrastructure"); infrastructure != nil {
		checkProviderObject(v, path, *infrastructure)
		if strings.HasSuffix(infrastructure.Kind, clusterv1.TemplateSuffix) {
			v.Invalid(path.Child("kind"), infrastructure.Kind, "must be the provider's cluster and not a template, such as AWSCluster")
		}
		if infrastructure.Spec["controlPlaneEndpoint"] != nil {
			v.Forbid(path.Child("spec", "controlPlaneEndpoint"), "the function sets this to each cluster's address; remove it")
		}
	}

	pools := map[string]cluster.MachinePool{}
	for _, name := range slices.Sorted(maps.Keys(given.Classes)) {
		class, path := given.Classes[name], inputField.Child("classes", name)
		checkClass(v, path, class)
		class.Format = validate.OneOf(v, path.Child("format"), class.Format, v1beta1.CloudConfig, v1beta1.Ignition)
		pools[name] = cluster.MachinePool{
			Class:          class,
			StartupTimeout: timeout(v, path.Child("startupTimeout"), class.StartupTimeout, 20*time.Minute, 30*time.Second),
			SilenceTimeout: timeout(v, path.Child("silenceTimeout"), class.SilenceTimeout, 5*time.Minute, time.Second),
		}
	}
	return pools
}

func timeout(v *validate.Validator, path *field.Path, text string, fallback, least time.Duration) time.Duration {
	length := v.Duration(path, text, fallback, least)
	if length > 365*24*time.Hour {
		v.Invalid(path, text, "must be at most 8760h")
	}
	return length
}

var (
	kindPattern = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,62}$`)
	flagPattern = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)
)

func checkProviderObject(v *validate.Validator, path *field.Path, object v1beta1.ProviderObject) {
	version, err := schema.ParseGroupVersion(object.APIVersion)
	if err != nil || !strings.Contains(version.Group, ".") || len(validation.IsDNS1123Subdomain(version.Group))+len(validation.IsDNS1035Label(version.Version)) > 0 {
		v.Invalid(path.Child("apiVersion"), object.APIVersion, "must be the provider's group and version, such as infrastructure.cluster.x-k8s.io/v1beta2")
	}
	if !kindPattern.MatchString(object.Kind) {
		v.Invalid(path.Child("kind"), object.Kind, "must be one of the provider's kinds, with its capitals")
	}
	v.Annotations(path.Child("annotations"), object.Annotations)
	v.Config(path.Child("spec"), object.Spec)
}

// capacityKeys are the resources that the autoscaler can be told of. All but gpu-type are quantities.
var capacityKeys = []string{"cpu", "memory", "ephemeral-disk", "maxPods", "gpu-type", "gpu-count"}

// ownFlags are the kubelet's flags that other fields set.
var ownFlags = map[string]string{"node-labels": "each pool's nodeLabels", "register-with-taints": "each pool's nodeTaints", "hostname-override": "the class's nodeName"}

func checkClass(v *validate.Validator, path *field.Path, class v1beta1.MachineClass) {
	checkProviderObject(v, path, class.ProviderObject)
	if kindPattern.MatchString(class.Kind) && !strings.HasSuffix(class.Kind, clusterv1.TemplateSuffix) {
		v.Invalid(path.Child("kind"), class.Kind, "must be the provider's machine template, such as AWSMachineTemplate")
	}
	if _, isObject := tree.Get(class.Spec, "template.spec").(tree.Map); !isObject {
		v.Require(path.Child("spec", "template", "spec"), "a machine template has the machine's settings here")
	}
	for _, name := range slices.Sorted(maps.Keys(class.KubeletArgs)) {
		if at := path.Child("kubeletArgs").Key(name); !flagPattern.MatchString(name) {
			v.Forbid(at, "must be the name of a flag without its dashes, such as cloud-provider")
		} else if instead := ownFlags[name]; instead != "" {
			v.Forbid(at, "use %s", instead)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(class.Capacity)) {
		at, value := path.Child("capacity").Key(key), class.Capacity[key]
		if !slices.Contains(capacityKeys, key) {
			v.Forbid(at, "must be one of %s", strings.Join(capacityKeys, ", "))
		} else if _, err := resource.ParseQuantity(value); err != nil && key != "gpu-type" {
			v.Invalid(at, value, "must be a quantity, such as 4 or 16Gi")
		}
	}
}
