package e2e

import (
	"strings"
	"testing"
)

func mySQLSource(t testing.TB, database string) string {
	t.Helper()
	return "mysql://" + needEnv(t, "E2E_MYSQL_SERVER") + "/" + database
}

func natsSource(t testing.TB, database string) string {
	t.Helper()
	return "nats://" + needEnv(t, "E2E_NATS_SERVER") + "?noEmbed&bucket=" + database
}

func TestBootOnMySQLAndNATS(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]func(t testing.TB, database string) string{"MySQL": mySQLSource, "NATS": natsSource} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := newNamespace(t)
			ns.createSecret("database", map[string]string{"url": source(t, strings.ReplaceAll(ns.name, "-", "_"))})
			c := ns.apply("demo", onDatabase)
			c.waitUp()
			w := c.writeWitness()
			ns.apply("second", onDatabase).expectTaken("ManagedCluster " + ns.name + "/demo")
			c.deletePods("")
			w.expectKept()
			c.waitUp()
			ns.expectNowhere("testhost-secret")
		})
	}
}
