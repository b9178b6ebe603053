// Package report keeps a pod's entry in the report ConfigMap on the host.
package report

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// The pod's RoleBinding may arrive a moment after the pod.
	firstRetry = 250 * time.Millisecond
	lastRetry  = 10 * time.Second

	// recheck is how soon the entry is written again if the ConfigMap is recreated.
	recheck = 30 * time.Second
)

// A Publisher writes a pod's report whenever it changes.
type Publisher struct {
	configMap, pod string
	connect        func() (dynamic.ResourceInterface, error)
	changed        chan struct{}

	mu     sync.Mutex
	report protocol.Report

	// started is set once the pod is healthy or has a fault, and lingers once that has taken long.
	started, lingers bool
	hadNoEntry       bool

	client   dynamic.ResourceInterface
	written  string
	failures int
	errorLog loop.ErrorLog
}

// New returns a publisher. connect returns a client for the ConfigMaps of the pod's namespace.
func New(configMap, pod, podUID string, connect func() (dynamic.ResourceInterface, error)) *Publisher {
	return &Publisher{
		configMap: configMap, pod: pod, connect: connect,
		changed: make(chan struct{}, 1),
		report:  protocol.Report{Version: protocol.Version, PodUID: podUID},
	}
}

// Update changes the report. It never waits for the host.
func (p *Publisher) Update(change func(*protocol.Report)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.report)
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// Run publishes until ctx ends, and then removes the entry. The caller must set the first problem
// before, since a report without problems means that the pod is healthy.
func (p *Publisher) Run(ctx context.Context) {
	ticker := time.NewTicker(recheck)
	defer ticker.Stop()
	loop.Run(ctx, func(ctx context.Context) time.Duration {
		err := p.publish(ctx)
		p.errorLog.Warn("Cannot report yet", err)
		if err != nil {
			// The first 40 retries, which take ten seconds, are quick. Later ones slow down.
			p.failures++
			return min(firstRetry*time.Duration(max(1, p.failures-40)), lastRetry)
		}
		p.failures = 0
		select {
		case <-ctx.Done():
		case <-p.changed:
		case <-ticker.C:
			p.lingers = true
			p.reread(ctx)
		}
		return 0
	})

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := p.patch(ctx, nil); err != nil {
		slog.Info("Leaving the report behind", "error", err)
	}
}

func (p *Publisher) publish(ctx context.Context) error {
	p.mu.Lock()
	text, err := json.Marshal(p.due())
	p.mu.Unlock()
	entry := string(text)
	if err != nil || entry == p.written || p.isNeedless(ctx) {
		return err
	}
	p.written = "" // a write that seems to fail may still have been made
	if err := p.patch(ctx, &entry); err != nil {
		return err
	}
	slog.Info("Reported " + entry)
	p.written = entry
	return nil
}

// due returns the part of the report that is to be written now. While a pod first starts, it learns
// about the guest in several steps, and each write would count towards Crossplane's circuit breaker.
// Those findings wait until the pod is healthy or has a fault.
func (p *Publisher) due() protocol.Report {
	report := p.report
	p.started = p.started || len(report.Problems) != 1 || report.Problems[0].Reason != protocol.ReasonStarting
	if !p.started {
		report.Stacks, report.Pruning, report.Nodes, report.Migration = nil, protocol.Pruning{}, nil, nil
	}
	return report
}

// isNeedless reports whether the pod has only to say that it is starting, which the function assumes
// of a pod without an entry. Each write makes Crossplane apply all of the cluster's objects again.
func (p *Publisher) isNeedless(ctx context.Context) bool {
	if p.started || p.lingers {
		return false
	}
	// The entry of a pod that has crashed may still say that all is well.
	p.hadNoEntry = p.hadNoEntry || (p.reread(ctx) && p.written == "")
	return p.hadNoEntry
}

// reread reports whether it could read the entry.
func (p *Publisher) reread(ctx context.Context) bool {
	if p.dial() != nil {
		return false
	}
	object, err := p.client.Get(ctx, p.configMap, metav1.GetOptions{})
	if err == nil {
		p.written, _, _ = unstructured.NestedString(object.Object, "data", p.pod)
	}
	return err == nil
}

// patch touches only this pod's key. A nil entry removes it.
func (p *Publisher) patch(ctx context.Context, entry *string) error {
	if err := p.dial(); err != nil {
		return err
	}
	return kube.PatchData(ctx, p.client, p.configMap, map[string]*string{p.pod: entry})
}

func (p *Publisher) dial() (err error) {
	if p.client == nil {
		p.client, err = p.connect()
	}
	return err
}
