// Package volume manages the claims of every StatefulSet. The function composes the
// claims itself, so that they are deleted with the ManagedCluster and not with the StatefulSet.
package volume

import (
	"cmp"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component records the kind of each StatefulSet's volumes, and keeps the claims that no
// workload uses any more.
var Component = component.Component{
	Name:      "volumes",
	DependsOn: []string{component.AllEarlier},
	Observe:   observe,
	Build:     build,
}

// The record has a key volume.<role> for each StatefulSet. Its value is the kind of the
// volumes, which is ephemeralKind, or claimKind followed by the StorageClass.
const (
	keyPrefix     = "volume."
	ephemeralKind = "ephemeral"
	claimKind     = "claim:"
)

func kindOf(volume cluster.Volume) string {
	if volume.Ephemeral {
		return ephemeralKind
	}
	return claimKind + volume.ClassName
}

// observe reads the kind of each volume from the live StatefulSet. That wins over the record, which may
// be damaged or not yet written, because Kubernetes rejects any change to a StatefulSet's claim templates.
func observe(host *observed.Host, _, _ state.Record) state.Record {
	kinds := state.Record{}
	for _, set := range host.AllComposed("StatefulSet") {
		role, volume := set.Labels[cluster.LabelRole], cluster.Volume{Ephemeral: true}
		for _, template := range observed.As[appsv1.StatefulSet](set).Spec.VolumeClaimTemplates {
			volume = observed.VolumeOf(&template)
		}
		// A control plane without claims is not known to be ephemeral, since most datastores are outside its pods.
		if role != cluster.ComponentControlPlane || !volume.Ephemeral {
			kinds[keyPrefix+role] = kindOf(volume)
		}
	}
	return kinds
}

func build(in component.Input) component.Result {
	result := keepUnused(in)
	result.State, result.Status.Fixed.Volumes = state.Record{}, fixed(in)
	for key := range in.Record {
		if strings.HasPrefix(key, keyPrefix) {
			result.State[key] = "" // The name of a removed pool can then be used with another kind of volume.
		}
	}
	for _, w := range in.Workloads() {
		if w.Volume.Role != "" {
			result.State[keyPrefix+w.Volume.Role] = kindOf(w.Volume)
		}
	}
	return result
}

// Resolve checks and defaults the storage of a role's StatefulSet. The recorded kind of volume cannot
// change: another kind is an error if the tenant wrote it, and is ignored if a default did.
// Nil storage means an emptyDir.
func Resolve(in component.Input, v *validate.Validator, path *field.Path, role string, storage *v1alpha1.Storage, defaultSize string) cluster.Volume {
	storage = cmp.Or(storage, &v1alpha1.Storage{Ephemeral: new(true)})
	volume := cluster.Volume{Role: role, Field: path, Size: resource.MustParse(defaultSize)}
	if at := path.Child("size"); storage.Size != "" {
		if size := validate.ParseSize(storage.Size); size.IsZero() {
			v.Invalid(at, storage.Size, "must be a size with its unit, such as 10Gi")
		} else {
			volume.Size = size
		}
		if v.Written(at) {
			volume.SizeField = at
		}
	}
	classField := path.Child("className")
	v.Name(classField, storage.ClassName)

	wanted := kindOf(cluster.Volume{Ephemeral: ptr.Deref(storage.Ephemeral, false), ClassName: storage.ClassName})
	if wanted == ephemeralKind && v.Written(classField) && v.Written(path.Child("ephemeral")) {
		v.Forbid(classField, "an ephemeral volume has no class; remove one of the two")
	}

	volume.IgnoresClass = wanted == ephemeralKind
	kind := cmp.Or(in.Record[keyPrefix+role], wanted)
	const instead = "set it back, or use a new pool or a new ManagedCluster, restored from a snapshot"
	switch {
	case kind == wanted:
	case kind != ephemeralKind && wanted != ephemeralKind:
		var allowed bool
		if kind, volume.Replace, allowed = changeClass(in.Host, role, kind, wanted, v.Written(classField)); !allowed && v.Written(classField) {
			v.Invalid(classField, storage.ClassName, "cannot change from %s; %s", cmp.Or(strings.TrimPrefix(kind, claimKind), "the default class"), instead)
		}
	case v.Written(path.Child("ephemeral")), kind == ephemeralKind && v.Written(path):
		v.Forbid(path, "cannot change between ephemeral and a claim; %s", instead)
	}

	if volume.Ephemeral = kind == ephemeralKind; !volume.Ephemeral {
		volume.ClassName = strings.TrimPrefix(kind, claimKind)
	}
	return volume
}

// changeClass returns the kind to use when the spec names another StorageClass than the record.
// The class may change as long as no claim is bound. The old claims and their StatefulSet must be
// deleted first, and until then the result is the recorded kind, with replace set.
func changeClass(host *observed.Host, role, recorded, wanted string, written bool) (kind string, replace, allowed bool) {
	set := host.StatefulSet(role)
	if set.Ready > 0 && !written {
		return recorded, false, false // Only a default has changed, so there is no need to list the claims.
	}
	claims := host.ClaimsOf(role)
	sameClass, unbound := len(claims) > 0, set.Ready == 0 && len(claims) > 0
	for _, stored := range claims {
		claim := stored.Claim()
		sameClass = sameClass && kindOf(observed.VolumeOf(claim)) == wanted
		unbound = unbound && claim.Spec.VolumeName == "" && claim.Status.Phase == corev1.ClaimPending
	}
	switch {
	case !set.Exists() && (len(claims) == 0 || sameClass):
		return wanted, false, true
	case sameClass: // The spec now names the class that the claims got as the host's default.
		return recorded, false, true
	}
	return recorded, unbound, unbound
}

// CheckSize refuses a size that the tenant has lowered below that of the workload's claims.
func CheckSize(host *observed.Host, v *validate.Validator, w component.Workload) {
	set, isSet := w.Object.(*appsv1.StatefulSet)
	if !isSet {
		return
	}
	for _, template := range set.Spec.VolumeClaimTemplates {
		stored := host.Find(host.ClaimRef(cluster.RoleOf(set), template.Name, 0))
		least, known := smallestSize(stored)
		if wanted := w.Volume; known && wanted.SizeField != nil && !wanted.Replace && wanted.Size.Cmp(least) < 0 {
			size := observed.VolumeOf(stored.Claim()).Size
			v.Invalid(wanted.SizeField, wanted.Size.String(), "a volume cannot shrink from %s; set it back", &size)
		}
	}
}
