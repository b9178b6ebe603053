package bench

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var fleetSize = flag.Int("fleet", 1000, "The number of clusters in BenchmarkFleet.")

const (
	memoryBudgetMiB = 192 // for 1,000 clusters
	fleetRounds     = 10
	callsAtOnce     = 100
	namespaceFormat = "tenant-%06d"
)

// BenchmarkFleet sends one server the settled calls of many clusters, each with
// its own namespace and keys, and watches its resident memory.
func BenchmarkFleet(b *testing.B) {
	binary := rig.Build(b)
	builder := rig.Serve(b, binary, "--metrics-address=")
	model := settle(b, rig.StartHost(b), builder, fmt.Sprintf(namespaceFormat, 0), 2)
	fleet := make([]encodedCall, *fleetSize)
	rig.Must(b, each(len(fleet), runtime.NumCPU(), func(i int) (err error) {
		fleet[i], err = model.sibling(b.Context(), builder, i+1)
		return err
	}))

	server := rig.Serve(b, binary, "--metrics-address=")
	var afterRound []float64
	for b.Loop() {
		for range fleetRounds {
			rig.Must(b, each(len(fleet), callsAtOnce, func(i int) error { return fleet[i].send(b.Context(), server) }))
			now, _ := resident(b, server)
			afterRound = append(afterRound, now)
		}
	}
	_, peak := resident(b, server)
	half := len(afterRound) / 2
	b.Logf("%d clusters of %s; MiB resident after each round: %.0f", len(fleet), model, afterRound)
	logBudget(b, peak <= memoryBudgetMiB, "a peak of %.0f MiB, of at most %d", peak, memoryBudgetMiB)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(fleet)*len(afterRound))/b.Elapsed().Seconds(), "calls/s")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(slices.Max(afterRound[half:])-slices.Max(afterRound[:half]), "growth-MiB")
}

func each(count, atOnce int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// sibling settles another cluster in memory, borrowing from c what an API
// server adds to each object. A thousand real runs would take hours.
func (c cluster) sibling(ctx context.Context, server *rig.Server, n int) (encodedCall, error) {
	first, err := c.moved(c.first.Request, n)
	if err != nil {
		return encodedCall{}, err
	}
	req, err := c.moved(c.settled.Request, n)
	if err != nil {
		return encodedCall{}, err
	}
	rsp, err := server.RunFunction(ctx, first)
	if err != nil {
		return encodedCall{}, err
	}
	for range 8 {
		applied := rsp.GetDesired()
		apply(req, applied)
		if rsp, err = server.RunFunction(ctx, req); err != nil {
			return encodedCall{}, err
		}
		if unready(rsp) == nil && proto.Equal(applied, rsp.GetDesired()) {
			data, err := proto.Marshal(req)
			return encodedCall{request: data, responseSize: proto.Size(rsp)}, err
		}
	}
	return encodedCall{}, fmt.Errorf("cluster %d doesn't settle: %v %v", n, rsp.GetResults(), rsp.GetConditions())
}

// moved returns req with the namespace and UID of cluster n. Both keep their
// length, so they can be replaced in the encoded request.
func (c cluster) moved(req *fnv1.RunFunctionRequest, n int) (*fnv1.RunFunctionRequest, error) {
	data, err := proto.Marshal(req)
	if err != nil {
		return nil, err
	}
	data = bytes.ReplaceAll(data, fmt.Appendf(nil, namespaceFormat, 0), fmt.Appendf(nil, namespaceFormat, n))
	data = bytes.ReplaceAll(data, []byte(c.uid), fmt.Appendf(nil, "%08x%s", n, c.uid[8:]))
	out := &fnv1.RunFunctionRequest{}
	return out, proto.Unmarshal(data, out)
}

// apply lays desired state over the objects in req, observed and required.
func apply(req *fnv1.RunFunctionRequest, desired *fnv1.State) {
	byName := map[string]*structpb.Struct{}
	for _, r := range desired.GetResources() {
		byName[kindAndName(r)] = r.GetResource()
	}
	for _, r := range req.GetObserved().GetResources() {
		overlay(r.GetResource(), byName[kindAndName(r)])
	}
	for _, answer := range req.GetRequiredResources() {
		for _, r := range answer.GetItems() {
			overlay(r.GetResource(), byName[kindAndName(r)])
		}
	}
	overlay(req.GetObserved().GetComposite().GetResource(), desired.GetComposite().GetResource())
}

func kindAndName(r *fnv1.Resource) string {
	fields := r.GetResource().GetFields()
	return fields["kind"].GetStringValue() + "/" + fields["metadata"].GetStructValue().GetFields()["name"].GetStringValue()
}

func overlay(live, desired *structpb.Struct) {
	for key, value := range desired.GetFields() {
		// The API server adds nothing to these, and what the model holds there is about its own keys.
		if key == "data" || key == "recorded" {
			live.Fields[key] = value
		} else {
			live.Fields[key] = overlaid(live.GetFields()[key], value)
		}
	}
}

func overlaid(live, desired *structpb.Value) *structpb.Value {
	have, want := live.GetListValue().GetValues(), desired.GetListValue().GetValues()
	switch {
	case len(live.GetStructValue().GetFields()) > 0 && desired.GetStructValue() != nil:
		overlay(live.GetStructValue(), desired.GetStructValue())
	case len(have) > 0 && len(have) == len(want):
		for i := range have {
			have[i] = overlaid(have[i], want[i])
		}
	default:
		return proto.CloneOf(desired)
	}
	return live
}
