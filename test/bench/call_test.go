package bench

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// BenchmarkCall compares a settled call with function-go-templating's,
// with a replay, and with a new cluster's first.
func BenchmarkCall(b *testing.B) {
	ours := rig.Function(b)
	c := settle(b, rig.StartHost(b), ours, "tenant", 2)
	b.Log(c)

	contenders := []contender{
		{ours, c.settled.Request}, replaying(b, c.settled), templating(b, c.settled), {ours, c.first.Request},
	}
	b.Run("whole", func(b *testing.B) {
		speedup := compare(b, contender.whole, contenders)
		logBudget(b, speedup > 1, "%.2f times as fast as function-go-templating, which it must stay ahead of", speedup)
	})
	b.Run("server", func(b *testing.B) { compare(b, contender.serverOnly, contenders) })
}

// logBudget only logs, because a busy machine alone can make the function miss a budget.
func logBudget(b *testing.B, met bool, format string, args ...any) {
	b.Helper()
	verdict := "OVER BUDGET: "
	if met {
		verdict = "within budget: "
	}
	b.Logf(verdict+format, args...)
}

// compare returns how many times as fast as function-go-templating a settled call is.
func compare(b *testing.B, prepare func(contender, *testing.B) func(), contenders []contender) float64 {
	b.Helper()
	var calls []func()
	for _, c := range contenders {
		calls = append(calls, prepare(c, b))
	}
	times := medians(b, 200, calls...)
	settled, replay, template, first := times[0], times[1], times[2], times[3]
	b.ReportMetric(settled, "settled-ms")
	b.ReportMetric(replay, "replay-ms")
	b.ReportMetric(template, "templating-ms")
	b.ReportMetric(first, "first-ms")
	b.ReportMetric(template/settled, "templating/settled")
	return template / settled
}

// BenchmarkTenfold compares a cluster with one that has ten times the pools and
// manifests. Memory is what the server allocates for one call.
func BenchmarkTenfold(b *testing.B) {
	const pools, calls = 8, 50
	binary, host := rig.Build(b), rig.StartHost(b)
	small, large := serveWithMetrics(b, binary), serveWithMetrics(b, binary)
	one, ten := settle(b, host, small.Server, "small", pools), settle(b, host, large.Server, "large", 10*pools)
	b.Logf("%d pools: %s; %d pools: %s", pools, one, 10*pools, ten)

	smallBefore, largeBefore := small.allocated(b), large.allocated(b)
	times := medians(b, calls, contender{small.Server, one.settled.Request}.whole(b), contender{large.Server, ten.settled.Request}.whole(b))
	smallBytes, largeBytes := small.allocated(b)-smallBefore, large.allocated(b)-largeBefore

	made := float64(b.N*calls + warmUp)
	b.ReportMetric(times[0], "1x-ms")
	b.ReportMetric(times[1], "10x-ms")
	b.ReportMetric(times[1]/times[0], "time-ratio")
	b.ReportMetric(smallBytes/made/mebibyte, "1x-MiB")
	b.ReportMetric(largeBytes/made/mebibyte, "10x-MiB")
	b.ReportMetric(largeBytes/smallBytes, "memory-ratio")
}

type contender struct {
	server  *rig.Server
	request *fnv1.RunFunctionRequest
}

func (c contender) call(b *testing.B) *fnv1.RunFunctionResponse {
	b.Helper()
	rsp, err := c.server.RunFunction(b.Context(), c.request)
	rig.Must(b, err)
	if len(rsp.GetDesired().GetResources()) == 0 {
		b.Fatalf("nothing was composed: %v", rsp.GetResults())
	}
	return rsp
}

// whole is a call as Crossplane sees it, with its own encoding of the request
// and decoding of the response.
func (c contender) whole(b *testing.B) func() {
	return func() { c.call(b) }
}

// serverOnly is a call without the caller's encoding and decoding, which no function can make faster.
func (c contender) serverOnly(b *testing.B) func() {
	b.Helper()
	request, err := proto.Marshal(c.request)
	rig.Must(b, err)
	encoded := encodedCall{request: request, responseSize: proto.Size(c.call(b))}
	return func() { rig.Must(b, encoded.send(b.Context(), c.server)) }
}

const warmUp = 10

// medians returns the median time of each call, in milliseconds. The calls take
// turns, so that changes in the machine's load affect them alike.
func medians(b *testing.B, rounds int, calls ...func()) []float64 {
	b.Helper()
	for range warmUp {
		for _, call := range calls {
			call()
		}
	}
	samples := make([][]time.Duration, len(calls))
	for b.Loop() {
		for range rounds {
			// A server collects garbage during its successor's call, so the order must vary.
			for _, i := range rand.Perm(len(calls)) {
				start := time.Now()
				calls[i]()
				samples[i] = append(samples[i], time.Since(start))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	times := make([]float64, len(samples))
	for i, s := range samples {
		slices.Sort(s)
		times[i] = float64(s[len(s)/2]) / float64(time.Millisecond)
	}
	return times
}

func replaying(b *testing.B, call rig.Call) contender {
	b.Helper()
	self, err := os.Executable()
	rig.Must(b, err)
	data, err := proto.Marshal(call.Response)
	rig.Must(b, err)
	return contender{rig.Serve(b, self, "-replay", rig.WriteFile(b, data)), call.Request}
}

// templating gives function-go-templating its easiest job: the same objects, as
// a template with no action in it.
func templating(b *testing.B, call rig.Call) contender {
	b.Helper()
	var template strings.Builder
	for key, r := range call.Response.GetDesired().GetResources() {
		object := r.GetResource().AsMap()
		for name, value := range map[string]string{"composition-resource-name": key, "ready": "True"} {
			rig.Must(b, unstructured.SetNestedField(object, value, "metadata", "annotations", "gotemplating.fn.crossplane.io/"+name))
		}
		document, err := yaml.Marshal(object)
		rig.Must(b, err)
		template.WriteString("---\n" + string(document))
	}
	input, err := structpb.NewStruct(map[string]any{
		"apiVersion": "gotemplating.fn.crossplane.io/v1beta1",
		"kind":       "GoTemplate",
		"source":     "Inline",
		"delims":     map[string]any{"left": "<%%", "right": "%%>"},
		"inline":     map[string]any{"template": template.String()},
	})
	rig.Must(b, err)
	c := contender{rig.Serve(b, rig.Program(b, "function-go-templating")), proto.CloneOf(call.Request)}
	c.request.Input = input

	if diff := cmp.Diff(objects(call.Response), objects(c.call(b))); diff != "" {
		b.Fatalf("function-go-templating emits other objects: -ours +its:\n%s", diff)
	}
	return c
}

func objects(rsp *fnv1.RunFunctionResponse) map[string]map[string]any {
	all := map[string]map[string]any{}
	for key, r := range rsp.GetDesired().GetResources() {
		u := unstructured.Unstructured{Object: r.GetResource().AsMap()}
		if len(u.GetAnnotations()) == 0 {
			u.SetAnnotations(nil)
		}
		all[key] = u.Object
	}
	return all
}
