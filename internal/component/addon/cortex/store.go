package cortex

import (
	"maps"
	"net"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// These are Cortex's names for the backends. The spec uses the same names for the object stores.
const (
	backendVolume = "filesystem"
	backendS3     = "s3"
	backendGCS    = "gcs"
	backendAzure  = "azure"
)

// These are the keys of the tenant's Secret.
const (
	keyS3ID     = "AWS_ACCESS_KEY_ID"
	keyS3Secret = "AWS_SECRET_ACCESS_KEY"
	keyGCS      = "key.json"
	keyAzure    = "AZURE_STORAGE_KEY"
)

// A store is where blocks, rules and alerts are kept.
type store struct {
	backend string

	// bucketKey is the key for bucket in the backend's section of the config. settings are the
	// section's other keys.
	bucket, bucketKey string
	settings          []setting

	// secret has no name if the pods' own identity is to be used.
	secret cluster.SecretUse
}

// A setting is a dotted key of Cortex's config, and its value.
type setting struct {
	key   string
	value any
}

var (
	bucketPattern  = regexp.MustCompile(`^[A-Za-z0-9][-A-Za-z0-9._]+[A-Za-z0-9]$`)
	regionPattern  = regexp.MustCompile(`^[-A-Za-z0-9_]*$`)
	accountPattern = regexp.MustCompile(`^[a-z0-9]{3,24}$`)
)

func resolveStore(v *validate.Validator, spec v1alpha1.CortexStorage) store {
	path := root.Child("storage")
	isSet := map[string]bool{backendAzure: spec.Azure != nil, backendGCS: spec.GCS != nil, backendS3: spec.S3 != nil}
	backends := slices.DeleteFunc(slices.Sorted(maps.Keys(isSet)), func(b string) bool { return !isSet[b] })
	// The tenant's choice replaces that of the platform's defaults.
	if written := slices.DeleteFunc(slices.Clone(backends), func(b string) bool { return !v.Written(path.Child(b)) }); len(written) > 0 {
		backends = written
	}
	if len(backends) == 0 {
		return store{backend: backendVolume, bucketKey: "dir", bucket: dataDir + "/blocks"}
	}
	if len(backends) > 1 {
		v.Forbid(path, "has %s; set only one", strings.Join(backends, " and "))
	}

	switch path = path.Child(backends[0]); backends[0] {
	case backendS3:
		return s3Store(v, path, spec.S3)
	case backendGCS:
		return store{
			backend: backendGCS, bucketKey: "bucket_name", bucket: checkBucket(v, path.Child("bucket"), spec.GCS.Bucket),
			secret: secretUse(v, path, spec.GCS.SecretName, keyGCS),
		}
	default:
		return azureStore(v, path, spec.Azure)
	}
}

func s3Store(v *validate.Validator, path *field.Path, spec *v1alpha1.CortexS3) store {
	if len(spec.Region) > 63 || !regionPattern.MatchString(spec.Region) {
		v.Invalid(path.Child("region"), spec.Region, "must be a region's name, such as eu-west-1")
	}
	endpoint := spec.Endpoint
	switch {
	case endpoint != "":
		checkEndpoint(v, path.Child("endpoint"), endpoint)
	case spec.Region == "":
		v.Require(path.Child("region"), "set region for Amazon S3, or endpoint for another server")
	case strings.HasPrefix(spec.Region, "cn-"):
		endpoint = "s3." + spec.Region + ".amazonaws.com.cn"
	default:
		endpoint = "s3." + spec.Region + ".amazonaws.com"
	}
	return store{
		backend: backendS3, bucketKey: "bucket_name", bucket: checkBucket(v, path.Child("bucket"), spec.Bucket),
		settings: []setting{{"endpoint", endpoint}, {"region", orUnset(spec.Region)}, {"insecure", spec.Insecure}},
		secret:   secretUse(v, path, spec.SecretName, keyS3ID, keyS3Secret),
	}
}

func azureStore(v *validate.Validator, path *field.Path, spec *v1alpha1.CortexAzure) store {
	if spec.Account == "" {
		v.Require(path.Child("account"), "name the storage account")
	} else if !accountPattern.MatchString(spec.Account) {
		v.Invalid(path.Child("account"), spec.Account, "must be 3 to 24 lower-case letters and digits")
	}
	if spec.EndpointSuffix != "" {
		checkEndpoint(v, path.Child("endpointSuffix"), spec.EndpointSuffix)
	}
	s := store{
		backend: backendAzure, bucketKey: "container_name", bucket: checkBucket(v, path.Child("container"), spec.Container),
		settings: []setting{{"account_name", spec.Account}, {"endpoint_suffix", orUnset(spec.EndpointSuffix)}},
		secret:   secretUse(v, path, spec.SecretName, keyAzure),
	}
	if spec.SecretName != "" {
		s.settings = append(s.settings, setting{"account_key", azurePlaceholder})
	}
	return s
}

func orUnset(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func secretUse(v *validate.Validator, backend *field.Path, name string, keys ...string) cluster.SecretUse {
	path := backend.Child("secretName")
	v.Name(path, name)
	return cluster.SecretUse{Name: name, Keys: keys, Field: path}
}

func checkBucket(v *validate.Validator, path *field.Path, name string) string {
	if name == "" {
		v.Require(path, "name one that holds no other cluster's data")
	} else if len(name) > 222 || !bucketPattern.MatchString(name) {
		v.Invalid(path, name, "must be a name alone, such as team-a-metrics, with no scheme and no prefix")
	}
	return name
}

func checkEndpoint(v *validate.Validator, path *field.Path, endpoint string) {
	const want = "must be a host or host:port, such as storage.example.com:9000, with no scheme and no path"
	if strings.Contains(endpoint, "@") {
		v.Forbid(path, want+"; credentials go in the Secret") // The value is not shown, since it may hold a password.
		return
	}
	host, port, err := net.SplitHostPort(endpoint)
	if err != nil {
		host, port, err = net.SplitHostPort(endpoint + ":443")
	}
	if _, portErr := netutils.ParsePort(port, false); err != nil || portErr != nil || !cluster.ValidHost(host) {
		v.Invalid(path, endpoint, want)
	}
}

func (cx *install) checkOwnBucket(v *validate.Validator, of *target, spec *v1alpha1.CortexOptional) {
	if spec == nil || spec.Bucket == "" {
		return
	}
	path := of.path().Child("bucket")
	checkBucket(v, path, spec.Bucket)
	if cx.store.backend == backendVolume {
		v.Forbid(path, "needs an object store; set %s, or leave this out to use the pod's volume", root.Child("storage"))
	}
}

func (cx *install) checkPodIdentity(v *validate.Validator) {
	if cx.store.backend == backendVolume || cx.store.secret.Name != "" {
		return
	}
	location := []*field.Path{ruler.path().Child("bucket"), alertmanager.path().Child("bucket")}
	for _, name := range []string{"bucket", "endpoint", "account", "container", "endpointSuffix"} {
		location = append(location, root.Child("storage", cx.store.backend, name))
	}
	v.PodIdentity(cx.c, cx.store.secret.Field, location...)
}

// configure points one of Cortex's storage sections at a bucket in the store.
func (s store) configure(config *tree.Config, section, bucket string) {
	config.Own(section+".backend", s.backend)
	prefix := section + "." + s.backend + "."
	config.Own(prefix+s.bucketKey, bucket)
	for _, setting := range s.settings {
		config.Own(prefix+setting.key, setting.value)
	}
}

// azurePlaceholder takes the place of Azure's account key in the ConfigMap. The helper fills in the key
// when the pod starts.
const azurePlaceholder = "from-the-secret"

// authorize gives a pod the store's credentials. It returns the config file
// that Cortex is then to read.
func (s store) authorize(c *cluster.Cluster, pod *corev1.PodTemplateSpec) (configFile string) {
	main, secret := podspec.MainContainer(&pod.Spec), s.secret.Name
	switch {
	case secret == "" && s.backend == backendAzure:
		// Azure's webhook ignores a pod without this label, whatever its ServiceAccount.
		pod.Labels["azure.workload.identity/use"] = "true"
	case secret == "":
	case s.backend == backendS3:
		main.Env = append(main.Env, podspec.SecretEnv(keyS3ID, secret, keyS3ID), podspec.SecretEnv(keyS3Secret, secret, keyS3Secret))
	case s.backend == backendGCS:
		pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.SecretVolume("credentials", secret))
		main.VolumeMounts = append(main.VolumeMounts, podspec.ReadOnly("credentials", credentialsDir))
		main.Env = append(main.Env, podspec.Env("GOOGLE_APPLICATION_CREDENTIALS", credentialsDir+"/"+keyGCS))
	case s.backend == backendAzure:
		// The helper writes the key into a copy of the config. The only other way to pass it is a
		// flag, and Cortex shows its flags to anyone who asks for /debug/pprof/cmdline.
		completed := credentialsDir + "/" + configKey
		memory := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: "credentials", VolumeSource: memory})
		main.VolumeMounts = append(main.VolumeMounts, podspec.ReadOnly("credentials", credentialsDir))
		prepare := podspec.HelperContainer(c, "azure-key", "prepare", podspec.ReadOnly("config", configDir), podspec.Mount("credentials", credentialsDir))
		prepare.Env = []corev1.EnvVar{podspec.SecretEnv(keyAzure, secret, keyAzure)}
		pod.Spec.InitContainers = []corev1.Container{prepare}
		podspec.SetHelperConfig(pod, protocol.PodConfig{Prepare: &protocol.Prepare{Config: &protocol.Config{
			From: configDir + "/" + configKey, To: completed,
			Secrets: []protocol.SecretValue{{Placeholder: azurePlaceholder, Env: keyAzure, Base64: true}},
		}}})
		return completed
	}
	return configDir + "/" + configKey
}
