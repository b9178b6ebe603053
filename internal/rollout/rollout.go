// Package rollout decides which pod template a workload is to have, and how fast
// its pods may follow. It may import workload and what that imports, and no builder.
//
// A builder always describes the template of this release. A running workload
// keeps the one that it has until its own settings change, the tenant sets
// restartedAt, its keys are rotated, or its turn comes in the Input's span. Annotations on the workload
// remember what is needed for that, so they are stored together with the template.
package rollout

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// annotationTemplate identifies the template in force, which the API server's
	// defaults would obscure.
	annotationTemplate = cluster.Prefix + "template-hash"

	// annotationSettings identifies the settings that were last seen.
	annotationSettings = cluster.Prefix + "settings-hash"

	// annotationPending identifies this release's template, while a pod has another.
	annotationPending = cluster.Prefix + "pending-template-hash"

	// annotationRenewals on a workload is the renewal that its pods have been
	// restarted for. On a pod template it is what restarts them.
	annotationRenewals = cluster.Prefix + "renewals"

	// annotationRestartedAt is on a pod template.
	annotationRestartedAt = cluster.Prefix + "restarted-at"
)

// labelHibernated is on no node. It stops a DaemonSet, which has no replicas to set to zero.
const labelHibernated = cluster.Prefix + "hibernated"

// A Chooser chooses the templates of one cluster's workloads.
type Chooser struct {
	Cluster *cluster.Cluster
	Now     time.Time

	// Renewals counts the times that certificates have been due, up to now and up to
	// the last call.
	Renewals, RecordedRenewals int32

	// Rotation says which pods a rotation of keys has restarted, and when.
	Rotation record.Pods

	// Stored returns an object as it was last stored, and Running as its controller
	// reports on it. They differ only for objects in the guest.
	Stored, Running func(workload.Object) wire.Doc
}

// A Result says whether any pod is behind this release, and when that will be seen to.
type Result struct {
	Pending bool
	Due     time.Time

	// Warnings name the workloads that were not restarted because they would lose data.
	Warnings []string
}

// Choose gives each of a Set's workloads the template that it is to have, and each
// config file the content that goes with it.
func (ch Chooser) Choose(set workload.Set) Result {
	due, later := inSpan(ch.Cluster, ch.Now)
	var result Result
	moves := map[*corev1.ConfigMap]bool{}
	var kept []*workload.Config
	for i, w := range set.Workloads {
		if why := ch.spared(w); why != "" && w.Reports == protocol.PartControlPlane {
			// Its pod cannot read the config or the bundle that this release would write.
			set.Workloads[i].Awaits = condition.For(condition.RestartNeeded, why+". Until then it takes no edit, manifest or renewal")
			result.Pending, kept = true, append(kept, w.Config)
			continue
		} else if why != "" {
			result.Warnings = append(result.Warnings, why)
		}
		keeps := ch.choose(w, due && !w.LosesData, set.OnHost())
		result.Pending = result.Pending || w.Object.GetAnnotations()[annotationPending] != ""
		if keeps {
			result.Due = later
		}
		if w.Config != nil && keeps {
			kept = append(kept, w.Config)
		} else if w.Config != nil {
			moves[w.Config.Map] = true
		}
	}

	// An old pod that is evicted must find the file that it was written for.
	for _, config := range kept {
		if stored := ch.Stored(config.Map).Text("data", config.Key); stored != "" && !moves[config.Map] {
			config.Map.Data[config.Key] = stored
		}
	}
	return result
}

