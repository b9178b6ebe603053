// Package workload holds what all builders share: the shape of their result, the
// pieces of a safe pod, and the tenant's and the platform's overrides. It may
// import cluster, validate, observed and pki, and no builder.
package workload

import (
	"fmt"
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// An Object is a typed Kubernetes object. Builders leave its kind unset.
type Object = metav1.Object

// A SecretUse is a Secret of the user's that pods read at start-up.
type SecretUse struct {
	Name string
	Keys []string

	// Field is where the spec names it.
	Field *field.Path
}

// A Config is one key of a ConfigMap in the same Set.
type Config struct {
	Map *corev1.ConfigMap
	Key string

	// Awaited says that a new pod waits for the new file by itself.
	Awaited bool
}

// A Workload is an object that runs pods, with what the plan must know to run
// it safely. A builder describes the end state; the plan deals with overrides,
// claims, hibernation and the pace of a rollout.
type Workload struct {
	// Object is a StatefulSet, Deployment, DaemonSet, Job or CronJob.
	Object Object

	// Title names the workload in conditions, such as "agent pool default".
	Title string

	// Overrides are applied in order, the last one on top.
	Overrides []cluster.Overrides

	// Settings are the fields of the spec that go into the pod template, besides the
	// labels, the annotations and those of Overrides. Inputs is whatever else does
	// and is not the function's own code, such as the address. A running workload
	// keeps its template until one of these changes.
	Settings []*field.Path
	Inputs   []string

	// RenewsOnStart is set if only a restart renews the pods' certificates.
	RenewsOnStart bool

	// LosesData is set if a pod holds the only copy of some data. Neither the Input nor
	// a release then restarts it: only the tenant's edit, a new address or a renewal does.
	LosesData bool

	// Reports, if set, is the part that the pods' helpers report on, as in a Problem.
	Reports string

	// Pool names the pool whose Nodes the pods are, if they are agents.
	Pool string

	// EnabledBy is the field of the spec that turns the workload off, if one can.
	EnabledBy *field.Path

	// Volume describes the claims of a StatefulSet that has claim templates.
	Volume cluster.Volume

	// KeepReplicas, if set, is how many replicas a StatefulSet or Deployment keeps
	// for now, although Object has fewer.
	KeepReplicas int32

	// KeepClaims keeps the claims of the pods that a scale-down removes.
	KeepClaims bool

	// Members, if set, is how many pods of a StatefulSet serve together, and
	// Quorum how many of them must be up. A rollout is held while one is down,
	// and a scale-down removes one pod at a time.
	Members, Quorum int32

	// Privileged exempts a workload from the Pod Security check, because a
	// policy of its own has allowed it.
	Privileged bool

	// Secrets hold the workload back while one is missing, and restart its pods
	// when one changes.
	Secrets []SecretUse

	// Config, if set, is a file that the pods read once, when they start.
	Config *Config

	// Needs are objects of the same Set without which a pod would start and fail.
	// The workload is created after them.
	Needs []Object

	// NeedsKeys holds the workload back until the cluster has its keys.
	NeedsKeys bool

	// Awaits, if set, says what is missing. The workload is then left as it is,
	// or not created.
	Awaits condition.Wait
}

// Template returns the pod template of an object that runs pods, or nil.
func Template(object Object) *corev1.PodTemplateSpec {
	switch o := object.(type) {
	case *appsv1.StatefulSet:
		return &o.Spec.Template
	case *appsv1.Deployment:
		return &o.Spec.Template
	case *appsv1.DaemonSet:
		return &o.Spec.Template
	case *batchv1.Job:
		return &o.Spec.Template
	case *batchv1.CronJob:
		return &o.Spec.JobTemplate.Spec.Template
	}
	return nil
}

// Replicas points to the replicas of a StatefulSet or Deployment, and is otherwise nil.
func Replicas(object Object) *int32 {
	switch o := object.(type) {
	case *appsv1.StatefulSet:
		return o.Spec.Replicas
	case *appsv1.Deployment:
		return o.Spec.Replicas
	}
	return nil
}

var apiVersions = map[string]string{
	"apps/v1":       "apps/v1",
	"batch/v1":      "batch/v1",
	"core/v1":       "v1",
	"networking/v1": "networking.k8s.io/v1",
	"policy/v1":     "policy/v1",
	"rbac/v1":       "rbac.authorization.k8s.io/v1",
}

// Typed fills in an object's apiVersion and kind from its Go type, unless it has
// them already, and returns them.
func Typed(object Object) metav1.TypeMeta {
	value := reflect.ValueOf(object).Elem()
	meta := value.FieldByName("TypeMeta").Addr().Interface().(*metav1.TypeMeta)
	if meta.Kind == "" {
		version, known := apiVersions[strings.TrimPrefix(value.Type().PkgPath(), "k8s.io/api/")]
		if !known {
			panic(fmt.Sprintf("no apiVersion is known for %T", object))
		}
		*meta = metav1.TypeMeta{APIVersion: version, Kind: value.Type().Name()}
	}
	return *meta
}

// Role returns the role in an object's labels.
func Role(object Object) string { return object.GetLabels()[cluster.LabelRole] }

// RefOf identifies an object among the composed resources, and fills in its kind.
func RefOf(object Object) observed.Ref {
	typed := Typed(object)
	return observed.Ref{APIVersion: typed.APIVersion, Kind: typed.Kind, Name: object.GetName(), Role: Role(object)}
}

// Describe names an object in a message.
func Describe(object Object) string { return Typed(object).Kind + " " + object.GetName() }

// Annotate sets one annotation, and leaves a map that may be shared as it is.
func Annotate(object Object, key, value string) {
	object.SetAnnotations(cluster.With(object.GetAnnotations(), map[string]string{key: value}))
}
