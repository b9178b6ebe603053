package e2e

import (
	"regexp"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// expectTaken requires that the cluster names the datastore's owner and does not serve.
func (c *cluster) expectTaken(owner ...string) metav1.Condition {
	c.t.Helper()
	found := c.expectCause(time.Now(), "DatastoreTaken", owner...)
	if slices.ContainsFunc(c.pods("control-plane"), podReady) {
		c.t.Errorf("%s serves another cluster's data", c.name)
	}
	return found
}

// onlyItsOwnerStartsOnADatabaseUntilItIsTakenOver is for a cluster onDatabase, which it deletes.
func onlyItsOwnerStartsOnADatabaseUntilItIsTakenOver(t *testing.T, first *cluster) {
	ns := first.namespace
	database := &corev1.Secret{ObjectMeta: named(ns.name, "database")}
	must(t, host.refresh(database))
	first.waitUp()
	w := first.writeWitness()

	// Without the owner's mark, the database is as a release that wrote no marks left it.
	_, err := run(`DROP TABLE managed_cluster_owner;`, "psql", "--set=ON_ERROR_STOP=1", string(database.Data["url"]))
	must(t, err)
	second := ns.apply("second", onDatabase)
	second.expectTaken("named "+first.name, first.name+"-api."+ns.name+".svc", "fingerprint starts with "+first.status("recorded", "caFingerprint")[:16])

	first.deletePods("")
	w.expectKept()
	message := second.expectTaken("ManagedCluster " + ns.name + "/" + first.name).Message

	second.edit(`datastore: {takeOver: ` + regexp.MustCompile(`"[0-9a-f]{8}"`).FindString(message) + `}`)
	second.expectTaken("still running")
	first.delete(metav1.DeletePropagationBackground)
	second.waitUp()
	w.cluster = second
	w.reconnect()
	w.expectKept()
}
