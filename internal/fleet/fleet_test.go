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

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

func composite(name string) wire.Doc {
	return wire.Encode(tree.Map{
		"metadata": tree.Map{"namespace": "team-a", "name": name},
		"spec":     tree.Map{"distribution": "k0s"},
		"status":   tree.Map{"version": "v1.33.1", "certificatesExpireAt": "2001-09-09T01:46:40Z"},
	})
}

var resting = wire.Outcome{
	TTL:        10 * time.Minute,
	Status:     wire.Encode(tree.Map{"version": "v1.34.3", "rolloutPending": true, "lastBackupAt": "1970-01-01T00:01:00Z"}),
	Conditions: []wire.Condition{{Type: "ControlPlaneReady", True: true, Reason: "Available"}},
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

func TestAClusterIsDescribedByItsLastVerdict(t *testing.T) {
	f := New(time.Now)
	f.Observe(composite("a"), resting)
	f.Observe(composite("a"), wire.Outcome{NotReady: true}) // a call that only asks for more
	wantSeries(t, f, "info", `{distribution="k0s",name="a",version="v1.34.3"} 1`)
	wantSeries(t, f, "ready", `{name="a",reason="Available"} 1`)
	wantSeries(t, f, "rollout_pending", `{name="a"} 1`)
	wantSeries(t, f, "last_backup_timestamp_seconds", `{name="a"} 60`)
	wantSeries(t, f, "certificates_expiry_timestamp_seconds")

	f.Observe(composite("a"), wire.Outcome{NotReady: true, Conditions: []wire.Condition{
		{Type: "DeletionProtected", Reason: "PoliciesMissing", Message: "m"},
		{Type: "ControlPlaneReady", Reason: "Starting", Message: "m"},
		{Type: "DatastoreReady", Reason: "Unschedulable", Message: "m"},
	}})
	wantSeries(t, f, "ready", `{name="a",reason="Unschedulable"} 0`)

	// Nothing is renewed while the spec is invalid, so the expiry matters most then.
	f.Observe(composite("a"), wire.Outcome{Fatal: errors.New("invalid")})
	wantSeries(t, f, "ready", `{name="a",reason="InvalidSpec"} 0`)
	wantSeries(t, f, "certificates_expiry_timestamp_seconds", `{name="a"} 1e+09`)

	if problems, err := testutil.CollectAndLint(f); err != nil || len(problems) > 0 {
		t.Errorf("the metrics break Prometheus's conventions: %v %v", problems, err)
	}
}

func TestADeletedClustersSeriesGo(t *testing.T) {
	now := time.Now()
	f := New(func() time.Time { return now })
	f.Observe(composite("failing"), wire.Outcome{Fatal: errors.New("invalid"), TTL: 10 * time.Second})
	f.Observe(composite("resting"), resting)

	now = now.Add(11 * time.Minute) // the latest that Crossplane calls for one at rest
	wantSeries(t, f, "ready", `{name="resting",reason="Available"} 1`)
	now = now.Add(12 * time.Minute)
	if n := testutil.CollectAndCount(f); n != 1 {
		t.Errorf("%d series are left, want only the count of untracked calls", n)
	}
}

func TestTheNumberOfSeriesIsBounded(t *testing.T) {
	now := time.Now()
	f := New(func() time.Time { return now })
	for i := range maxClusters + 3 {
		f.Observe(composite(fmt.Sprint(i)), resting)
	}
	if n := testutil.CollectAndCount(f, "managedcluster_info"); n != maxClusters {
		t.Errorf("%d clusters have series, want %d", n, maxClusters)
	}
	wantSeries(t, f, "untracked_calls_total", " 3")

	now = now.Add(time.Hour)
	f.Observe(composite("new"), resting)
	wantSeries(t, f, "rollout_pending", `{name="new"} 1`)
}
