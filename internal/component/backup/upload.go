package backup

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// UploadPod returns a pod that writes public documents to a bucket with the backups' program, and the
// overrides that place it. The kubelet starts the program again until it succeeds.
func UploadPod(c *cluster.Cluster, meta metav1.ObjectMeta, bucket v1alpha1.Bucket, documents []protocol.Document) (*corev1.PodTemplateSpec, cluster.Overrides) {
	pod, _ := jobPod(c, meta, c.HelperImage, "upload", corev1.RestartPolicyOnFailure)
	pod.Spec.AutomountServiceAccountToken = new(false)
	_, address := store{bucket: &bucket}.attach(&pod.Spec, false)
	podspec.SetHelperConfig(pod, helperConfig(protocol.PodConfig{Upload: &protocol.Upload{BucketURL: address, WorkDir: scratchDir, Documents: documents}}))
	return pod, placement(c)
}

// BucketSecrets returns the Secret that a bucket needs, if it needs one. parent is the field that has the bucket.
func BucketSecrets(bucket v1alpha1.Bucket, parent *field.Path) []cluster.SecretUse {
	return store{bucket: &bucket, field: parent}.secrets()
}

// LastFailure quotes the last container of a Job that failed, if any has.
func LastFailure(in component.Input, job *batchv1.Job) string {
	return terminationMessage(in, map[string]string{batchv1.JobNameLabel: job.Name}, time.Time{})
}
