package podspec

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// EmptyDir is a scratch volume.
func EmptyDir(name string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}
}

// SecretVolume mounts a Secret, readable by the pod's group and by no one else.
func SecretVolume(name, secret string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		Secret: &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o440))},
	}}
}

// KeysVolume mounts a Secret that is made from the cluster's keys. It also projects the record's CA
// fingerprint, so the pod cannot start until the keys are on record. Before that, the keys might
// still be replaced.
func KeysVolume(c *cluster.Cluster, name, role string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		DefaultMode: new(int32(0o440)),
		Sources: []corev1.VolumeProjection{
			{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: c.ObjectName(role)}}},
			{ConfigMap: &corev1.ConfigMapProjection{
				LocalObjectReference: corev1.LocalObjectReference{Name: c.ObjectName(cluster.RoleState)},
				Items:                []corev1.KeyToPath{{Key: protocol.RecordCAFingerprint, Path: ".caFingerprint"}},
			}},
		},
	}}}
}

// ConfigMapVolume mounts a ConfigMap.
func ConfigMapVolume(name, configMap string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: configMap}},
	}}
}

// ClaimVolume mounts a PersistentVolumeClaim.
func ClaimVolume(name, claim string, readOnly bool) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim, ReadOnly: readOnly},
	}}
}

// HostPath mounts a path of the node.
func HostPath(name, path string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: path}}}
}

// Mount mounts a volume for writing.
func Mount(name, path string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: name, MountPath: path}
}

// ReadOnly mounts a volume for reading.
func ReadOnly(name, path string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: name, MountPath: path, ReadOnly: true}
}

// Storage gives a StatefulSet's pods the named volumes: as claim templates or,
// if the volume is ephemeral, as emptyDirs.
func Storage(volume cluster.Volume, names ...string) (templates []corev1.PersistentVolumeClaim, emptyDirs []corev1.Volume) {
	for _, name := range names {
		if volume.Ephemeral {
			emptyDirs = append(emptyDirs, EmptyDir(name))
		} else {
			templates = append(templates, corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: ClaimSpec(volume)})
		}
	}
	return templates, emptyDirs
}

// ClaimSpec asks for a volume. With no class the field stays unset, since an
// empty one turns dynamic provisioning off.
func ClaimSpec(volume cluster.Volume) corev1.PersistentVolumeClaimSpec {
	spec := corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: volume.Size}},
	}
	if volume.ClassName != "" {
		spec.StorageClassName = &volume.ClassName
	}
	return spec
}
