package fleet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/prometheus/common/expfmt"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// of returns an Outcome for the cluster with some name.
func of(name string, out reconcile.Outcome) reconcile.Outcome {
	out.Composite = observed.Composite{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team-a", Name: name},
		Spec:       tree.Map{"distribution": "k0s"},
		Status:     v1alpha1.Status{Version: "v1.33.1", CertificatesExpireAt: "2001-09-09T01:46:40Z"},
	}
	return out
}

var settled = reconcile.Outcome{
	TTL:        10 * time.Minute,
	Status:     &v1alpha1.Status{Version: "v1.34.3", RolloutPending: true, LastBackupAt: "1970-01-01T00:01:00Z"},
	Conditions: []reconcile.Condition{{Type: "ControlPlaneReady"}},
}

func wantSeries(t *testing.T, f *Fleet, name string, want ...string) {
	t.Helper()
	text, err := testutil.CollectAndFormat(f, expfmt.TypeTextPlain, "managedcluster_"+name)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for line := range strings.Lines(string(text)) {
		if series, found := strings.CutPrefix(strings.TrimSpace(line), "managedcluster_"+name); found {
			got = append(got, strings.ReplaceAll(series, `,namespace="team-a"`, ""))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s is %q, want %q", name, got, want)
	}
}

func TestAClusterIsDescribedByItsLastOutcome(t *testing.T) {
	f := New(time.Now)
	f.Observe(of("a", settled))
	f.Observe(of("a", reconcile.Outcome{NotReady: true})) // This call only asks for required resources.
	wantSeries(t, f, "info", `{distribution="k0s",name="a",version="v1.34.3"} 1`)
	wantSeries(t, f, "ready", `{name="a",reason="Available"} 1`)
	wantSeries(t, f, "rollout_pending", `{name="a"} 1`)
	wantSeries(t, f, "last_backup_timestamp_seconds", `{name="a"} 60`)
	wantSeries(t, f, "certificates_expiry_timestamp_seconds")

	f.Observe(of("a", reconcile.Outcome{NotReady: true, Conditions: []reconcile.Condition{
		{Type: "DeletionProtected", Blocker: condition.Advisoryf("PoliciesMissing", "m")},
		{Type: "ControlPlaneReady", Blocker: condition.New("Starting", "m")},
		{Type: "DatastoreReady", Blocker: condition.New("Unschedulable", "m")},
	}}))
	wantSeries(t, f, "ready", `{name="a",reason="Unschedulable"} 0`)

	// Nothing is renewed while the spec is invalid, so the expiry matters most then.
	f.Observe(of("a", reconcile.Outcome{Fatal: errors.New("invalid")}))
	wantSeries(t, f, "ready", `{name="a",reason="InvalidSpec"} 0`)
	wantSeries(t, f, "certificates_expiry_timestamp_seconds", `{name="a"} 1e+09`)

	if problems, err := testutil.CollectAndLint(f); err != nil || len(problems) > 0 {
		t.Errorf("the metrics break Prometheus's conventions: %v %v", problems, err)
	}
}

func TestTheSeriesOfADeletedClusterAreDropped(t *testing.T) {
	now := time.Now()
	f := New(func() time.Time { return now })
	f.Observe(of("failing", reconcile.Outcome{Fatal: errors.New("invalid"), TTL: 10 * time.Second}))
	f.Observe(of("settled", settled))

	now = now.Add(11 * time.Minute) // Crossplane calls for a settled cluster by then.
	wantSeries(t, f, "ready", `{name="settled",reason="Available"} 1`)
	now = now.Add(12 * time.Minute)
	if n := testutil.CollectAndCount(f); n != 1 {
		t.Errorf("%d series are left, want only the count of untracked calls", n)
	}
}

func TestTheNumberOfSeriesIsBounded(t *testing.T) {
	now := time.Now()
	f := New(func() time.Time { return now })
	for i := range maxClusters + 3 {
		f.Observe(of(fmt.Sprint(i), settled))
	}
	if n := testutil.CollectAndCount(f, "managedcluster_info"); n != maxClusters {
		t.Errorf("%d clusters have series, want %d", n, maxClusters)
	}
	wantSeries(t, f, "untracked_calls_total", " 3")

	now = now.Add(time.Hour)
	f.Observe(of("new", settled))
	wantSeries(t, f, "rollout_pending", `{name="new"} 1`)
}

func TestTheNextVersionHasItsTime(t *testing.T) {
	f, out := New(time.Now), settled
	for next, want := range map[v1alpha1.NextVersion]string{
		{Version: "v1.34.4", At: "1970-01-01T00:02:00Z"}: `{name="a",skipped="false",version="v1.34.4"} 120`,
		{Version: "v1.34.4", Skipped: "ephemeral"}:       `{name="a",skipped="true",version="v1.34.4"} 0`,
	} {
		out.Status = &v1alpha1.Status{NextVersion: &next}
		f.Observe(of("a", out))
		wantSeries(t, f, "next_version_timestamp_seconds", want)
	}
	f.Observe(of("a", settled))
	wantSeries(t, f, "next_version_timestamp_seconds")
}
