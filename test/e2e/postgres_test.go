package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// passwordMark is the part of the password that no way of escaping it changes.
	passwordMark    = "Zq7mark"
	awkwardPassword = passwordMark + `&|\"#$/ $(HOME)`
	onDatabase      = `datastore: {kine: {dataSourceSecretRef: {name: database, key: url}}}`
)

// createDatabase makes a database with its own user, and the Secret that onDatabase names. It returns the data source.
func (ns *namespace) createDatabase() string {
	t := ns.t
	t.Helper()
	admin := needEnv(t, "E2E_POSTGRES_URL")
	name := strings.ReplaceAll(ns.name, "-", "_")
	_, err := run(fmt.Sprintf(`CREATE USER %[1]s PASSWORD :'password'; CREATE DATABASE %[1]s OWNER %[1]s;`, name),
		"psql", "--set=ON_ERROR_STOP=1", "--set=password="+awkwardPassword, admin)
	must(t, err)
	t.Cleanup(func() {
		_, err := run(fmt.Sprintf(`DROP DATABASE %[1]s WITH (FORCE); DROP USER %[1]s;`, name), "psql", admin)
		must(t, err)
	})

	// Only what a URL forbids is escaped, so & and $ reach the helper as they are.
	source, err := url.Parse(admin)
	must(t, err)
	source.User, source.Path = url.UserPassword(name, awkwardPassword), name
	ns.createSecret("database", map[string]string{"url": source.String()})
	return source.String()
}

func TestBootOnPostgreSQLAfterMistakesInTheDataSource(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.createDatabase()
	c := nameWhatIsWrongWithADataSource(t, ns)
	w := c.writeWitness()
	c.deletePods("")
	w.expectKept()

	for _, kind := range [][2]string{
		{"v1", "ConfigMap"}, {"v1", "Pod"}, {"v1", "Event"}, {"apps/v1", "StatefulSet"}, {clusterAPIVersion, "ManagedCluster"},
	} {
		objects, err := ns.list(kind[0], kind[1])
		must(t, err)
		for _, o := range objects {
			content, err := json.Marshal(o.Object)
			must(t, err)
			if strings.Contains(string(content), passwordMark) {
				t.Errorf("%s %s holds the password", o.GetKind(), o.GetName())
			}
		}
	}
	function, err := functionPods()
	must(t, err)
	for _, pod := range append(c.pods(""), function...) {
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			log, err := podLog(pod, corev1.PodLogOptions{Container: container.Name})
			must(t, err)
			for line := range strings.Lines(log) {
				if strings.Contains(line, passwordMark) {
					t.Errorf("%s/%s logged the password: %s", pod.Name, container.Name, line)
				}
			}
		}
	}

	c.step(t, "OnlyItsOwnerStartsUntilItIsTakenOver", onlyItsOwnerStartsOnADatabaseUntilItIsTakenOver)
}

func TestRecreateAClusterOnItsOldDatabase(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	ns.createDatabase()
	c := ns.apply("demo", onDatabase+"\nencryption: {generation: 2}")
	c.waitUp()
	w, ca := c.writeWitness(), c.ca()
	secret := &corev1.Secret{ObjectMeta: named("default", "encrypted"), StringData: map[string]string{"key": "value"}}
	must(t, c.guest().Create(ctx, secret))
	keys := &corev1.Secret{ObjectMeta: named(ns.name, "my-keys"), Data: c.secret("pki").Data}
	must(t, host.Create(ctx, keys))
	var podKeys corev1.SecretList
	must(t, host.List(ctx, &podKeys, client.InNamespace(ns.name), client.MatchingLabels{"managedcluster.fn.crossplane.io/role": "pod-keys"}))
	deleteCluster := func(policy metav1.DeletionPropagation) {
		c.delete(policy)
		ns.waitEmpty("Secret/database", "Secret/my-keys", "Secret/demo-pki", "Secret/"+podKeys.Items[0].Name, "ConfigMap/demo-state")
	}
	expectRecreated := func(spec string) {
		c = ns.apply("demo", spec)
		c.waitUp()
		c.expectCA(ca)
		w.expectKept()
		if must(t, c.guest().refresh(secret)); string(secret.Data["key"]) != "value" {
			t.Errorf("the encrypted Secret holds %q", secret.Data)
		}
	}

	deleteCluster(metav1.DeletePropagationForeground)
	expectRecreated(onDatabase)

	// Once the retained keys have been removed, only a user's copy opens the data.
	deleteCluster(metav1.DeletePropagationBackground)
	_, err := kubectl("delete", "--namespace="+ns.name, "secret,configmap", "--selector=app.kubernetes.io/instance=demo,app.kubernetes.io/managed-by=function-managed-cluster")
	must(t, err)
	ns.waitEmpty("Secret/database", "Secret/my-keys")
	expectRecreated(onDatabase + "\nencryption: {generation: 2}\npki: {secretName: my-keys}")

	deleteCluster(metav1.DeletePropagationBackground)
	if err := host.refresh(keys); err != nil {
		t.Errorf("the user's keys went with the cluster: %v", err)
	}
}
