// Package apiserver turns authentication, audit, encryption and rotated keys into the
// flags, files and sidecar of a control-plane pod, for every distribution. Of the
// builders it may import inpod.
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

	// ContainerAudit has the audit events as its log.
	ContainerAudit = "audit"
)

// Settings are the fields of the spec that go into the pod.
var Settings = []*field.Path{cluster.Spec.Child("authentication"), cluster.Spec.Child("audit")}

// keyFile is where a pod has its copy of an entry of its keys.
func keyFile(dataDir, entry string) string { return dataDir + "/access/" + entry }

// Files copies the keys that the flags name, so that they change only with the pod.
// Under k0s the programs are not root, but are of its group.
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
	if c.Access.AuditPolicy != "" {
		addAuditor(c, &pod.Spec)
	}
}

// mountConfig keeps the files in the pod's annotations. In a ConfigMap they would
// reach a pod whose flags or version they were not written for.
func mountConfig(c *cluster.Cluster, pod *corev1.PodTemplateSpec) {
	var items []corev1.DownwardAPIVolumeFile
	for _, file := range []struct{ name, content string }{
		{authenticationFile, c.Access.Authentication}, {auditPolicyFile, c.Access.AuditPolicy},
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

// addAuditor prints the audit file in a container of its own. On the API server's
// output the events would mix with its log, and k0s would cut them into pieces.
func addAuditor(c *cluster.Cluster, pod *corev1.PodSpec) {
	auditor := podspec.HelperContainer(c, ContainerAudit, "audit", podspec.ReadOnly(volumeAudit, protocol.AuditDir))
	// As a sidecar among the init containers it is stopped after the API server.
	auditor.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	if c.Distribution.RunsAsRoot {
		auditor.SecurityContext = podspec.RestrictedContainer("DAC_OVERRIDE") // the file is for its writer's eyes alone
	}
	pod.InitContainers = slices.Insert(pod.InitContainers, 1, auditor)
	pod.Volumes = append(pod.Volumes, podspec.EmptyDir(volumeAudit))
	main := podspec.MainContainer(pod)
	main.VolumeMounts = append(main.VolumeMounts, podspec.Mount(volumeAudit, protocol.AuditDir))
}
