package validate

import (
	"cmp"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

var (
	sizePattern = regexp.MustCompile(`^\d{1,18}(\.\d{1,9})?([KMGTP]i|[kMGTP])?$`)
	leastSize   = resource.MustParse("1Mi")
)

// Volume checks the storage of the StatefulSet with the given role, and holds it
// to the class on record. Nil storage is an emptyDir.
func (k *Check) Volume(c *cluster.Cluster, path *field.Path, role string, storage *v1alpha1.Storage, defaultSize string) cluster.Volume {
	storage = cmp.Or(storage, &v1alpha1.Storage{Ephemeral: new(true)})
	volume := cluster.Volume{Size: resource.MustParse(defaultSize)}

	if at := path.Child("size"); storage.Size != "" {
		var size resource.Quantity
		if sizePattern.MatchString(storage.Size) {
			size, _ = resource.ParseQuantity(storage.Size)
		}
		if size.Cmp(leastSize) < 0 {
			k.Invalid(at, storage.Size, "must be a size with its unit, such as 10Gi")
		} else {
			volume.Size = size
		}
		if k.Written(at) {
			volume.SizeField = at
		}
	}

	k.Name(path.Child("className"), storage.ClassName)
	wanted := cluster.ClaimVolume + storage.ClassName
	if ptr.Deref(storage.Ephemeral, false) {
		wanted = cluster.EphemeralVolume
		if k.Written(path.Child("className")) && k.Written(path.Child("ephemeral")) {
			k.Forbid(path.Child("className"), "an ephemeral volume has no class; remove one of the two")
		}
	}

	kind := cmp.Or(k.Recorded.Volumes[role], wanted)
	const instead = "set it back, or use a new pool or a new ManagedCluster, restored from a snapshot"
	switch {
	case kind == wanted:
	case kind != cluster.EphemeralVolume && wanted != cluster.EphemeralVolume:
		var allowed bool
		kind, volume.Replace, allowed = k.changeClass(c, role, kind, wanted, k.Written(path.Child("className")))
		if !allowed && k.Written(path.Child("className")) {
			k.Invalid(path.Child("className"), storage.ClassName, "cannot change from %s; %s", cmp.Or(strings.TrimPrefix(kind, cluster.ClaimVolume), "the default class"), instead)
		}
	case k.Written(path.Child("ephemeral")), kind == cluster.EphemeralVolume && k.Written(path):
		k.Forbid(path, "cannot change between ephemeral and a claim; %s", instead)
	}
	k.Choices.Volumes[role] = kind
	volume.Ephemeral = kind == cluster.EphemeralVolume
	if !volume.Ephemeral {
		volume.ClassName = strings.TrimPrefix(kind, cluster.ClaimVolume)
	}
	return volume
}

// changeClass returns the kind of volume that is in force when a class is asked for
// that is not the one on record. The class can change while no claim has a volume,
// but only once the old claims and their StatefulSet have gone.
func (k *Check) changeClass(c *cluster.Cluster, role, recorded, wanted string, written bool) (kind string, replace, allowed bool) {
	set := k.host.StatefulSet(c, role)
	if set.Ready > 0 && !written {
		return recorded, false, false // spares a running cluster the list of claims
	}
	claims := k.host.ClaimsOf(c, role)
	if len(claims) == 0 && !set.Exists() {
		return wanted, false, true
	}

	sameClass, unbound := len(claims) > 0, set.Ready == 0 && len(claims) > 0
	for _, claim := range claims {
		sameClass = sameClass && cluster.ClaimVolume+claim.Text("spec", "storageClassName") == wanted
		unbound = unbound && claim.Text("spec", "volumeName") == "" && claim.Text("status", "phase") == string(corev1.ClaimPending)
	}
	switch {
	case sameClass && !set.Exists():
		return wanted, false, true
	case sameClass: // the host's default class, spelled out
		return recorded, false, true
	}
	return recorded, unbound, unbound
}
