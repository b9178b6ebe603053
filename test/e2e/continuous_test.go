package e2e

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A lossDrill is all that the test knows of its guest once the host is gone.
type lossDrill struct {
	drill

	Ledger ledger
	LostAt time.Time
}

// hack/drill runs this test twice, and destroys the host in between. The host loses its way to the
// bucket first, in the middle of the writes, so that nothing it does as it stops can count.
func TestLoseOnlySecondsWithTheHost(t *testing.T) {
	needPrivateHost(t, "can be destroyed")
	t.Parallel()
	// Each has the datastore into which a copy of its cluster is restored.
	for kind, other := range map[string]string{
		"etcd": "sqlite", "sqlite": "postgres",
		"postgres": "mysql", "mysql": "nats", "nats": "external-etcd", "external-etcd": "etcd",
	} {
		t.Run(kind, func(t *testing.T) {
			if kind != "etcd" && kind != "sqlite" {
				soak(t)
			}
			t.Parallel()
			d := &lossDrill{}
			if recall(t, d) {
				d.afterTheLoss(t, kind)
			} else {
				d.beforeTheLoss(t, kind, other)
			}
		})
	}
}

func (d *lossDrill) beforeTheLoss(t *testing.T, kind, other string) {
	ns := newNamespace(t)
	identity, err := age.GenerateX25519Identity()
	must(t, err)
	b := ns.createBucket()
	bucketAt := func(address string) string {
		return "s3://" + b.name + "?use_path_style=true&endpoint=http://" + address
	}
	d.drill = drill{BucketURL: bucketAt(b.server.Host), PrivateKey: identity.String(), Credentials: b.credentials(), Host: hostID(t)}
	line, cut := lineTo(t, b.server)

	ns.createSecret("s3", d.Credentials)
	c := ns.apply("demo", fmt.Sprintf(`{encryption: {}, datastore: {%s, backup: {bucket: {url: %q, secretName: s3}, encryptTo: [%s]}}}`,
		ns.prepareDatastore(kind, 1), bucketAt(line), identity.Recipient()))
	c.waitUp()
	c.waitFor("BackedUp")
	guest := c.guest()
	stopWriting := d.Ledger.keepWriting(t, guest)

	fillGuest(t, guest)
	shop := shopOf(t, guest)
	time.Sleep(3 * time.Second) // The second before the slip has all the objects, even if the last took a second to arrive.
	slip := time.Now()
	must(t, guest.Delete(ctx, &corev1.Namespace{ObjectMeta: named("", "shop")}))
	eventually(t, "the namespace is gone", func() error { return guest.lacks(&corev1.Namespace{ObjectMeta: named("", "shop")}) })
	eventually(t, "the slip is older than the backup's lag", func() error {
		if d.Ledger.before(time.Now().Add(-35*time.Second)) <= d.Ledger.before(slip) {
			return errors.New("it is not")
		}
		return nil
	})
	if from := c.status("restorable", "from"); from == "" || from > slip.UTC().Format(time.RFC3339) || c.status("restorable", "to") != "" {
		t.Errorf("the status offers the moments from %q to %q", from, c.status("restorable", "to"))
	}

	cut()
	d.LostAt = time.Now()
	c.step(t, "TheAPIGoesOnAndTheLagIsReported", func(t *testing.T, c *cluster) {
		defer keepRequesting(t, func() error { return guest.refresh(ledgerEntry(0)) })()
		eventually(t, "BackedUp is false", func() error {
			if got := c.condition("BackedUp"); got.Reason != "BackupBehind" || !strings.Contains(got.Message, "changes since") {
				return fmt.Errorf("it is %+v", got)
			}
			return nil
		})
		c.waitFor("Ready")
	})
	stopWriting()
	c.delete(metav1.DeletePropagationBackground)

	t.Run("TheSecondBeforeTheSlipHasTheNamespace", func(t *testing.T) {
		before := slip.Add(-time.Second).UTC()
		copied := d.restoreInto(t, other, `at: "`+before.Format("2006-01-02T15:04:05")+`"`)
		copied.waitForComplaint("has no time zone, such as Z or +01:00; the backup goes from")
		copied.edit(`datastore: {restore: {at: "` + before.Format(time.RFC3339Nano) + `"}}`)
		copied.waitUp()
		if got := shopOf(t, copied.guest()); got != shop {
			t.Errorf("the namespace had\n%s\nand has\n%s", shop, got)
		}
		// The write that follows the last acknowledged one may have been made already.
		if got, most := d.Ledger.expectIn(t, copied.guest(), before.Add(-time.Second)), d.Ledger.before(before)+1; got > most {
			t.Errorf("the ledger has %d entries, of which only %d were written by then", got, most)
		}
	})
	remember(t, d)
}

func (d *lossDrill) afterTheLoss(t *testing.T, kind string) {
	if hostID(t) == d.Host {
		t.Fatal("this is the host on which the backup was made")
	}
	c := d.restoreInto(t, kind, `at: latest`)
	c.waitUp()
	entries := d.Ledger.expectIn(t, c.guest(), d.LostAt.Add(-30*time.Second))
	must(t, c.guest().lacks(&corev1.Namespace{ObjectMeta: named("", "shop")}))
	t.Logf("the last %s of writes were lost, and the cluster is as at %s", d.LostAt.Sub(d.Ledger.Acknowledged[entries-1]).Round(100*time.Millisecond), c.status("restoredTo"))
}

func (d *lossDrill) restoreInto(t *testing.T, kind, at string) *cluster {
	ns := newNamespace(t)
	ns.createSecret("s3", d.Credentials)
	ns.createSecret("age", map[string]string{"key.txt": d.PrivateKey})
	return ns.apply("demo", `datastore: {`+ns.prepareDatastore(kind, 1)+`, restore: {identitySecretName: age, `+d.bucket()+`, `+at+`}}`)
}

// shopOf describes the objects that fillGuest has made.
func shopOf(t *testing.T, guest *kube) string {
	t.Helper()
	var orders corev1.ConfigMapList
	space, password := &corev1.Namespace{ObjectMeta: named("", "shop")}, &corev1.Secret{ObjectMeta: named("shop", "password")}
	eventually(t, "the namespace is read", func() error {
		return errors.Join(guest.refresh(space), guest.refresh(password), guest.List(ctx, &orders, client.InNamespace("shop")))
	})
	lines := []string{fmt.Sprint(space.UID, space.Status.Phase), fmt.Sprintf("%s %s", password.UID, password.Data)}
	for _, order := range orders.Items {
		if strings.HasPrefix(order.Name, "order-") {
			lines = append(lines, fmt.Sprint(order.Name, order.UID, order.Data))
		}
	}
	return strings.Join(lines, "\n")
}

// lineTo returns another address of a server on the host, and a way to cut that address off.
func lineTo(t *testing.T, server *url.URL) (address string, cut func()) {
	listener, err := net.Listen("tcp", net.JoinHostPort(server.Hostname(), "0"))
	must(t, err)
	proxy := &http.Server{Handler: httputil.NewSingleHostReverseProxy(&url.URL{Scheme: server.Scheme, Host: server.Host}), ReadHeaderTimeout: time.Minute}
	go proxy.Serve(listener) //nolint:errcheck // It ends when it is cut.
	t.Cleanup(func() { proxy.Close() })
	return listener.Addr().String(), func() { must(t, proxy.Close()) }
}
