// Package fleet exports the last outcome for each cluster as Prometheus metrics. Nothing that the
// function decides depends on it.
package fleet

import (
	"cmp"
	"maps"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	// maxClusters bounds the memory and the number of series. A cluster has about a dozen series.
	maxClusters = 5000

	// Crossplane does not call a function for a deletion, so a cluster's series are dropped once two
	// calls are overdue. minRetention is longer than Crossplane's back-off after an error.
	minRetention = 5 * time.Minute
	slack        = 2 * time.Minute

	// maxLabel is the longest value of a label that a ManagedCluster supplies.
	maxLabel = 63
)

// reasonInvalidSpec stands for a Fatal result that sets no condition.
const reasonInvalidSpec = "InvalidSpec"

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("managedcluster_"+name, help, append([]string{"namespace", "name"}, labels...), nil)
}

var (
	info         = describe("info", "Always 1. The version is the one that every replica runs.", "distribution", "version")
	ready        = describe("ready", "1 if the cluster is ready, else 0, with the reason.", "reason")
	conditions   = describe("condition", "1 if the condition is true, else 0.", "type", "reason")
	pending      = describe("rollout_pending", "1 while a pod runs the template of an earlier release.")
	certificates = describe("certificates_expiry_timestamp_seconds", "When the first of the cluster's certificates expires.")
	backup       = describe("last_backup_timestamp_seconds", "When a snapshot last succeeded.")
	nextVersion  = describe("next_version_timestamp_seconds", "When the cluster takes its next patch, or 0 if it never does. skipped is true while something is in the way.", "version", "skipped")
	seen         = describe("last_seen_timestamp_seconds", "When this replica of the function last composed the cluster.")
	untracked    = prometheus.NewDesc("managedcluster_untracked_calls_total", "Calls for clusters that have no series, as this replica tracks too many.", nil, nil)
)

type key struct{ namespace, name string }

// A sample is the state of a cluster after one call. An unknown time is zero.
type sample struct {
	distribution, version string
	ready, pending        bool
	reason                string
	conditions            []reconcile.Condition
	expiry, backup        time.Time
	seenAt, keepUntil     time.Time
	next                  *nextPatch
}

type nextPatch struct {
	version string
	skipped bool
	at      int64
}

// A Fleet is a prometheus.Collector of the clusters that this process has composed lately.
type Fleet struct {
	now func() time.Time

	mu        sync.Mutex
	clusters  map[key]sample
	untracked int
}

// New returns an empty Fleet.
func New(now func() time.Time) *Fleet { return &Fleet{now: now, clusters: map[key]sample{}} }

// Observe notes the outcome of a call.
func (f *Fleet) Observe(out reconcile.Outcome) {
	if out.Fatal == nil && len(out.Conditions) == 0 {
		return // The call only asked for required resources.
	}
	v := newSample(out)
	v.seenAt = f.now()
	v.keepUntil = v.seenAt.Add(max(minRetention, 2*out.TTL+slack))
	at := key{out.Composite.Namespace, out.Composite.Name}

	f.mu.Lock()
	defer f.mu.Unlock()
	if _, known := f.clusters[at]; !known && len(f.clusters) >= maxClusters {
		if f.dropExpired(v.seenAt); len(f.clusters) >= maxClusters {
			f.untracked++
			return
		}
	}
	f.clusters[at] = v
}

func newSample(out reconcile.Outcome) sample {
	status := cmp.Or(out.Status, &out.Composite.Status)
	v := sample{
		distribution: labelValue(cmp.Or(status.Recorded[state.KeyDistribution], tree.Text(out.Composite.Spec, "distribution"))),
		version:      labelValue(status.Version),
		ready:        out.Fatal == nil && !out.NotReady,
		pending:      status.RolloutPending,
		reason:       condition.Available,
	}
	v.expiry, _ = time.Parse(time.RFC3339, status.CertificatesExpireAt)
	v.backup, _ = time.Parse(time.RFC3339, status.LastBackupAt)

	if next := status.NextVersion; next != nil {
		at, _ := time.Parse(time.RFC3339, next.At)
		v.next = &nextPatch{version: labelValue(next.Version), skipped: next.Skipped != "", at: max(at.Unix(), 0)}
	}

	var blocker condition.Blocker
	for _, c := range out.Conditions {
		if !c.Advisory {
			blocker = blocker.Or(c.Blocker)
		}
		c.Message = "" // A message may be long, and is never a label.
		v.conditions = append(v.conditions, c)
	}
	if out.Fatal != nil {
		v.reason = cmp.Or(blocker.Reason, reasonInvalidSpec)
	} else if !v.ready {
		v.reason = cmp.Or(blocker.Reason, condition.Starting)
	}
	return v
}

// labelValue returns text from a ManagedCluster, or "" if it is too long for a label.
func labelValue(text string) string {
	if len(text) > maxLabel {
		return ""
	}
	return text
}

func (f *Fleet) dropExpired(now time.Time) {
	maps.DeleteFunc(f.clusters, func(_ key, v sample) bool { return now.After(v.keepUntil) })
}

// Describe implements prometheus.Collector.
func (f *Fleet) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{info, ready, conditions, pending, certificates, backup, nextVersion, seen, untracked} {
		out <- desc
	}
}

// Collect implements prometheus.Collector. It works on a copy, so that a slow scrape blocks no call.
func (f *Fleet) Collect(out chan<- prometheus.Metric) {
	f.mu.Lock()
	f.dropExpired(f.now())
	clusters, missed := maps.Clone(f.clusters), f.untracked
	f.mu.Unlock()

	out <- prometheus.MustNewConstMetric(untracked, prometheus.CounterValue, float64(missed))
	for at, v := range clusters {
		gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, append([]string{at.namespace, at.name}, labels...)...)
		}
		gauge(info, 1, v.distribution, v.version)
		gauge(ready, boolValue(v.ready), v.reason)
		gauge(pending, boolValue(v.pending))
		if v.next != nil {
			gauge(nextVersion, float64(v.next.at), v.next.version, strconv.FormatBool(v.next.skipped))
		}
		for _, c := range v.conditions {
			gauge(conditions, boolValue(!c.Exists()), c.Type, cmp.Or(c.Reason, condition.Available))
		}
		for desc, t := range map[*prometheus.Desc]time.Time{certificates: v.expiry, backup: v.backup, seen: v.seenAt} {
			if !t.IsZero() {
				gauge(desc, float64(t.UnixMilli())/1000)
			}
		}
	}
}

func boolValue(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
