package e2e

import (
	"errors"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// becomeFlatcar gives a machine what Flatcar's update agent reads. D-Bus and logind are Debian's own.
const becomeFlatcar = `
mkdir -p /etc/flatcar /usr/share/flatcar
echo GROUP=stable >/usr/share/flatcar/update.conf
rm /etc/os-release
printf '%s\n' 'ID=flatcar' 'VERSION="4757.2.0"' >/etc/os-release
systemctl enable --now update-engine.service`

// updateFlatcar takes a cluster's only node through an update, so the drain evicts the operator too.
func updateFlatcar(t *testing.T, c *cluster, machine emulated, app *application) {
	needEnv(t, "FLATCAR_AGENT_BINARY")
	needEnv(t, "FLATCAR_OPERATOR_BINARY")
	const prefix, before, after = "flatcar-linux-update.v1.flatcar-linux.net/", "example.com/may-reboot", "example.com/may-return"
	machine.must(t, becomeFlatcar)
	c.edit(fmt.Sprintf(`{addons: {flatcarUpdates: {delivery: %s, beforeRebootAnnotations: [%s], afterRebootAnnotations: [%s]}}}`,
		guestDelivery(), before, after))

	var node corev1.Node
	nodeIs := func(ok func() bool) func() error {
		return func() error {
			node = corev1.Node{ObjectMeta: named("", machine.name)}
			if err := app.guest.refresh(&node); err != nil || ok() {
				return err
			}
			return fmt.Errorf("the Node is cordoned: %t, with %v and %v", node.Spec.Unschedulable, node.Labels, node.Annotations)
		}
	}
	allow := func(annotation string) {
		_, err := app.kubectl("", "annotate", "--overwrite", "node", machine.name, annotation+"=true")
		must(t, err)
	}
	cordoned, open := nodeIs(func() bool { return node.Spec.Unschedulable }), nodeIs(func() bool { return !node.Spec.Unschedulable })

	slowly(t, "the agent reports the release, and that update_engine is idle", nodeIs(func() bool {
		return node.Labels[prefix+"version"] == "4757.2.0" && node.Annotations[prefix+"status"] == "UPDATE_STATUS_IDLE"
	}))
	boot := node.Status.NodeInfo.BootID

	machine.must(t, "systemctl kill --signal=USR1 update-engine.service")
	slowly(t, "the operator chooses the node", nodeIs(func() bool { return node.Labels[prefix+"before-reboot"] == "true" }))
	consistently(t, 10*time.Second, "the node waits for its annotation", open)
	allow(before)
	slowly(t, "the node is cordoned", cordoned)
	slowly(t, "the node is drained", func() error {
		return errors.Join(app.guest.lacks(app.back.DeepCopy()), app.guest.lacks(app.front.DeepCopy()))
	})
	must(t, nodeIs(func() bool { return node.Status.NodeInfo.BootID == boot })())

	slowly(t, "the machine has rebooted", nodeIs(func() bool { return node.Status.NodeInfo.BootID != boot }))
	slowly(t, "the operator sees it back", nodeIs(func() bool { return node.Labels[prefix+"after-reboot"] == "true" }))
	consistently(t, 10*time.Second, "the node waits for its annotation", cordoned)
	allow(after)
	slowly(t, "the node is uncordoned", open)
	app.waitServing(t)
}
