package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const apertureConfig = `{etcd: {endpoints: ["http://etcd.aperture.invalid:2379"]}, prometheus: {address: "http://prometheus.aperture.invalid"}}`

// countIn counts a component's DaemonSets, Deployments and ClusterRoleBindings in a guest.
func countIn(guest *kube, component string) (int, error) {
	var daemonSets appsv1.DaemonSetList
	var deployments appsv1.DeploymentList
	var bindings rbacv1.ClusterRoleBindingList
	labels := client.MatchingLabels{"app.kubernetes.io/component": component}
	err := errors.Join(guest.List(ctx, &daemonSets, labels), guest.List(ctx, &deployments, labels), guest.List(ctx, &bindings, labels))
	return len(daemonSets.Items) + len(deployments.Items) + len(bindings.Items), err
}

func withUpdateAgent(delivery string) string {
	return `addons: {flatcarUpdates: {delivery: ` + delivery + `}}`
}

// The guest of the test of charts gets the agent from the bundle.
func TestTurnTheUpdateAgentOnAndOffThroughTheProvider(t *testing.T) {
	needProvider(t)
	t.Parallel()
	c := newNamespace(t).apply("demo", `{datastore: {kine: {}}, `+withUpdateAgent("Provider")+`}`)
	turnTheUpdateAgentOff(t, c, "Provider")
}

// turnTheUpdateAgentOff is for a cluster that was created withUpdateAgent.
func turnTheUpdateAgentOff(t *testing.T, c *cluster, delivery string) {
	c.waitUp()
	guest, pods := c.guest(), c.podRuns()
	expectEach := func(what string, want int) {
		t.Helper()
		eventually(t, what, func() error {
			for _, component := range []string{"flatcar-update-agent", "flatcar-update-operator"} {
				if n, err := countIn(guest, component); err != nil || n != want {
					return errors.Join(err, fmt.Errorf("%s has %d objects; want %d", component, n, want))
				}
			}
			return nil
		})
	}
	expectEach("the guest has each workload and its binding", 2)
	if delivery == "Provider" {
		eventually(t, "AddonsReady says that the selector matches no node", func() error {
			if message := c.condition("AddonsReady").Message; !strings.Contains(message, "no node") {
				return fmt.Errorf("it says %q", message)
			}
			return nil
		})
	}

	c.edit(`{addons: {flatcarUpdates: {enabled: false}}}`)
	expectEach("they are gone from the guest", 0)
	c.waitUp()
	must(t, c.podRuns().same(pods))
}

// The selector matches no node and the namespace admits no host path, so no agent starts.
// The test shows that Crossplane is allowed to compose all of the objects, especially the Roles.
func TestComposeAddonsForHostNodes(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.useInput(`policy: {allowHostAddons: true}`)
	c := ns.apply("demo", `
addons:
  flatcarUpdates: {delivery: Host, nodeSelector: {e2e: no-such-node}}
  aperture: {delivery: Host, nodeSelector: {e2e: no-such-node}, config: `+apertureConfig+`}`)
	// Add-ons that can't run don't keep the control plane from becoming ready.
	c.waitFor("DatastoreReady", "ControlPlaneReady")
	c.writeWitness().expectKept()

	eventually(t, "the add-ons are composed", func() error {
		var daemonSets appsv1.DaemonSetList
		var roles rbacv1.RoleList
		var bindings rbacv1.RoleBindingList
		c.find(&daemonSets, "")
		c.find(&roles, "flatcar-update-operator")
		c.find(&bindings, "flatcar-update-operator")
		if len(daemonSets.Items) != 2 || len(roles.Items) != 1 || len(bindings.Items) != 1 {
			return fmt.Errorf("have %d DaemonSets, %d Roles and %d RoleBindings; want 2, 1 and 1",
				len(daemonSets.Items), len(roles.Items), len(bindings.Items))
		}
		return nil
	})
	ns.expectEveryApplyAccepted()
}
