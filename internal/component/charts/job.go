package charts

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// rolePrefix starts the role of each Job, and of the Secret with its config.
const rolePrefix = "charts-run-"

// These annotations on a Job say what it was made for.
const (
	annotationPlan     = cluster.Prefix + "plan"
	annotationAttempt  = cluster.Prefix + "attempt"
	annotationSettings = cluster.Prefix + "pod-settings"
)

// startErrors are the exit codes with which container runtimes report a command that they cannot start.
var startErrors = []int32{126, 127, 128}

// resolveInstaller returns the overrides of the Job's pod. The pod runs on the control plane's nodes
// unless spec.chartInstaller says otherwise. With enforced charts only the platform's choice of nodes
// counts, or a tenant could stop the Job with a selector that matches none.
func resolveInstaller(in component.Input, v *validate.Validator) []cluster.Overrides {
	c := in.Cluster
	own := podspec.ResolveOverrides(v, installerField, in.Spec.ChartInstaller)
	for _, key := range []string{"serviceAccountName", "serviceAccount"} {
		if tree.At(own.PodTemplate, "spec", key) != nil {
			v.Forbid(installerField.Child("podTemplate", "spec", key), "the Job reports with a ServiceAccount of its own; remove this")
		}
	}
	placement := cluster.Overrides{Field: installerField}
	placement.PodTemplate = tree.Map{}
	for _, key := range []string{"spec.nodeSelector", "spec.affinity.nodeAffinity", "spec.tolerations", "spec.imagePullSecrets"} {
		value := tree.Get(c.ControlPlane.Overrides.PodTemplate, key)
		if c.Enforces(own) && (key == "spec.nodeSelector" || key == "spec.affinity.nodeAffinity") {
			value = c.PlatformValue("controlPlane.podTemplate." + key)
		}
		if tree.Get(own.PodTemplate, key) == nil {
			tree.Set(placement.PodTemplate, key, value)
		}
	}
	return []cluster.Overrides{placement, own}
}

// A job is one attempt at a plan, and the Secret with its config.
type job struct {
	component.Workload

	config *corev1.Secret
}

func (r runs) newJob(attempt int) job {
	c := r.in.Cluster
	meta := c.Meta(role, rolePrefix+cluster.Hash(r.plan.hash, strconv.Itoa(attempt), r.settings))
	config := &corev1.Secret{ObjectMeta: *meta.DeepCopy(), Data: map[string][]byte{protocol.ChartsFile: []byte(tree.JSON(protocol.Charts{
		Version: protocol.Version, ChartsRun: protocol.ChartsRun{Plan: r.plan.hash, Attempt: attempt},
		Server: c.InternalAddress().URL(), ReportTo: c.ObjectName(roleReport),
		Lineage: cluster.Hash(string(r.in.Host.Composite.UID)), Retry: cluster.Hash(r.in.Host.Composite.Annotations[protocol.AnnotationRetryCharts]),
		Releases: r.plan.releases,
	}))}}

	object := &batchv1.Job{ObjectMeta: *meta.DeepCopy(), Spec: batchv1.JobSpec{
		// The function makes the next attempt, since it knows when one can succeed.
		BackoffLimit:          new(int32(0)),
		ActiveDeadlineSeconds: new(int64(r.plan.deadline().Seconds())),
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action: batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{
				ContainerName: new(podspec.Main), Operator: batchv1.PodFailurePolicyOnExitCodesOpIn, Values: startErrors,
			},
		}}},
		Template: corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(meta), Spec: r.pod(config.Name)},
	}}
	object.Annotations = manifest.With(object.Annotations, map[string]string{
		annotationPlan: r.plan.hash, annotationAttempt: strconv.Itoa(attempt), annotationSettings: r.settings,
	})
	return job{Workload: component.Workload{Object: object, Title: "the Job that installs charts", Overrides: r.overrides}, config: config}
}

func (r runs) pod(config string) corev1.PodSpec {
	c := r.in.Cluster
	pod := corev1.PodSpec{
		RestartPolicy:      corev1.RestartPolicyNever,
		EnableServiceLinks: new(false),
		SecurityContext:    podspec.RestrictedPod(),
		Volumes:            []corev1.Volume{podspec.SecretVolume("config", config), podspec.KeysVolume(c, "guest", role), podspec.EmptyDir("work")},
	}
	mounts := []corev1.VolumeMount{
		podspec.ReadOnly("config", protocol.ChartsDir), podspec.ReadOnly("guest", protocol.ChartsGuestDir), podspec.Mount("work", protocol.ChartsWorkDir),
		podspec.HostAccess(&pod, c.ObjectName(roleReport)),
	}
	for i, name := range slices.Sorted(maps.Keys(r.plan.secrets)) {
		// A Secret that is missing must hold up only its own chart.
		volume := podspec.SecretVolume("secret-"+strconv.Itoa(i), name)
		volume.Secret.Optional = new(true)
		pod.Volumes, mounts = append(pod.Volumes, volume), append(mounts, podspec.ReadOnly(volume.Name, path.Join(protocol.ChartsSecretsDir, name)))
	}
	pod.Containers = []corev1.Container{{
		Name:            podspec.Main,
		Image:           c.HelperImage,
		Command:         []string{protocol.ChartsProgram},
		Resources:       podspec.Requests("50m", "128Mi"),
		SecurityContext: podspec.RestrictedContainer(),
		VolumeMounts:    mounts,
	}}
	return pod
}

// deadline ends a Job whose pod hangs or never starts. It allows each release a hook before and after.
func (p plan) deadline() time.Duration {
	total := 15 * time.Minute
	for _, release := range p.releases {
		total += 2 * cmp.Or(release.HookTimeout, protocol.DefaultHookTimeout)
	}
	return total
}
