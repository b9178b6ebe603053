package integration

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	psa "k8s.io/pod-security-admission/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// enforcePodSecurity makes a namespace named for each level, and shows that the
// API server enforces it.
func enforcePodSecurity(t *testing.T, host *rig.Host) {
	t.Helper()
	onHostNetwork := &corev1.Pod{Spec: corev1.PodSpec{HostNetwork: true, Containers: []corev1.Container{{Name: "main", Image: "image"}}}}
	for _, level := range []psa.Level{psa.LevelPrivileged, psa.LevelBaseline, psa.LevelRestricted} {
		host.Namespace(t, string(level), map[string]string{psa.EnforceLevelLabel: string(level)})
		err := admit(t, host, onHostNetwork, level)
		if refused := err != nil && strings.Contains(err.Error(), "PodSecurity"); refused == (level == psa.LevelPrivileged) {
			t.Fatalf("a pod on the host's network under Pod Security %s: got error %v", level, err)
		}
	}
}

func admit(t *testing.T, host *rig.Host, pod *corev1.Pod, level psa.Level) error {
	t.Helper()
	pod = pod.DeepCopy()
	pod.Name, pod.Namespace = "pod", string(level)
	return host.Create(t.Context(), pod, client.DryRunAll)
}

func promisedLevel(pod *corev1.Pod, distribution string) psa.Level {
	switch pod.Labels["app.kubernetes.io/component"] {
	case "agent", "flatcar-update-agent", "aperture-agent":
		return psa.LevelPrivileged
	case "control-plane":
		if distribution == "k0s" {
			return psa.LevelBaseline
		}
	}
	return psa.LevelRestricted
}

// podOf returns the pod that a workload's controller would create, or nil.
func podOf(t *testing.T, u *unstructured.Unstructured) *corev1.Pod {
	t.Helper()
	var template corev1.PodTemplateSpec
	switch u.GetKind() {
	case "Deployment":
		template = rig.As[appsv1.Deployment](t, u).Spec.Template
	case "DaemonSet":
		template = rig.As[appsv1.DaemonSet](t, u).Spec.Template
	case "Job":
		template = rig.As[batchv1.Job](t, u).Spec.Template
	case "CronJob":
		template = rig.As[batchv1.CronJob](t, u).Spec.JobTemplate.Spec.Template
	case "StatefulSet":
		spec := rig.As[appsv1.StatefulSet](t, u).Spec
		template = spec.Template
		for _, claim := range spec.VolumeClaimTemplates {
			source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}
			template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: source})
		}
	default:
		return nil
	}
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}
