package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationKey is where Crossplane keeps a composed resource's key. It stops
// calling the function for good if an object that it refers to has none, so the
// claims that a StatefulSet makes before we can, or after one is lost, get a key
// that is never desired. Crossplane forgets such a claim, and we adopt it by name.
// Before v2.4 it would delete it.
const annotationKey = "crossplane.io/composition-resource-name"

// emitClaims emits a StatefulSet's claims. Those that it made itself would outlive
// the cluster, or else die with the StatefulSet. It returns the first that is not bound,
// and what keeps the StatefulSet from using them.
func (e *emitter) emitClaims(about string, w workload.Workload, set *appsv1.StatefulSet, live observed.Workload) (unbound string, obstacle condition.Wait) {
	role := workload.Role(set)
	for i := range set.Spec.VolumeClaimTemplates {
		template := &set.Spec.VolumeClaimTemplates[i]
		keepClaimTemplate(template, live)
		template.Annotations = map[string]string{annotationKey: role + "." + template.Name + "-unadopted"}

		count := max(*set.Spec.Replicas, live.Wanted, live.Pods)
		for _, ordinal := range e.ordinals(w, set, template.Name, count) {
			ref := observed.ClaimRef(e.cluster, role, template.Name, ordinal)
			stored, ours := e.lookUp(about, ref)
			if !ours {
				obstacle = e.report.obstacle
				continue
			}
			if stored.Text("status", "phase") == string(corev1.ClaimPending) && ordinal < count {
				unbound = cmp.Or(unbound, ref.Name)
				e.report.await(about, diagnose.Claim(e.host, stored))
			}
			claim := e.claim(w, ref, stored)
			if ordinal < *set.Spec.Replicas || w.KeepClaims {
				markInUse(e.cluster, claim, w.EnabledBy)
			} else {
				keepMark(claim, stored)
			}
			e.set(claim, true)
		}
	}
	return unbound, obstacle
}

func (e *emitter) claim(w workload.Workload, ref observed.Ref, stored wire.Doc) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: e.cluster.Meta(w.Object.GetLabels()[cluster.LabelComponent], ref.Role),
		Spec:       workload.ClaimSpec(e.attainable(w, stored)),
	}
	claim.Name = ref.Name
	workload.Annotate(claim, observed.AnnotationSize, w.Volume.Size.String())
	return claim
}

// removeUnbound takes the next step in removing a StatefulSet and its claims, none of
// which has a volume. The StatefulSet goes first, or it would make the claims again.
// Crossplane deletes only what it has composed, so anything else is adopted first.
func (e *emitter) removeUnbound(about string, w workload.Workload) {
	e.report.await(about, condition.Forf(condition.Updating, "the claims of %s, which never got a volume, are being replaced with claims of the new class", w.Title))
	toAdopt := func(ref observed.Ref, doc wire.Doc) bool {
		return doc.Text("metadata", "deletionTimestamp") == "" && !e.host.Controls(e.host.Composed(ref))
	}
	ref := workload.RefOf(w.Object)
	set := e.host.Find(ref)
	if toAdopt(ref, set) {
		e.emitAsObserved(ref, set)
	}
	for ref, claim := range e.host.ClaimsOf(e.cluster, workload.Role(w.Object)) {
		if set.Exists() || toAdopt(ref, claim) {
			e.set(e.claim(w, ref, claim), true)
		} else {
			e.released[ref.Key()] = true
		}
	}
}

// ordinals are those of the pods and, if claims are kept, of every claim beyond them.
func (e *emitter) ordinals(w workload.Workload, set *appsv1.StatefulSet, template string, count int32) []int32 {
	ordinals := make([]int32, count)
	for i := range count {
		ordinals[i] = i
	}
	if !w.KeepClaims {
		return ordinals
	}

	// On adoption no claim is observed, and Crossplane allows too few calls to look
	// for one name after another.
	var known []wire.Doc
	if !e.host.Composed(workload.RefOf(set)).Exists() {
		known = e.host.Labelled("v1", "PersistentVolumeClaim", map[string]string{
			cluster.LabelInstance: set.Labels[cluster.LabelInstance], cluster.LabelComponent: set.Labels[cluster.LabelComponent],
		})
	}
	for _, doc := range e.host.Ours("PersistentVolumeClaim") {
		known = append(known, doc)
	}
	for _, doc := range known {
		suffix, found := strings.CutPrefix(doc.Text("metadata", "name"), template+"-"+set.Name+"-")
		if n, err := strconv.ParseInt(suffix, 10, 32); found && err == nil && int32(n) >= count {
			ordinals = append(ordinals, int32(n))
		}
	}
	slices.Sort(ordinals)
	return slices.Compact(ordinals)
}

// keepClaimTemplate keeps a claim template as it was made, since Kubernetes rejects any
// change to it.
func keepClaimTemplate(template *corev1.PersistentVolumeClaim, live observed.Workload) {
	for frozen := range live.Items("spec", "volumeClaimTemplates") {
		if size, ok := observed.ClaimSize(frozen); ok && frozen.Text("metadata", "name") == template.Name {
			template.Spec = workload.ClaimSpec(cluster.Volume{Size: size, ClassName: frozen.Text("spec", "storageClassName")})
		}
	}
}

// attainable is as much of the wanted volume as an existing claim can become. A
// refused resize would abort every reconcile midway.
func (e *emitter) attainable(w workload.Workload, stored wire.Doc) cluster.Volume {
	size, exists := observed.ClaimSize(stored)
	if !exists {
		return w.Volume
	}
	volume := cluster.Volume{Size: size, ClassName: stored.Text("spec", "storageClassName")}
	switch {
	case w.Volume.Size.Cmp(size) <= 0, stored.Text("status", "phase") != string(corev1.ClaimBound):
	case e.host.StorageClass(volume.ClassName).Bool("allowVolumeExpansion"):
		volume.Size = w.Volume.Size
	default:
		e.report.warn(fmt.Sprintf("the volumes of %s stay at %s, as StorageClass %q does not allow expansion", w.Title, &size, volume.ClassName))
	}
	return volume
}
