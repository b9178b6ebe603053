// Package apiserver turns authentication, audit, encryption and rotated keys into the
// flags, files and sidecar of a control-plane pod, for every distribution.
package apiserver

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	configDir          = "/etc/managed-cluster/apiserver"
	authenticationFile = "authentication.json"
	auditPolicyFile    = "audit-policy.json"

	volumeConfig = "apiserver"
	volumeAudit  = "audit"

	// containerAudit names the sidecar whose log holds the audit events.
	containerAudit = "audit"
)

// Settings are the fields of the spec that go into the pod.
var Settings = []*field.Path{cluster.Spec.Child("authentication"), cluster.Spec.Child("audit")}

// keyFile returns the path of a pod's copy of one entry of its key Secret.
func keyFile(dataDir, entry string) string { return dataDir + "/access/" + entry }

// Files copies the keys that the flags name, so that they change only with the pod.
// The group may read the copies, because k0s runs the programs as other users in root's group.
func Files(c *cluster.Cluster, dataDir string) []protocol.File {
	var entries []string
	if c.Access.Encrypts {
		entries = append(entries, keys.EncryptionConfig)
	}
	if c.Access.Rotated {
		entries = append(entries, keys.TrustedCAs, keys.TrustedFrontProxyCAs, keys.TrustedServiceAccountKeys,
			keys.SigningCA, keys.SigningCAKey, keys.SigningServiceAccountKey)
	}
	var files []protocol.File
	for _, entry := range entries {
		files = append(files, protocol.File{From: protocol.KeysDir + "/" + entry, To: keyFile(dataDir, entry), Mode: 0o640})
	}
	return files
}

// Equip gives a control-plane pod the API server's config files and the audit sidecar.
func Equip(c *cluster.Cluster, pod *corev1.PodTemplateSpec) {
	mountConfig(c, pod)
	mountIdentity(c.Access.Identity, pod)
	if c.Access.AuditPolicy != "" {
		addAuditSidecar(c, &pod.Spec)
	}
}

// mountConfig mounts the API server's config files from the pod's annotations. From a ConfigMap they would
// reach a pod whose flags or version they were not written for.
func mountConfig(c *cluster.Cluster, pod *corev1.PodTemplateSpec) {
	var items []corev1.DownwardAPIVolumeFile
	for _, file := range []struct{ name, content string }{
		{authenticationFile, c.Access.Authentication}, {auditPolicyFile, c.Access.AuditPolicy}, {otherKeysFile, c.Access.Identity.OtherKeys},
	} {
		if file.content == "" {
			continue
		}
		annotation := cluster.Prefix + file.name
		manifest.Annotate(pod, annotation, file.content)
		items = append(items, corev1.DownwardAPIVolumeFile{
			Path: file.name, FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.annotations['" + annotation + "']"},
		})
	}
	if items == nil {
		return
	}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
		Name: volumeConfig, VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: items}},
	})
	main := podspec.MainContainer(&pod.Spec)
	main.VolumeMounts = append(main.VolumeMounts, podspec.ReadOnly(volumeConfig, configDir))
}

// addAuditSidecar adds a sidecar that prints the audit file. On the API server's own
// output the events would mix with its log, and k0s would cut them into pieces.
func addAuditSidecar(c *cluster.Cluster, pod *corev1.PodSpec) {
	sidecar := podspec.HelperContainer(c, containerAudit, "audit", podspec.ReadOnly(volumeAudit, protocol.AuditDir))
	// Kubernetes stops a native sidecar last, so it prints the events until the API server has exited.
	sidecar.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	if c.Distribution.RunsAsRoot {
		sidecar.SecurityContext = podspec.RestrictedContainer("DAC_OVERRIDE") // Only the file's owner may read it.
	}
	pod.InitContainers = slices.Insert(pod.InitContainers, 1, sidecar)
	pod.Volumes = append(pod.Volumes, podspec.EmptyDir(volumeAudit))
	main := podspec.MainContainer(pod)
	main.VolumeMounts = append(main.VolumeMounts, podspec.Mount(volumeAudit, protocol.AuditDir))
}
