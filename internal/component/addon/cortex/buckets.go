package cortex

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// withOwnBuckets returns the spec with the placeholders in its buckets replaced. Cortex
// has no prefix setting, so clusters that share a bucket read each other's samples, and
// the shortest retention deletes the blocks of all.
func withOwnBuckets(c *cluster.Cluster, v *validate.Validator, spec v1alpha1.Cortex) *v1alpha1.Cortex {
	expand := func(path *field.Path, bucket *string, isUsed bool) {
		if isUsed && *bucket != "" && v.FromPlatform(path) && !cluster.HasPlaceholders(*bucket) {
			v.Unusable(path, "", "the Composition gives other clusters the same one, so they would read and delete each other's data; ask the platform team to put {namespace} and {name} in its name")
		}
		*bucket = c.Expand(*bucket)
	}

	// A backend in the tenant's spec replaces that of the platform's defaults.
	path, storage := root.Child("storage"), &spec.Storage
	s3, gcs, azure := path.Child(backendS3), path.Child(backendGCS), path.Child(backendAzure)
	byDefault := !v.Written(s3) && !v.Written(gcs) && !v.Written(azure)
	if storage.S3 != nil {
		storage.S3 = new(*storage.S3)
		expand(s3.Child("bucket"), &storage.S3.Bucket, byDefault || v.Written(s3))
	}
	if storage.GCS != nil {
		storage.GCS = new(*storage.GCS)
		expand(gcs.Child("bucket"), &storage.GCS.Bucket, byDefault || v.Written(gcs))
	}
	if storage.Azure != nil {
		storage.Azure = new(*storage.Azure)
		expand(azure.Child("container"), &storage.Azure.Container, byDefault || v.Written(azure))
	}
	if given := ifOn(spec.Components.Ruler); given != nil {
		spec.Components.Ruler = new(*given)
		expand(ruler.path().Child("bucket"), &spec.Components.Ruler.Bucket, true)
	}
	if given := ifOn(spec.Components.Alertmanager); given != nil {
		spec.Components.Alertmanager = new(*given)
		expand(alertmanager.path().Child("bucket"), &spec.Components.Alertmanager.Bucket, true)
	}
	return &spec
}
