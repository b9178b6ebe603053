package cluster

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Volume is the storage that each of a StatefulSet's pods gets.
type Volume struct {
	// Role is the role of the StatefulSet. It is empty if the kind of volume can never change.
	Role string

	// Field is the volume's storage in the spec.
	Field *field.Path

	Ephemeral bool
	Size      resource.Quantity

	// ClassName is empty for the host's default StorageClass.
	ClassName string

	// IgnoresClass is set if the spec or its defaults ask for an ephemeral volume, whichever kind the cluster has.
	IgnoresClass bool

	// SizeField is set if the tenant wrote the size. Shrinking is an error if the tenant
	// asks for it, and is ignored if a default does.
	SizeField *field.Path

	// Replace is set while the StatefulSet and its unbound claims must be deleted, so that they can
	// be recreated with another StorageClass.
	Replace bool
}

// DataVolume names the claim template of the pods that hold the data.
const DataVolume = "data"

// ClaimName is the name under which a role's StatefulSet looks for the claim of one of its pods.
func (c *Cluster) ClaimName(role, template string, ordinal int32) string {
	return fmt.Sprintf("%s-%s-%d", template, c.ObjectName(role), ordinal)
}
