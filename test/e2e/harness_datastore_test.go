package e2e

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// prepareDatastore sets up an empty datastore for one cluster of the namespace, and returns its entry
// in spec.datastore. members is for our own etcd.
func (ns *namespace) prepareDatastore(kind string, members int) string {
	t, database := ns.t, strings.ReplaceAll(ns.name, "-", "_")
	t.Helper()
	switch kind {
	case "etcd":
		return fmt.Sprintf(`etcd: {members: %d}`, members)
	case "sqlite":
		return `kine: {}`
	case "external-etcd":
		// One cluster's etcd stands in for an external one.
		owner := ns.apply("owner", `network: {isolate: false}`)
		owner.waitUp()
		must(t, host.Create(ctx, &corev1.Secret{ObjectMeta: named(ns.name, "client"), Data: owner.etcdCredentials()}))
		return `etcd: {external: {endpoints: ["https://` + owner.etcd().members[0] + `:2379"], secretName: client}}`
	case "postgres":
		ns.createDatabase()
	case "mysql":
		ns.createSecret("database", map[string]string{"url": mySQLSource(t, database)})
	case "nats":
		ns.createSecret("database", map[string]string{"url": natsSource(t, database)})
	default:
		t.Fatalf("the datastore is %q; use etcd, sqlite, external-etcd, postgres, mysql or nats", kind)
	}
	return `kine: {dataSourceSecretRef: {name: database, key: url}}`
}
