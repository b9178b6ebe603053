package trial

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// componentLabel differs from the control plane's, so that nothing which selects those pods selects a trial's.
const componentLabel = "trial"

// podDeadline ends a pod whose judge has died or whose image never comes. The Job then makes another.
const podDeadline = 30 * time.Minute

// A job is a trial's Job, and the ConfigMap with its programs' config files.
type job struct {
	*batchv1.Job

	config *corev1.ConfigMap

	// leftOut names the parts of the tenant's podTemplate that the pod lacks.
	leftOut []string

	// pools has the field of the pool whose image a container runs, by the container's name.
	pools map[string]*field.Path
}

// newJob builds a replica of the control plane as the spec describes it, and turns it into a trial.
func newJob(in component.Input) job {
	c := in.Cluster
	scratch := newScratch(in)
	template, config := controlplane.Replica(scratch.cluster, scratch.server, scratch.store)
	pod, ours := &template.Spec, template.Spec.DeepCopy()
	podspec.Customize(c, in.NewValidator(), &template, []cluster.Overrides{c.ControlPlane.Overrides}) // The control plane reports the problems.
	if podspec.MainContainer(pod) == nil {
		*pod = *ours.DeepCopy() // The spec is refused for this.
	}

	programs := []string{podspec.Main, controlplane.SyncContainer}
	for _, sibling := range config.Server.Siblings {
		programs = append(programs, sibling.Container)
	}
	leftOut := isolate(pod, ours, programs)
	scratch.pin(pod, ours)
	scratch.addEtcd(in, pod, config.Server)

	files := map[string]string{scratch.server.ConfigFile: scratch.server.Config}
	config.Trial = &protocol.Trial{}
	pools := map[string]*field.Path{}
	for i, check := range nodeChecks(in) {
		container := checkContainer(in, pod, "check-"+strconv.Itoa(i), check)
		pod.Containers, config.Trial.Checks = append(pod.Containers, container), append(config.Trial.Checks, check.For(container.Name))
		maps.Copy(files, check.Files)
		if check.Pool != nil {
			pools[container.Name] = check.Pool.Overrides.Field
		}
	}
	for i := range pod.Containers {
		runOnce(&pod.Containers[i])
	}
	// The Job has a ConfigMap of its own, which never changes.
	config.Version, config.Prepare.Await = protocol.Version, nil
	// Nothing in a trial lifts the guards, and k0s would wait for ever. An empty cluster has nothing for it to prune.
	config.Prepare.Guards = nil
	manifest.Annotate(&template, podspec.AnnotationHelperConfig, tree.JSON(config))
	podspec.AddPullSecrets(pod, c.Platform.Images.PullSecrets)
	pod.ServiceAccountName, pod.DeprecatedServiceAccount = account(in, pod), ""
	pod.RestartPolicy, pod.ActiveDeadlineSeconds, pod.TerminationGracePeriodSeconds = corev1.RestartPolicyNever, new(int64(podDeadline.Seconds())), new(int64(1))

	// A Job cannot be changed, so any change to its pod makes a new one.
	meta := c.Meta(componentLabel, componentLabel+"-"+cluster.Hash(tree.JSON(template), tree.JSON(files), in.Host.Composite.Annotations[AnnotationRetry]))
	template.Labels = manifest.With(template.Labels, map[string]string{cluster.LabelComponent: componentLabel, cluster.LabelRole: cluster.RoleOf(&meta)})
	for i, volume := range pod.Volumes {
		if volume.ConfigMap != nil && volume.ConfigMap.Name == c.ObjectName(cluster.RoleConfig) {
			pod.Volumes[i].ConfigMap.Name = meta.Name
		}
	}
	return job{
		Job:     &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template, PodFailurePolicy: failurePolicy()}},
		config:  &corev1.ConfigMap{ObjectMeta: *meta.DeepCopy(), Data: files},
		leftOut: leftOut,
		pools:   pools,
	}
}

// failurePolicy makes only a refusal final. An eviction does not even count as an attempt.
func failurePolicy() *batchv1.PodFailurePolicy {
	return &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
		{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		},
		{
			Action: batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{
				ContainerName: new(controlplane.SyncContainer), Operator: batchv1.PodFailurePolicyOnExitCodesOpIn, Values: []int32{protocol.ExitRefused},
			},
		},
	}}
}

// runOnce gives a container the helper's command for a trial, which ends with the verdict.
func runOnce(container *corev1.Container) {
	if container.Name == controlplane.SyncContainer {
		container.Command = []string{protocol.Program, "judge"}
		setEnv(container, podspec.FieldEnv(protocol.EnvJobUID, "metadata.labels['"+batchv1.ControllerUidLabel+"']"))
		return
	}
	container.Command = slices.Concat([]string{protocol.InstalledProgram, "try"}, container.Command[min(2, len(container.Command)):])
	setEnv(container, podspec.Env(protocol.EnvContainer, container.Name))
}

func setEnv(container *corev1.Container, variable corev1.EnvVar) {
	container.Env = append(slices.DeleteFunc(container.Env, func(e corev1.EnvVar) bool { return e.Name == variable.Name }), variable)
}

// besideMain returns a small container with the main container's image, mounts and security context.
func besideMain(pod *corev1.PodSpec, name string, command, args []string) corev1.Container {
	main := podspec.MainContainer(pod).DeepCopy()
	container := corev1.Container{
		Name: name, Image: main.Image, Command: append([]string{protocol.InstalledProgram, "try", "--"}, command...), Args: podspec.Literals(args),
		Resources: podspec.Requests("10m", "32Mi"), SecurityContext: main.SecurityContext, VolumeMounts: main.VolumeMounts,
	}
	// A quota may require limits, and the tenant has then set them on every container.
	if len(main.Resources.Limits) > 0 {
		container.Resources = main.Resources
	}
	return container
}

func checkContainer(in component.Input, pod *corev1.PodSpec, name string, check distro.NodeCheck) corev1.Container {
	container := besideMain(pod, name, check.Command, check.Args)
	if check.Pool != nil {
		node := corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: podspec.Main, Image: in.Distribution().Image(in.Cluster.Version)}}}}
		overrides := check.Pool.Overrides
		overrides.PodTemplate = nil
		podspec.Customize(in.Cluster, in.NewValidator(), &node, []cluster.Overrides{overrides})
		container.Image = node.Spec.Containers[0].Image
		addPullSecretsOf(pod, check.Pool.Overrides)
	}
	return container
}

func addPullSecretsOf(pod *corev1.PodSpec, overrides cluster.Overrides) {
	for _, item := range tree.AsList(tree.Get(overrides.PodTemplate, "spec.imagePullSecrets")) {
		if secret, _ := item.(tree.Map); tree.Text(secret, "name") != "" {
			podspec.AddPullSecrets(pod, []string{tree.Text(secret, "name")})
		}
	}
}

// account returns a ServiceAccount that may report. One that the new spec names may not, until that spec is accepted.
func account(in component.Input, pod *corev1.PodSpec) string {
	binding := observed.As[rbacv1.RoleBinding](in.Host.Own(&rbacv1.RoleBinding{}, cluster.RoleHelper))
	if wanted := cmp.Or(pod.ServiceAccountName, "default"); slices.ContainsFunc(binding.Subjects, func(s rbacv1.Subject) bool { return s.Name == wanted }) {
		return wanted
	}
	return in.Cluster.ObjectName(cluster.RoleHelper)
}
