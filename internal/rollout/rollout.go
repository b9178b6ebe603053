// Package rollout decides which pod template a workload gets, and how fast its pods are replaced.
//
// A component always builds this release's template. A running workload keeps its current template
// until its own settings change, the tenant sets restartedAt, its keys are rotated, or its turn comes
// in the Input's rollout span. The hashes that detect those changes are annotations on the workload,
// so they are always written together with the template.
package rollout

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// These annotations are on the workload itself.
const (
	// annotationTemplate is the hash of the template that the workload has. The live template cannot be
	// compared directly with a desired one, because the API server adds defaults to it.
	annotationTemplate = cluster.Prefix + "template-hash"

	// annotationSettings is the hash of the settings that the last call saw.
	annotationSettings = cluster.Prefix + "settings-hash"

	// annotationPending is the hash of this release's template. It is set while any pod has another
	// template.
	annotationPending = cluster.Prefix + "pending-template-hash"
)

// AnnotationAsked is the hash of the settings whose change never waits for the maintenance window: those
// that the tenant wrote, and those without which the pods would stop working.
const AnnotationAsked = cluster.Prefix + "asked-hash"

// A change to one of these annotations on a pod template restarts the pods.
const (
	// annotationRenewals is also set on the workload, where it counts the renewals that the pods have
	// been restarted for.
	annotationRenewals    = cluster.Prefix + "renewals"
	annotationRestartedAt = cluster.Prefix + "restarted-at"
	annotationRotation    = cluster.Prefix + "rotation"
)

// labelHibernated is a label that no node has. A DaemonSet has no replicas to set to zero, so it is
// stopped by selecting this label.
const labelHibernated = cluster.Prefix + "hibernated"

// A Chooser chooses the templates of one cluster's workloads.
type Chooser struct {
	component.Input

	// Stored and Running look up an object in the emit.Target to which the workloads are delivered.
	Stored, Running func(manifest.Object) observed.Object
}

// A Choice has the workloads, each with the template that was chosen for it.
type Choice struct {
	Workloads []component.Workload

	// Pending is set while any pod has a template other than this release's. Due, if set, is when the
	// Input's rollout span or the maintenance window will replace that template.
	Pending bool
	Due     time.Time

	Warnings []string
}

// Choose gives each of a Result's workloads its template, and each config file the content
// that goes with that template.
func (ch Chooser) Choose(result component.Result) Choice {
	due, later := inSpan(ch.Cluster, ch.Now)
	choice := Choice{Workloads: slices.Clone(result.Workloads)}
	var keptConfigs []*component.Config
	replaced := map[*corev1.ConfigMap]bool{}
	for i, w := range choice.Workloads {
		if why := ch.whyNotRestarted(w); why != "" && w.Reports == protocol.PartControlPlane {
			// A control-plane pod without a helper cannot read the config or the bundle that this release
			// writes.
			choice.Workloads[i].Blocker = condition.New(condition.RestartNeeded, why+". Until then it takes no edit, manifest or renewal")
			choice.Pending, keptConfigs = true, append(keptConfigs, w.Config)
			continue
		} else if why != "" {
			choice.Warnings = append(choice.Warnings, why)
		}

		keeps, turn := ch.choose(w, due && !w.LosesData, result.OnHost() && ch.Cluster.Hibernate && !w.Awake)
		choice.Pending = choice.Pending || w.Object.GetAnnotations()[annotationPending] != ""
		if keeps {
			choice.Due = component.Earliest(choice.Due, later, turn)
		}
		if w.Config != nil && keeps {
			keptConfigs = append(keptConfigs, w.Config)
		} else if w.Config != nil {
			replaced[w.Config.Map] = true
		}
	}

	// An evicted pod is recreated from the template that was kept, so the config file must be kept too.
	for _, config := range keptConfigs {
		if stored := ch.Stored(config.Map).ConfigMapData()[config.Key]; stored != "" && !replaced[config.Map] {
			config.Map.Data[config.Key] = stored
		}
	}
	return choice
}

