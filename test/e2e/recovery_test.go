package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A drill is all that the test knows of its guest once the host is gone.
type drill struct {
	// A restore needs these fields.
	BucketURL, PrivateKey string
	Credentials           map[string]string

	// The restored guest is checked against these fields.
	Kubeconfig []byte
	Objects    census
	Host       string
}

const (
	drillSpec     = `endpoint: {type: NodePort}, encryption: {}`
	drillPassword = "only the guest knows this"
)

// hack/drill runs this test twice, and destroys the host in between.
func TestGrowUpAndOutliveTheHost(t *testing.T) {
	needPrivateHost(t, "can be destroyed")
	t.Parallel()
	ns := newNamespace(t)
	ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`) // an emulated node serves no node port

	var d drill
	if recall(t, &d) {
		d.afterTheLoss(t, ns)
		return
	}

	whole := t
	identity, err := age.GenerateX25519Identity()
	must(t, err)
	b := ns.createBucket()
	d = drill{
		BucketURL:  "s3://" + b.name + "/snapshots?region=us-east-1&use_path_style=true&endpoint=http://" + b.server.Host,
		PrivateKey: identity.String(), Credentials: b.credentials(), Host: hostID(t),
	}
	backup := func(schedule string) string {
		return fmt.Sprintf(`backup: {%s, encryptTo: [%s], keep: 1, schedule: %q, continuous: false}`, d.bucket(), identity.Recipient(), schedule)
	}
	notSoon := time.Now().UTC().Add(12 * time.Hour).Format("4 15 * * *")

	credentials := ns.createSecret("s3", map[string]string{"AWS_ACCESS_KEY_ID": b.server.User.Username(), "AWS_SECRET_ACCESS_KEY": "wrong"})
	c := ns.apply("demo", `{`+drillSpec+`, datastore: {kine: {}, `+backup("* * * * *")+`}}`)
	c.waitUp()
	d.Kubeconfig = c.secret("kubeconfig").Data["value"]
	guest := d.connect(t)
	fillGuest(t, guest)

	c.step(t, "AFailingBackupSaysWhy", func(t *testing.T, c *cluster) {
		c.failFirstBackupAtOnce()
		c.waitForComplaint("SignatureDoesNotMatch")
		c.edit(`datastore: {` + backup(notSoon) + `}`)
		c.waitFor("Ready")

		credentials.StringData = d.Credentials
		must(t, host.Update(ctx, credentials))
		c.backUpNow("small")
		c.waitFor("BackedUp")
		if c.status("lastBackupAt") == "" {
			t.Error("status.lastBackupAt is empty")
		}
	})

	c.step(t, "GrowUp", func(t *testing.T, c *cluster) {
		d.Objects = takeCensus(t, guest)
		var written ledger
		stopWriting := written.keepWriting(t, guest)
		final := c.hibernateForAMove()
		stopWriting()
		c.delete(metav1.DeletePropagationBackground)
		c.waitEmpty("Secret/s3")
		c.createSecret("age", map[string]string{"key.txt": d.PrivateKey})
		c.apply("demo", `{`+drillSpec+`, datastore: {etcd: {members: 3}, restore: {identitySecretName: age, snapshot: `+final+`, `+d.bucket()+`}, `+backup(notSoon)+`}}`)
		c.waitUp()
		t.Logf("all %d writes have moved", written.expectIn(t, d.connect(t), time.Now()))
		must(t, d.connect(t).DeleteAllOf(ctx, &corev1.ConfigMap{}, client.InNamespace("default"), client.HasLabels{"ledger"}))
		_, err := c.etcd().voters(3)
		must(t, err)
		d.expectWhole(t, c)
	})

	c.step(t, "BeforeTheLoss", func(t *testing.T, c *cluster) {
		needEnv(t, "E2E_DRILL")
		must(t, d.connect(t).Create(ctx, &corev1.ConfigMap{ObjectMeta: named("shop", "since-growing-up")}))
		d.Objects = takeCensus(t, d.connect(t))
		newest := c.backUpNow("grown")
		// The cluster on SQLite was another ManagedCluster, so its snapshot is not pruned.
		if listing, err := b.call("GET"); err != nil || strings.Count(listing, "_requested.tar.gz.age</Key>") != 2 || !strings.Contains(listing, "<Key>snapshots/"+newest) {
			t.Fatalf("want %s and one earlier requested snapshot in the bucket, got %s (%v)", newest, listing, err)
		}
		remember(whole, d)
	})
}

func keptFile(t *testing.T) string {
	return filepath.Join(os.Getenv("E2E_DRILL"), strings.ReplaceAll(t.Name(), "/", ".")+".json")
}

// remember leaves what a test knows for its second run, if there is to be one.
func remember(t *testing.T, known any) {
	if os.Getenv("E2E_DRILL") != "" && !t.Failed() {
		kept, err := json.Marshal(known)
		must(t, errors.Join(err, os.WriteFile(keptFile(t), kept, 0o600)))
	}
}

// recall reports whether this is a test's second run.
func recall(t *testing.T, known any) bool {
	kept, err := os.ReadFile(keptFile(t))
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	must(t, errors.Join(err, json.Unmarshal(kept, known)))
	return true
}

func (d drill) afterTheLoss(t *testing.T, ns *namespace) {
	if hostID(t) == d.Host {
		t.Fatal("this is the host on which the snapshot was taken")
	}
	other, err := age.GenerateX25519Identity()
	must(t, err)
	ns.createSecret("s3", d.Credentials)
	key := ns.createSecret("age", map[string]string{"key.txt": other.String()})
	c := ns.apply("demo", `{`+drillSpec+`, datastore: {`+d.restore()+`}}`)

	c.step(t, "AWrongKeyStartsNothing", func(t *testing.T, c *cluster) {
		c.waitForComplaint("holds none of the private keys")
		sets, err := c.list("apps/v1", "StatefulSet")
		must(t, errors.Join(err, host.lacks(&corev1.Secret{ObjectMeta: c.publicName("pki")})))
		if len(sets) > 0 {
			t.Errorf("StatefulSet %s exists", sets[0].GetName())
		}
	})
	c.step(t, "AfterTheLoss", func(t *testing.T, c *cluster) {
		key.StringData = map[string]string{"key.txt": "# my key\r\n" + d.PrivateKey + "\r\n"}
		must(t, host.Update(ctx, key))
		c.waitUp()
		d.expectWhole(t, c)
	})
}

func (d drill) bucket() string  { return fmt.Sprintf(`bucket: {url: %q, secretName: s3}`, d.BucketURL) }
func (d drill) restore() string { return `restore: {identitySecretName: age, ` + d.bucket() + `}` }

// connect uses the kubeconfig that the first cluster published, as it is.
func (d drill) connect(t *testing.T) *kube {
	t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig(d.Kubeconfig)
	must(t, err)
	config.Dial = dial
	guest, err := connect(config)
	must(t, err)
	return guest
}

func hostID(t *testing.T) string {
	t.Helper()
	system := object("v1", "Namespace", "", "kube-system")
	must(t, host.refresh(system))
	return uid(system)
}

// failFirstBackupAtOnce turns off the Job's retries, which would take a minute.
func (c *cluster) failFirstBackupAtOnce() {
	c.t.Helper()
	eventually(c.t, "the schedule starts a backup", func() error {
		var jobs batchv1.JobList
		if err := host.List(ctx, &jobs, client.InNamespace(c.namespace.name)); err != nil || len(jobs.Items) == 0 {
			return errors.Join(err, errors.New("there is no Job"))
		}
		return host.Patch(ctx, &jobs.Items[0], client.RawPatch(types.MergePatchType, []byte(`{"spec": {"backoffLimit": 0}}`)))
	})
}

func fillGuest(t *testing.T, guest *kube) {
	t.Helper()
	eventually(t, "the guest takes a write", func() error {
		return client.IgnoreAlreadyExists(guest.Create(ctx, &corev1.Namespace{ObjectMeta: named("", "shop")}))
	})
	must(t, guest.Create(ctx, &corev1.Secret{ObjectMeta: named("shop", "password"), StringData: map[string]string{"password": drillPassword}}))
	for i := range 50 {
		must(t, guest.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("shop", fmt.Sprint("order-", i)), Data: map[string]string{"number": strconv.Itoa(i)}}))
	}
	must(t, guest.Delete(ctx, &corev1.ConfigMap{ObjectMeta: named("shop", "order-0")}))
}

func (d drill) expectWhole(t *testing.T, c *cluster) {
	t.Helper()
	guest := d.connect(t)
	secret := &corev1.Secret{ObjectMeta: named("shop", "password")}
	eventually(t, "the old kubeconfig reads a Secret", func() error { return guest.refresh(secret) })
	if got := string(secret.Data["password"]); got != drillPassword {
		t.Errorf("the Secret holds %q", got)
	}
	var stored struct{ KVs []struct{ Value []byte } }
	must(t, c.etcd().call("kv/range", map[string][]byte{"key": []byte("/registry/secrets/shop/password")}, &stored))
	if len(stored.KVs) != 1 || !strings.HasPrefix(string(stored.KVs[0].Value), "k8s:enc:") {
		t.Errorf("etcd does not have the Secret encrypted: %q", stored.KVs)
	}

	now := takeCensus(t, guest)
	if c.distribution == k0s {
		// Each start of k0s rewrites its own DaemonSets.
		maps.DeleteFunc(now, func(name string, _ censusEntry) bool {
			_, known := d.Objects[name]
			return !known && strings.HasPrefix(name, "ControllerRevision kube-system/")
		})
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(d.Objects)), slices.Sorted(maps.Keys(now))); diff != "" {
		t.Fatalf("the objects: -before +now:\n%s", diff)
	}
	var highest int64
	for name, before := range d.Objects {
		highest = max(highest, before.Revision)
		if after := now[name]; after.UID != before.UID || after.Revision < before.Revision || (strings.Contains(name, " shop/") && after.Data != before.Data) {
			t.Errorf("%s was %+v, and is %+v", name, before, after)
		}
	}
	secret.Labels = map[string]string{"written-at": strconv.FormatInt(highest, 10)}
	must(t, guest.Update(ctx, secret))
	if next, err := strconv.ParseInt(secret.ResourceVersion, 10, 64); err != nil || next <= highest {
		t.Errorf("a write has revision %s, and an earlier one had %d", secret.ResourceVersion, highest)
	}
	t.Logf("all %d objects are back; the highest revision was %d, and the next write's is %s", len(now), highest, secret.ResourceVersion)
}

// A census has a guest's objects, by kind and name.
type census map[string]censusEntry

type censusEntry struct {
	UID, Data string
	Revision  int64
}

// takeCensus waits until the guest's controllers have stopped making objects.
func takeCensus(t *testing.T, guest *kube) (all census) {
	t.Helper()
	eventually(t, "the guest's objects stay the same", func() error {
		before, err := listEverything(guest)
		time.Sleep(2 * time.Second)
		var laterErr error
		if all, laterErr = listEverything(guest); err != nil || laterErr != nil || len(all) != len(before) {
			return errors.Join(err, laterErr, fmt.Errorf("there were %d, and are %d", len(before), len(all)))
		}
		return nil
	})
	return all
}

// listEverything leaves out the kinds that come and go by themselves, and one that is not stored.
func listEverything(guest *kube) (census, error) {
	groups, err := guest.clientset.Discovery().ServerPreferredResources()
	// k0s registers metrics-server, which stores nothing, for a moment whenever it starts.
	failed, _ := discovery.GroupDiscoveryFailedErrorGroups(err)
	if onlyMetrics := len(failed) == 1 && failed[schema.GroupVersion{Group: "metrics.k8s.io", Version: "v1beta1"}] != nil; err != nil && !onlyMetrics {
		return nil, err
	}
	all := census{}
	for _, group := range groups {
		for _, resource := range group.APIResources {
			if !slices.Contains(resource.Verbs, "list") || slices.Contains([]string{"Event", "Lease", "ComponentStatus"}, resource.Kind) {
				continue
			}
			list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": group.GroupVersion, "kind": resource.Kind + "List"}}
			if err := guest.List(ctx, list); err != nil {
				return nil, err
			}
			for _, u := range list.Items {
				revision, err := strconv.ParseInt(u.GetResourceVersion(), 10, 64)
				if err != nil {
					return nil, err
				}
				all[resource.Kind+" "+u.GetNamespace()+"/"+u.GetName()] = censusEntry{uid(&u), fmt.Sprint(u.Object["data"]), revision}
			}
		}
	}
	return all, nil
}
