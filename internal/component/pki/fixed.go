package pki

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// fixed returns the generations that resolveGenerations will not let the tenant change.
func fixed(in component.Input) v1alpha1.Fixed {
	var f v1alpha1.Fixed
	c := in.Cluster
	ephemeral := c.Datastore.Volume.Ephemeral
	if !in.Record.HasKeys() || (c.UserKeys == "" && !ephemeral) {
		return f
	}
	reached := state.Read[section](in.Record).rotation().goal()
	f.PKIGeneration = &reached.PKI

	// If the Input has a say in encryption, the spec alone doesn't show what an edit asks for.
	if ephemeral && c.Datastore.InControlPlane() && c.PlatformValue("encryption") == nil {
		f.Encryption = &v1alpha1.FixedEncryption{Enabled: reached.Encrypted, Generation: reached.Encryption}
	}
	return f
}
