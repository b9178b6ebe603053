// Package fleet keeps the last verdict on each cluster, as Prometheus metrics. Nothing
// that the function decides depends on it.
package fleet

import (
	"cmp"
	"maps"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	// maxClusters bounds the memory and the series. A cluster has about a dozen.
	maxClusters = 5000

	// A function is not called for a deletion, so a cluster is forgotten once two calls
	// are overdue. leastMemory outlasts Crossplane's back-off after an error.
	leastMemory = 5 * time.Minute
	slack       = 2 * time.Minute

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
	seen         = describe("last_seen_timestamp_seconds", "When this replica of the function last composed the cluster.")
	untracked    = prometheus.NewDesc("managedcluster_untracked_calls_total", "Calls for clusters that have no series, as this replica tracks too many.", nil, nil)
)

type key struct{ namespace, name string }

// A verdict is what one call found. Times are zero where there is none.
type verdict struct {
	distribution, version  string
	ready, pending         bool
	reason                 string
	conditions             []reconcile.Condition
	expiry, backup         time.Time
	seenAt, rememberedTill time.Time
}

// A Fleet is a prometheus.Collector of the clusters that this process has composed lately.
type Fleet struct {
	now func() time.Time

	mu        sync.Mutex
	clusters  map[key]verdict
	untracked int
}

// New returns an empty Fleet.
func New(now func() time.Time) *Fleet { return &Fleet{now: now, clusters: map[key]verdict{}} }

// Observe notes the outcome of a call.
func (f *Fleet) Observe(out reconcile.Outcome) {
	if out.Fatal == nil && len(out.Conditions) == 0 {
		return // it only asked for what it lacked
	}
	v := judge(out)
	v.seenAt = f.now()
	v.rememberedTill = v.seenAt.Add(max(leastMemory, 2*out.TTL+slack))
	at := key{out.Composite.Namespace, out.Composite.Name}

	f.mu.Lock()
	defer f.mu.Unlock()
	if _, known := f.clusters[at]; !known && len(f.clusters) >= maxClusters {
		if f.forget(v.seenAt); len(f.clusters) >= maxClusters {
			f.untracked++
			return
		}
	}
	f.clusters[at] = v
}

func judge(out reconcile.Outcome) verdict {
	status := cmp.Or(out.Status, &out.Composite.Status)
	v := verdict{
		distribution: short(tree.Text(out.Composite.Spec, "distribution")),
		version:      short(status.Version),
		ready:        out.Fatal == nil && !out.NotReady,
		pending:      status.RolloutPending,
		reason:       condition.Available,
	}
	v.expiry, _ = time.Parse(time.RFC3339, status.CertificatesExpireAt)
	v.backup, _ = time.Parse(time.RFC3339, status.LastBackupAt)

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

func short(text string) string {
	if len(text) > maxLabel {
		return ""
	}
	return text
}

func (f *Fleet) forget(now time.Time) {
	maps.DeleteFunc(f.clusters, func(_ key, v verdict) bool { return now.After(v.rememberedTill) })
}

// Describe implements prometheus.Collector.
func (f *Fleet) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{info, ready, conditions, pending, certificates, backup, seen, untracked} {
		out <- desc
	}
}

// Collect implements prometheus.Collector. A slow scrape holds up no call.
func (f *Fleet) Collect(out chan<- prometheus.Metric) {
	f.mu.Lock()
	f.forget(f.now())
	clusters, missed := maps.Clone(f.clusters), f.untracked
	f.mu.Unlock()

	out <- prometheus.MustNewConstMetric(untracked, prometheus.CounterValue, float64(missed))
	for at, v := range clusters {
		gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, append([]string{at.namespace, at.name}, labels...)...)
		}
		gauge(info, 1, v.distribution, v.version)
		gauge(ready, number(v.ready), v.reason)
		gauge(pending, number(v.pending))
		for _, c := range v.conditions {
			gauge(conditions, number(!c.Exists()), c.Type, cmp.Or(c.Reason, condition.Available))
		}
		for desc, t := range map[*prometheus.Desc]time.Time{certificates: v.expiry, backup: v.backup, seen: v.seenAt} {
			if !t.IsZero() {
				gauge(desc, float64(t.UnixMilli())/1000)
			}
		}
	}
}

func number(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
