package volume

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	// annotationSize on a claim is the size that the spec last asked for. The claim itself
	// may have been grown by hand.
	annotationSize = cluster.Prefix + "size"

	// annotationKey is where Crossplane keeps a composed resource's key. If an object in resourceRefs
	// lacks it, Crossplane never calls the function again. A StatefulSet may create a claim before
	// Crossplane does, or after the claim is lost, so its claim templates carry a key that the function
	// never desires. Crossplane drops such a claim from resourceRefs, and the function adopts it by
	// name. Crossplane before v2.4 would delete the claim instead.
	annotationKey = "crossplane.io/composition-resource-name"
)

// A Claim is a PersistentVolumeClaim that a workload needs, with any problems that it has.
type Claim struct {
	Object *corev1.PersistentVolumeClaim

	// Pending is set while a pod waits for the claim to be bound. Blocker is set if the claim cannot be.
	Pending  bool
	Blocker  condition.Blocker
	Warnings []string
}

// ClaimsOf returns the claims of a workload's pods. It also completes the workload's claim templates in place.
func ClaimsOf(in component.Input, w component.Workload, live observed.Workload) []Claim {
	set, isSet := w.Object.(*appsv1.StatefulSet)
	if !isSet {
		return nil
	}
	var claims []Claim
	role, count := cluster.RoleOf(set), max(*set.Spec.Replicas, live.Wanted, live.Pods)
	for i := range set.Spec.VolumeClaimTemplates {
		template := &set.Spec.VolumeClaimTemplates[i]
		template.Annotations = map[string]string{annotationKey: role + "." + template.Name + "-unadopted"}
		// Kubernetes rejects any change to a claim template, so a live template keeps its size and class.
		for _, frozen := range observed.As[appsv1.StatefulSet](live.Object).Spec.VolumeClaimTemplates {
			if frozen.Name == template.Name {
				template.Spec = podspec.ClaimSpec(observed.VolumeOf(&frozen))
			}
		}

		for _, ordinal := range ordinals(in.Host, set, template.Name, count, w.KeepClaims) {
			ref := in.Host.ClaimRef(role, template.Name, ordinal)
			stored := in.Host.Find(ref)
			claim := NewClaim(in, w, ref, stored)
			if claim.Pending = stored.Claim().Status.Phase == corev1.ClaimPending && ordinal < count; claim.Pending {
				claim.Blocker = whyPending(in.Host, stored)
			}
			markUse(in.Cluster, claim.Object, stored, w, ordinal < *set.Spec.Replicas || w.KeepClaims)
			claims = append(claims, claim)
		}
	}
	return claims
}

// NewClaim builds one of a workload's claims. An existing claim keeps its class, and grows
// only if it is bound and its class allows expansion. The API server would refuse any other resize,
// which would abort every reconcile midway.
func NewClaim(in component.Input, w component.Workload, ref observed.Ref, stored observed.Object) Claim {
	var claim Claim
	volume := w.Volume
	if stored.Exists() {
		volume = observed.VolumeOf(stored.Claim())
	}
	if w.Volume.Size.Cmp(volume.Size) > 0 && stored.Claim().Status.Phase == corev1.ClaimBound {
		if class := in.Host.ClusterScoped(&storagev1.StorageClass{}, volume.ClassName); ptr.Deref(observed.As[storagev1.StorageClass](class).AllowVolumeExpansion, false) {
			volume.Size = w.Volume.Size
		} else {
			claim.Warnings = []string{fmt.Sprintf("the volumes of %s stay at %s, as StorageClass %q does not allow expansion", w.Title, &volume.Size, volume.ClassName)}
		}
	}
	claim.Object = &corev1.PersistentVolumeClaim{ObjectMeta: in.Cluster.Meta(w.Object.GetLabels()[cluster.LabelComponent], ref.Role), Spec: podspec.ClaimSpec(volume)}
	claim.Object.Name = ref.Name
	manifest.Annotate(claim.Object, annotationSize, w.Volume.Size.String())
	return claim
}

// ordinals returns the ordinals that need a claim. Those are the pods' and, with keepClaims, also
// the ordinals of the claims that a scale-down has left.
func ordinals(host *observed.Host, set *appsv1.StatefulSet, template string, count int32, keepClaims bool) []int32 {
	all := sets.New[int32]()
	for ordinal := range count {
		all.Insert(ordinal)
	}
	if !keepClaims {
		return sets.List(all)
	}

	// While a cluster is being adopted, Crossplane observes none of its claims. They are listed by
	// label, because Crossplane allows too few calls to fetch one name after another.
	var known []observed.Object
	if !host.Composed(observed.RefOf(set)).Exists() {
		known = host.List(&corev1.PersistentVolumeClaim{}, map[string]string{
			cluster.LabelInstance: set.Labels[cluster.LabelInstance], cluster.LabelComponent: set.Labels[cluster.LabelComponent],
		})
	}
	for _, claim := range host.AllComposed("PersistentVolumeClaim") {
		known = append(known, claim)
	}
	for _, claim := range known {
		if ordinal, isOurs := protocol.Ordinal(template+"-"+set.Name, claim.Name); isOurs {
			all.Insert(ordinal)
		}
	}
	return sets.List(all)
}

// whyPending says why a claim will never get a volume, if that is known.
func whyPending(host *observed.Host, stored observed.Object) condition.Blocker {
	switch class := observed.VolumeOf(stored.Claim()).ClassName; {
	case class == "":
		return condition.Newf(condition.StorageClassMissing, "claim %s has no volume, and the host has no default StorageClass; set storage.className", stored.Name)
	case !host.ClusterScoped(&storagev1.StorageClass{}, class).Exists():
		return condition.Newf(condition.StorageClassMissing, "claim %s asks for StorageClass %s, which does not exist; correct storage.className", stored.Name, class)
	}
	return condition.Blocker{}
}
