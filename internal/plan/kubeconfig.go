package plan

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
)

// chooseKubeconfig settles which generation is published. A new one waits until the
// guest accepts it, so that whatever reads the Secret is never locked out. It returns
// what is lacking while the stored one is not the one that is wanted.
func chooseKubeconfig(c *cluster.Cluster, host *observed.World, rotation record.Rotation) condition.Wait {
	kubeconfig := &c.Access.Kubeconfig
	stored, exists := keys.AdminGeneration(observed.SecretData(host.Find(observed.RefTo(c, "v1", "Secret", cluster.RoleKubeconfig)))["tls.crt"])
	if exists {
		kubeconfig.Generation = max(kubeconfig.Generation, stored)
	}
	if stored == cluster.Irrevocable && kubeconfig.Generation == 0 && rotation.Goal().Serial == 0 {
		kubeconfig.Generation = cluster.Irrevocable // nobody has asked for a change
	}
	kubeconfig.Published = kubeconfig.Generation
	if !exists || stored == kubeconfig.Generation {
		return condition.Wait{}
	}

	// A new CA must never sign what only yet another CA could revoke.
	guest, mustEnd := diagnose.GuestOf(c, host), stored == cluster.Irrevocable && rotation.Signing().Serial > 0
	if mustEnd || accepts(guest, delivery.StoredBundle(c, host), keys.Admin(kubeconfig.Generation)) {
		return condition.For(condition.Updating, "a new kubeconfig is being published")
	}
	kubeconfig.Published = stored
	return condition.For(condition.Updating, "the guest has yet to accept the new kubeconfig, which takes up to two minutes")
}

// accepts reports whether the guest has applied a binding for a user.
func accepts(guest diagnose.Guest, bundle delivery.Stored, user keys.Subject) bool {
	var orders protocol.Guest
	_ = json.Unmarshal(bundle[protocol.GuestFile], &orders) // without orders, nothing is applied
	i := slices.IndexFunc(orders.Stacks, func(stack protocol.Stack) bool { return stack.Name == delivery.StackSystem })
	if i < 0 || !bytes.Contains(bundle.File(delivery.StackSystem).Content, []byte(strconv.Quote(user.CommonName))) {
		return false
	}
	lacking, _ := guest.Stack(orders.Stacks[i], "the binding")
	return !lacking.Exists()
}
