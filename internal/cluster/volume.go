package cluster

import (
	"cmp"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// A Volume is the storage that each of a StatefulSet's pods gets.
type Volume struct {
	Ephemeral bool
	Size      resource.Quantity
	ClassName string // empty for the host's default

	// SizeField is set if the tenant wrote the size. A size below that of the
	// existing claims is then refused, where a default's is passed over.
	SizeField *field.Path
}

const (
	ephemeralVolume = "ephemeral"
	claimVolume     = "claim:" // followed by the class
)

// Record is the volume's entry in State.Volumes.
func (v Volume) Record() string {
	if v.Ephemeral {
		return ephemeralVolume
	}
	return claimVolume + v.ClassName
}

var (
	sizePattern = regexp.MustCompile(`^\d{1,18}(\.\d{1,9})?([KMGTP]i|[kMGTP])?$`)
	leastSize   = resource.MustParse("1Mi")
)

// Volume checks the storage of the StatefulSet with the given role, and holds it
// to the class on record. Nil storage is an emptyDir.
func (k *Check) Volume(path *field.Path, role string, storage *v1alpha1.Storage, defaultSize string) Volume {
	storage = cmp.Or(storage, &v1alpha1.Storage{Ephemeral: new(true)})
	volume := Volume{Size: resource.MustParse(defaultSize)}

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
	wanted := claimVolume + storage.ClassName
	if ptr.Deref(storage.Ephemeral, false) {
		wanted = ephemeralVolume
		if k.Written(path.Child("className")) && k.Written(path.Child("ephemeral")) {
			k.Forbid(path.Child("className"), "an ephemeral volume has no class; remove one of the two")
		}
	}

	kind := cmp.Or(k.Recorded.Volumes[role], wanted)
	const instead = "set it back, or use a new pool or a new ManagedCluster, restored from a snapshot"
	switch {
	case kind == wanted:
	case kind != ephemeralVolume && wanted != ephemeralVolume:
		if k.Written(path.Child("className")) {
			k.Invalid(path.Child("className"), storage.ClassName, "cannot change from %s; %s", cmp.Or(strings.TrimPrefix(kind, claimVolume), "the default class"), instead)
		}
	case k.Written(path.Child("ephemeral")), kind == ephemeralVolume && k.Written(path):
		k.Forbid(path, "cannot change between ephemeral and a claim; %s", instead)
	}
	k.State.Volumes[role] = kind
	volume.Ephemeral = kind == ephemeralVolume
	if !volume.Ephemeral {
		volume.ClassName = strings.TrimPrefix(kind, claimVolume)
	}
	return volume
}