// choose reports whether the workload keeps an earlier template.
func (ch Chooser) choose(w workload.Workload, due, onHost bool) (keeps bool) {
	template, stops := workload.Template(w.Object), onHost && ch.Cluster.Hibernate
	if _, isDaemonSet := w.Object.(*appsv1.DaemonSet); isDaemonSet && stops {
		template.Spec.NodeSelector = map[string]string{labelHibernated: "true"}
	}
	rotates := ch.markRotation(w)
	built := hash(template)
	workload.Annotate(w.Object, annotationTemplate, built)
	switch w.Object.(type) {
	case *batchv1.Job, *batchv1.CronJob:
		return false // a new template restarts none of their pods
	}
	settings := ch.settings(w)
	workload.Annotate(w.Object, annotationSettings, settings)

	live := observed.WorkloadOf(ch.Stored(w.Object))
	inForce := live.Annotation(annotationTemplate)
	wasPending := live.Annotation(annotationPending) != ""
	unsupported := !w.LosesData && (lacksHelper(w, live) || live.Annotation(annotationSettings) == "")
	switch {
	case !live.Exists(), stops, live.Text("spec", "template", "spec", "nodeSelector", labelHibernated) != "":
	case inForce == built:
		if running := observed.WorkloadOf(ch.Running(w.Object)); wasPending && running.Exists() && running.Rolling() {
			workload.Annotate(w.Object, annotationPending, built)
		}
	case due || rotates || unsupported || ch.restartAsked(live) || settingsChanged(live, settings, built):
		if wasPending || unsupported {
			workload.Annotate(w.Object, annotationPending, built)
		}
	default:
		keeps = true
		*template = *liveTemplate(live)
		workload.Annotate(w.Object, annotationTemplate, inForce)
		workload.Annotate(w.Object, annotationPending, built)
	}
	ch.markRestarts(w, live)
	return keeps
}

// settings leaves the Input out for a workload that would lose data. Only what is set
// counts, so a release that adds a setting restarts nobody who does not use it.
func (ch Chooser) settings(w workload.Workload) string {
	c := ch.Cluster
	spec, values := c.Written, tree.Map{"inputs": slices.DeleteFunc(append([]string{}, w.Inputs...), func(input string) bool { return input == "" })}
	if !w.LosesData {
		spec, values["images"] = c.Merged, c.Platform.Images
	}
	paths := append([]*field.Path{cluster.Spec.Child("labels"), cluster.Spec.Child("annotations")}, w.Settings...)
	for _, overrides := range w.Overrides {
		paths = append(paths, overrides.Field)
	}
	for _, path := range paths {
		if value := cluster.ValueAt(spec, path.String()); value != nil {
			values[path.String()] = value
		}
	}
	return cluster.Hash(tree.JSON(values))
}

// settingsChanged passes over an edit that makes no difference to the template.
func settingsChanged(live observed.Workload, settings, built string) bool {
	last := live.Annotation(annotationSettings)
	return last != "" && settings != last && built != live.Annotation(annotationPending)
}

func (ch Chooser) restartAsked(live observed.Workload) bool {
	at := ch.Cluster.RestartedAt
	return at != "" && at != podAnnotation(live, annotationRestartedAt)
}

// markRestarts adds what restarts pods without being part of their template's hash.
// A mark stays once it is set, as removing it would restart them again.
func (ch Chooser) markRestarts(w workload.Workload, live observed.Workload) {
	template := workload.Template(w.Object)
	if at := cmp.Or(ch.Cluster.RestartedAt, podAnnotation(live, annotationRestartedAt)); at != "" {
		workload.Annotate(template, annotationRestartedAt, at)
	}
	if !w.RenewsOnStart {
		return
	}
	renewals, mark := strconv.Itoa(int(ch.Renewals)), podAnnotation(live, annotationRenewals)
	if live.Exists() && renewals != cmp.Or(live.Annotation(annotationRenewals), strconv.Itoa(int(ch.RecordedRenewals))) {
		mark = renewals
	}
	workload.Annotate(w.Object, annotationRenewals, renewals)
	if mark != "" {
		workload.Annotate(template, annotationRenewals, mark)
	}
}

// Differs reports whether a workload that has been through Choose is about to
// replace the live one's pods.
func Differs(object workload.Object, live observed.Workload) bool {
	marks := workload.Template(object).Annotations
	return object.GetAnnotations()[annotationTemplate] != live.Annotation(annotationTemplate) ||
		marks[annotationRenewals] != podAnnotation(live, annotationRenewals) ||
		marks[annotationRestartedAt] != podAnnotation(live, annotationRestartedAt)
}

func podAnnotation(live observed.Workload, key string) string {
	return live.Text("spec", "template", "metadata", "annotations", key)
}

func liveTemplate(live observed.Workload) *corev1.PodTemplateSpec {
	var template corev1.PodTemplateSpec
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(live.Map("spec", "template"), &template); err != nil {
		panic(err) // an API server has accepted it as this type
	}
	return &template
}

func hash(template *corev1.PodTemplateSpec) string {
	encoded, err := template.Marshal()
	if err != nil {
		panic(err) // it marshals whatever it holds
	}
	return cluster.Hash(string(encoded))
}