// choose sets a workload's template and annotations. It reports whether the workload keeps its live
// template instead of this release's. turn is set if a change of the Input waits for the maintenance window.
func (ch Chooser) choose(w component.Workload, due, hibernates bool) (keeps bool, turn time.Time) {
	template := w.Template()
	if _, isDaemonSet := w.Object.(*appsv1.DaemonSet); isDaemonSet && hibernates {
		template.Spec.NodeSelector = map[string]string{labelHibernated: "true"}
	}
	if w.RotationStep > 0 {
		manifest.Annotate(template, annotationRotation, strconv.Itoa(int(w.RotationStep)))
	}
	built := hash(template)
	manifest.Annotate(w.Object, annotationTemplate, built)
	switch w.Object.(type) {
	case *batchv1.Job, *batchv1.CronJob:
		return false, turn // A new template restarts none of their pods.
	}

	settings := ch.settingsHash(w)
	manifest.Annotate(w.Object, annotationSettings, settings)
	live := ch.Stored(w.Object).Workload()
	liveHash, lastSettings, pending := live.Annotations[annotationTemplate], live.Annotations[annotationSettings], live.Annotations[annotationPending]

	// An edit that makes no difference to the template restarts nothing.
	edited := lastSettings != "" && settings != lastSettings && built != pending
	if ch.Cluster.Maintenance.Window != nil {
		asked := ch.askedHash(w)
		if manifest.Annotate(w.Object, AnnotationAsked, asked); edited && asked == live.Annotations[AnnotationAsked] {
			turn = ch.Cluster.Maintenance.Awaits(ch.Now)
			edited = turn.IsZero()
		}
	}
	// A rotation needs this release's template, because an older one may lack the flags for the new
	// keys.
	rotates := w.RotationStep > 0 && !HasRestartedFor(live, w.RotationStep)
	unsupported := !w.LosesData && (predatesHelper(w, live) || lastSettings == "")
	switch {
	case !live.Exists(), hibernates, live.Template.Spec.NodeSelector[labelHibernated] != "":
	case liveHash == built:
		if running := ch.Running(w.Object).Workload(); pending != "" && running.Exists() && running.Rolling() {
			manifest.Annotate(w.Object, annotationPending, built)
		}
	case due || edited || rotates || unsupported || ch.restartRequested(live):
		if pending != "" || unsupported {
			manifest.Annotate(w.Object, annotationPending, built)
		}
	default:
		keeps = true
		live.Template.DeepCopyInto(template)
		manifest.Annotate(w.Object, annotationTemplate, liveHash)
		manifest.Annotate(w.Object, annotationPending, built)
		if !turn.IsZero() {
			// With these as they were, each later call sees the same edit, until one is in the window.
			manifest.Annotate(w.Object, annotationSettings, lastSettings)
			manifest.Annotate(w.Object, annotationPending, cmp.Or(pending, liveHash))
		}
	}
	ch.annotateRestarts(w, live)
	return keeps, turn
}

// settingsHash hashes the settings that affect a workload's template. For a workload that would lose
// data it ignores the Input, so that the platform cannot cause a restart. Only fields that are set
// count, so a release that adds a field restarts no cluster that does not use it.
func (ch Chooser) settingsHash(w component.Workload) string {
	c := ch.Cluster
	if w.LosesData {
		return hashSettings(w, c.Written, w.Inputs, tree.Map{})
	}
	return hashSettings(w, c.Merged, append(slices.Clone(w.PlatformInputs), w.Inputs...), tree.Map{"images": c.Platform.Images})
}

// askedHash returns the value of AnnotationAsked. A patch counts, since it has begun in a window.
func (ch Chooser) askedHash(w component.Workload) string {
	written := tree.Map{}
	maps.Copy(written, ch.Cluster.Written)
	written["version"] = ch.Cluster.Version.String()
	return hashSettings(w, written, w.Inputs, tree.Map{})
}

func hashSettings(w component.Workload, spec tree.Map, inputs []string, values tree.Map) string {
	values["inputs"] = slices.DeleteFunc(append([]string{}, inputs...), func(input string) bool { return input == "" })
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

func (ch Chooser) restartRequested(live observed.Workload) bool {
	at := ch.Cluster.RestartedAt
	return at != "" && at != live.Template.Annotations[annotationRestartedAt]
}

// annotateRestarts adds the annotations that restart pods but are not part of the template's hash.
// Each stays once it is set, since removing it would restart the pods again.
func (ch Chooser) annotateRestarts(w component.Workload, live observed.Workload) {
	if at := cmp.Or(ch.Cluster.RestartedAt, live.Template.Annotations[annotationRestartedAt]); at != "" {
		manifest.Annotate(w.Template(), annotationRestartedAt, at)
	}
	if !w.RenewsOnStart {
		return
	}
	renewals, mark := strconv.Itoa(int(ch.Keys.Renewals)), live.Template.Annotations[annotationRenewals]
	if live.Exists() && renewals != cmp.Or(live.Annotations[annotationRenewals], strconv.Itoa(int(ch.Keys.RecordedRenewals))) {
		mark = renewals
	}
	manifest.Annotate(w.Object, annotationRenewals, renewals)
	if mark != "" {
		manifest.Annotate(w.Template(), annotationRenewals, mark)
	}
}

// Differs reports whether applying a workload will replace the live workload's pods. Choose must have
// set the workload's template.
func Differs(object manifest.Object, live observed.Workload) bool {
	annotations := manifest.PodTemplate(object).Annotations
	return object.GetAnnotations()[annotationTemplate] != live.Annotations[annotationTemplate] ||
		annotations[annotationRenewals] != live.Template.Annotations[annotationRenewals] ||
		annotations[annotationRestartedAt] != live.Template.Annotations[annotationRestartedAt]
}

// HasRestartedFor reports whether a live workload has the template for a step of a rotation.
func HasRestartedFor(live observed.Workload, step int32) bool {
	return live.Template.Annotations[annotationRotation] == strconv.Itoa(int(step))
}

func hash(template *corev1.PodTemplateSpec) string {
	encoded, err := template.Marshal()
	utilruntime.Must(err)
	return cluster.Hash(string(encoded))
}
