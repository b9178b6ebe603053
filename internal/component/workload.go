package component

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// A Workload is an object that runs pods, with what is needed to run it safely. A
// component describes the end state. Package emit applies the overrides, and deals
// with claims, hibernation and the pace of a rollout.
type Workload struct {
	// Object is a StatefulSet, Deployment, DaemonSet, Job or CronJob.
	Object manifest.Object

	// Title names the workload in conditions, such as "agent pool default".
	Title string

	// Overrides are applied in order, the last one on top. AfterOverrides, if set, then
	// sets the fields of the pod that depend on the overrides.
	Overrides      []cluster.Overrides
	AfterOverrides func(*corev1.PodSpec)

	// DistributionImage is set if the main container runs the distribution. An image of
	// the tenant's own must then obey the rules for versions.
	DistributionImage string

	// Privileged exempts the pods from the Pod Security check, because a policy of their
	// own has allowed them.
	Privileged bool

	// OfPlatform is set if only the Input describes the pods. The tenant's pods cannot keep them off a
	// node. The tenant cannot repair them either, so a rotation of keys does not wait for them to be ready.
	OfPlatform bool

	// Optional is set if the cluster works without the pods. They then never keep it from being
	// ready, and their component reports on them.
	Optional bool

	// Awake keeps the pods running although the cluster is hibernated.
	Awake bool

	// Secrets block the workload while one is missing, and restart its pods when one changes.
	Secrets []cluster.SecretUse

	// Config, if set, is a file that the pods read once, when they start.
	Config *Config

	// Needs are objects of the same Result without which a pod would start and fail. The
	// workload is created after them.
	Needs []manifest.Object

	// Blocker, if set, keeps the workload from being created or changed.
	Blocker condition.Blocker

	// WhenSettled, if set, keeps the workload unready although all its pods are ready.
	WhenSettled condition.Blocker

	// Reports, if set, is the part of the cluster that the pods' helpers report on.
	Reports string

	Restarting
	Scaling
}

// Restarting says when a running workload takes a new pod template.
type Restarting struct {
	// Settings are the fields of the spec that go into the pod template, besides the labels,
	// the annotations and the Overrides. Inputs are the other values that do, such as the
	// address. A running workload keeps its template until one of these changes, so that
	// a new release of the function restarts nothing by itself.
	Settings []*field.Path
	Inputs   []string

	// PlatformInputs are Inputs that come from the Input, and so wait for the maintenance window.
	PlatformInputs []string

	// RotationStep, if set, is the step of a rotation of keys for which the pods must restart.
	RotationStep int32

	// RenewsOnStart is set if only a restart renews the pods' certificates.
	RenewsOnStart bool

	// LosesData is set if a pod holds the only copy of some data. Only the tenant's edit, a
	// new address or a renewal restarts such a pod. The Input and a release never do.
	LosesData bool
}

// Scaling says how the pods and the claims of a workload come and go.
type Scaling struct {
	// Volume describes the claims of a StatefulSet that has claim templates.
	Volume cluster.Volume

	// EnabledBy is the field of the spec that can turn the workload off, and its claims with it.
	EnabledBy *field.Path

	// ReplicasField, if set, is the field that the tenant must have written for a scale-down to
	// delete claims. Without it, the replicas may have fallen back to a default by accident.
	ReplicasField *field.Path

	// KeepClaims keeps the claims of the pods that a scale-down removes.
	KeepClaims bool

	// KeepReplicas, if set, is how many replicas the workload keeps for now, although Object has fewer.
	KeepReplicas int32

	// Members, if set, is how many pods of a StatefulSet serve together, and Quorum how many
	// of them must be up. A rollout pauses while one is down, and a scale-down removes one
	// pod at a time.
	Members, Quorum int32
}

// Template returns the workload's pod template.
func (w Workload) Template() *corev1.PodTemplateSpec { return manifest.PodTemplate(w.Object) }

// A Config is one key of a ConfigMap in the same Result.
type Config struct {
	Map *corev1.ConfigMap
	Key string

	// PodWaits is set if a new pod itself waits for the new file, so the workload need not be blocked.
	PodWaits bool
}
