package wire

import (
	"slices"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
)

// fullRequest is what a step gets in the middle of a pipeline, from a Crossplane
// that knows a field that we don't.
func fullRequest(t testing.TB) *fnv1.RunFunctionRequest {
	t.Helper()
	of := func(text string) *fnv1.Resource { return &fnv1.Resource{Resource: structOf(t, text)} }
	theirs := of("{kind: Bucket, metadata: {managedFields: [{manager: a}]}, spec: {a: [1, null, {}, [true]], b: null}}")
	theirs.Ready, theirs.ConnectionDetails = fnv1.Ready_READY_TRUE, map[string][]byte{"key": {0xff}}
	theirs.ProtoReflect().SetUnknown(protowire.AppendString(protowire.AppendTag(nil, 99, protowire.BytesType), "new"))
	return &fnv1.RunFunctionRequest{
		Meta:  &fnv1.RequestMeta{Tag: "tag", Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CONDITIONS}},
		Input: structOf(t, "{policy: {allowAgents: true}}"),
		Observed: &fnv1.State{
			Composite: of("{metadata: {name: démo}, spec: {replicas: 3, ratio: 0.5, sans: [a, b]}}"),
			Resources: map[string]*fnv1.Resource{"kept": of("{kind: Secret, metadata: {name: a, uid: b}, data: {c: d}, status: {e: f}}")},
		},
		Desired: &fnv1.State{
			Composite: of("{metadata: {labels: {a: b}}, status: {theirs: {a: b}}}"),
			Resources: map[string]*fnv1.Resource{"theirs": theirs},
		},
		Context:           structOf(t, "{environment: {a: [b]}}"),
		RequiredResources: map[string]*fnv1.Resources{"found": {Items: []*fnv1.Resource{of("{a: 1}"), of("{a: 2}")}}, "absent": {}},
	}
}

func marshal(t testing.TB, m proto.Message) []byte {
	t.Helper()
	data, err := proto.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func lazily(t testing.TB, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionRequest {
	t.Helper()
	out := &fnv1.RunFunctionRequest{}
	if err := Unmarshal(marshal(t, req), out); err != nil {
		t.Fatal(err)
	}
	return out
}

// echo puts all that it can read of a request into the outcome.
func echo(r Request) Outcome {
	found, _ := r.Required("found")
	_, answered := r.Required("absent")
	_, unasked := r.Required("unasked")
	return Outcome{
		TTL:    time.Minute,
		Images: []string{"image"},
		Status: Encode(map[string]any{"ours": map[string]any{"name": r.Composite().Text("metadata", "name")}}),
		Resources: map[string]Resource{
			"kept": {Object: Reemit(r.Observed("kept")), Ready: true},
			"echo": {Ready: true, Object: Encode(map[string]any{
				"spec": r.Composite().Map("spec"), "allowed": r.Input().Bool("policy", "allowAgents"),
				"found": found, "answered": answered, "unasked": unasked,
			})},
		},
	}
}

func TestTheResponseIsTheSameFromEitherDecoder(t *testing.T) {
	ready := func(text string) *fnv1.Resource {
		return &fnv1.Resource{Resource: structOf(t, text), Ready: fnv1.Ready_READY_TRUE}
	}
	want := &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: "tag", Ttl: durationpb.New(time.Minute)},
		Context: structOf(t, "{environment: {a: [b]}, "+ImagesKey+": [image]}"),
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: structOf(t, "{metadata: {labels: {a: b}}, status: {theirs: {a: b}, ours: {name: démo}}}")},
			Resources: map[string]*fnv1.Resource{
				"theirs": fullRequest(t).GetDesired().GetResources()["theirs"],
				"kept":   ready("{kind: Secret, metadata: {name: a}, data: {c: d}}"),
				"echo":   ready("{spec: {replicas: 3, ratio: 0.5, sans: [a, b]}, allowed: true, found: [{a: 1}, {a: 2}], answered: true, unasked: false}"),
			},
		},
	}

	req := fullRequest(t)
	for name, r := range map[string]Request{"library": Read(req), "lazy": Read(lazily(t, req))} {
		got := r.Respond(echo(r))
		if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
	if !proto.Equal(req, fullRequest(t)) {
		t.Error("the request was changed")
	}
}

func TestADamagedObjectNeverSeemsToLackAField(t *testing.T) {
	whole := marshal(t, structOf(t, "{data: {key: value}}"))
	damaged := &structpb.Struct{}
	damaged.ProtoReflect().SetUnknown(whole[:len(whole)-1])
	r := Read(lazily(t, &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: damaged}}}))
	defer func() {
		if recover() == nil {
			t.Error("the call went on")
		}
	}()
	r.Composite().Get("data").Exists()
}

// compareDocs reads two Docs key by key, and whole at each level.
func compareDocs(t *testing.T, want, got Doc) {
	t.Helper()
	if diff := cmp.Diff(want.Value(), got.Value(), cmpopts.EquateNaNs()); diff != "" || want.Exists() != got.Exists() {
		t.Fatalf("exists: library %t, lazy %t; -library +lazy:\n%s", want.Exists(), got.Exists(), diff)
	}
	if !want.Exists() {
		return
	}
	compareDocs(t, want.Get("no such key"), got.Get("no such key"))
	for key := range want.Map() {
		compareDocs(t, want.Get(key), got.Get(key))
	}
}

// Protobuf's own decoder is the reference.
func FuzzUnmarshal(f *testing.F) {
	whole := marshal(f, fullRequest(f))
	f.Add(whole)
	for at := 0; at < len(whole); at += 37 {
		damaged := slices.Clone(whole)
		damaged[at] = 0xff
		f.Add(damaged)
		f.Add(whole[:at])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// It runs outside the server's recovery, so it may not panic on any bytes.
		lazyErr := Unmarshal(data, &fnv1.RunFunctionRequest{})
		want := &fnv1.RunFunctionRequest{}
		if (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, want) != nil {
			return
		}
		if lazyErr != nil {
			t.Fatalf("refused what protobuf accepts: %v", lazyErr)
		}
		got := lazily(t, want)
		if again := received(t, got); !proto.Equal(again, want) {
			t.Errorf("got %v, want %v", again, want)
		}
		library, lazy := Read(want), Read(got)
		compareDocs(t, library.Composite(), lazy.Composite())
		for key, doc := range library.AllObserved() {
			compareDocs(t, doc, lazy.Observed(key))
		}
		for key := range want.GetRequiredResources() {
			wantItems, _ := library.Required(key)
			gotItems, _ := lazy.Required(key)
			for i := range wantItems {
				compareDocs(t, wantItems[i], gotItems[i])
			}
		}
	})
}
