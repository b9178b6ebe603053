package backup

import (
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

var (
	backupField  = cluster.Spec.Child("datastore", "backup")
	restoreField = cluster.Spec.Child("datastore", "restore")
)

// credentialKeys are the entries that a bucket's Secret must have, by the URL's scheme.
var credentialKeys = map[string][]string{
	"s3":     {protocol.KeyS3ID, protocol.KeyS3Secret},
	"gs":     {protocol.KeyGCS},
	"azblob": {protocol.KeyAzure},
}

// A store is where snapshots are kept. It is a bucket if one is set, and otherwise a claim.
type store struct {
	claimName string
	bucket    *v1alpha1.Bucket
	field     *field.Path
}

func backupStore(c *cluster.Cluster) store {
	return store{c.Backup.ClaimName, c.Backup.Bucket, backupField}
}

func restoreStore(c *cluster.Cluster) store {
	return store{c.Restore.Spec.ClaimName, c.Restore.Spec.Bucket, restoreField}
}

func (s store) String() string {
	if s.bucket == nil {
		return "claim " + s.claimName
	}
	place, _, _ := strings.Cut(s.bucket.URL, "?")
	return place
}

// secrets returns the Secret with the bucket's credentials. It returns nil for a claim, and for a
// bucket that is reached with the pod's cloud identity.
func (s store) secrets() []cluster.SecretUse {
	if s.bucket == nil || s.bucket.SecretName == "" {
		return nil
	}
	scheme, _, _ := strings.Cut(s.bucket.URL, ":")
	return []cluster.SecretUse{{Name: s.bucket.SecretName, Keys: credentialKeys[strings.ToLower(scheme)], Field: s.field.Child("bucket", "secretName")}}
}

// attach gives a pod's main container access to the store. It returns the directory or the bucket URL
// for the helper's config.
func (s store) attach(pod *corev1.PodSpec, readOnly bool) (dir, bucketURL string) {
	if s.bucket == nil {
		mount(pod, podspec.ClaimVolume("backups", s.claimName, readOnly), snapshotsDir, readOnly)
		return snapshotsDir, ""
	}
	main := podspec.MainContainer(pod)
	main.Resources = podspec.Requests("50m", "128Mi") // An upload keeps a few parts in memory.
	if s.bucket.SecretName != "" {
		mount(pod, podspec.SecretVolume("bucket", s.bucket.SecretName), protocol.BucketDir, true)
		// The Secret need not have a CA, because Go ignores SSL_CERT_FILE if the file does not exist.
		main.Env = append(main.Env, podspec.Env("SSL_CERT_FILE", path.Join(protocol.BucketDir, protocol.KeyBucketCA)))
	}
	return "", s.bucket.URL
}

// labelClaim is on every pod that mounts a claim of snapshots, whichever cluster it is of.
const labelClaim = cluster.Prefix + "snapshots-claim"

// shareNode puts a pod on the node where the store's claim is mounted, since a follower keeps it
// mounted for good. The scheduler lets the first such pod go anywhere.
func (s store) shareNode(pod *corev1.PodTemplateSpec, required bool) {
	if s.bucket != nil {
		return
	}
	label := map[string]string{labelClaim: cluster.LabelValue(s.claimName)}
	maps.Copy(pod.Labels, label)
	term, affinity := podspec.AffinityTerm(label, corev1.LabelHostname), &corev1.PodAffinity{}
	if required {
		affinity.RequiredDuringSchedulingIgnoredDuringExecution = []corev1.PodAffinityTerm{term}
	} else {
		affinity.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.WeightedPodAffinityTerm{{Weight: 100, PodAffinityTerm: term}}
	}
	pod.Spec.Affinity = &corev1.Affinity{PodAffinity: affinity}
}

func (s store) accessModes(host *observed.Host) []corev1.PersistentVolumeAccessMode {
	if s.claimName == "" {
		return nil
	}
	return host.Named(&corev1.PersistentVolumeClaim{}, s.claimName).Claim().Spec.AccessModes
}

// spansNodes reports whether pods on several nodes can mount the store's claim at once.
func (s store) spansNodes(host *observed.Host) bool {
	return slices.Contains(s.accessModes(host), corev1.ReadWriteMany)
}
