package cluster

import (
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Volume is the storage that each of a StatefulSet's pods gets.
type Volume struct {
	Ephemeral bool
	Size      resource.Quantity
	ClassName string // empty for the host's default

	// SizeField is set if the tenant wrote the size. Lowering it is then refused,
	// where a default's is passed over.
	SizeField *field.Path

	// Replace is set while claims that never got a volume, and their StatefulSet,
	// must go to make way for those of another class.
	Replace bool
}

// DataVolume names the claim template of the pods that hold the data.
const DataVolume = "data"

// The kinds of volume, as the record has them.
const (
	EphemeralVolume = "ephemeral"
	ClaimVolume     = "claim:" // followed by the class
)

// Kind is the volume's entry in the record.
func (v Volume) Kind() string {
	if v.Ephemeral {
		return EphemeralVolume
	}
	return ClaimVolume + v.ClassName
}
