package validate

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/api/resource"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// Immutable returns the value of a field that cannot change. The recorded value wins over a default
// that has changed since. If the tenant wrote another value, that is an error.
func (v *Validator) Immutable(path *field.Path, recorded, wanted string) string {
	if recorded == "" {
		return wanted
	}
	if wanted != recorded && v.Written(path) {
		v.Invalid(path, wanted, "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", recorded)
	}
	return recorded
}

// OneOf checks an enumerated value. It returns the first choice if the value is empty or invalid.
func OneOf[T ~string](v *Validator, path *field.Path, value T, choices ...T) T {
	if slices.Contains(choices, value) {
		return value
	}
	if value != "" {
		v.Add(field.NotSupported(path, string(value), choices))
	}
	return choices[0]
}

// Count checks an optional number. It returns fallback if the number is unset or out of range.
func (v *Validator) Count(path *field.Path, value *int32, fallback, least, most int32) int32 {
	if value == nil {
		return fallback
	}
	if *value < least || *value > most {
		v.Invalid(path, *value, "must be between %d and %d", least, most)
		return fallback
	}
	return *value
}

// Duration checks an optional duration. It returns fallback if the duration is unset or invalid.
func (v *Validator) Duration(path *field.Path, text string, fallback, least time.Duration) time.Duration {
	if text == "" {
		return fallback
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < least {
		v.Invalid(path, text, "must be a duration of at least %s, such as 1h30m", least)
		return fallback
	}
	return d
}

// Name checks the optional name of an object in the cluster's namespace.
func (v *Validator) Name(path *field.Path, name string) {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		v.Invalid(path, name, "must be a name of lower-case letters, digits, '-' and '.'; objects are read from this namespace only")
	}
}

// RequiredName is Name for a field that must be set.
func (v *Validator) RequiredName(path *field.Path, name string) {
	if name == "" {
		v.Require(path, "name an object in this namespace")
	}
	v.Name(path, name)
}

// Selector checks labels that select nodes.
func (v *Validator) Selector(path *field.Path, labels map[string]string) {
	v.Add(metavalidation.ValidateLabels(labels, path)...)
}

// Labels checks the tenant's labels for our objects. It refuses a key under our prefix or
// Crossplane's. Any other label that we set too is allowed, and our value wins.
func (v *Validator) Labels(path *field.Path, labels map[string]string) {
	v.Selector(path, labels)
	v.unreserved(path, labels)
}

// Annotations checks annotations for our objects.
func (v *Validator) Annotations(path *field.Path, annotations map[string]string) {
	v.Add(apivalidation.ValidateAnnotations(annotations, path)...)
	v.unreserved(path, annotations)
}

func (v *Validator) unreserved(path *field.Path, entries map[string]string) {
	for key := range entries {
		if strings.HasPrefix(key, cluster.Prefix) || strings.HasPrefix(key, "crossplane.io/") {
			v.Forbid(path.Key(key), "this prefix is reserved; use a key of your own")
		}
	}
}

// SecretKey checks the name of a key within a Secret.
func (v *Validator) SecretKey(path *field.Path, key string) {
	if len(validation.IsConfigMapKey(key)) > 0 {
		v.Invalid(path, key, "must be a key of the Secret: letters, digits, '-', '_' and '.'")
	}
}

// Image checks an image reference.
func (v *Validator) Image(path *field.Path, image string) {
	if _, err := reference.ParseNormalizedNamed(image); err != nil {
		v.Invalid(path, image, "must be an image reference, such as registry.example.com/team/image:v1")
	}
}

const maxGeneration = 1_000_000

// Generation checks a counter by which a tenant replaces a credential. The result is never below
// reached, or reverting a commit would revive a revoked credential.
func (v *Validator) Generation(path *field.Path, wanted, reached int32) int32 {
	if wanted = v.Count(path, &wanted, reached, 0, maxGeneration); wanted < reached {
		v.Warnf("%s has reached %d and does not go back; set it to that, or to %d to replace it again", path, reached, reached+1)
	}
	return max(wanted, reached)
}

var sizePattern = regexp.MustCompile(`^\d{1,18}(\.\d{1,9})?([KMGTP]i|[kMGTP])?$`)

// ParseSize reads the size of a volume, and returns zero for invalid text. A size below 1Mi is
// invalid too, as it is more likely to lack its unit than to mean bytes.
func ParseSize(text string) resource.Quantity {
	if !sizePattern.MatchString(text) {
		return resource.Quantity{}
	}
	if size, err := resource.ParseQuantity(text); err == nil && size.CmpInt64(1<<20) >= 0 {
		return size
	}
	return resource.Quantity{}
}
