package wire

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"
)

func structOf(t testing.TB, text string) *structpb.Struct {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	s, err := structpb.NewStruct(fields)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// received returns m as protobuf's own decoder reads it from the wire.
func received[M proto.Message](t testing.TB, m M) M {
	t.Helper()
	data, err := proto.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	out := m.ProtoReflect().New().Interface()
	if err := proto.Unmarshal(data, out); err != nil {
		t.Fatal(err)
	}
	return out.(M)
}

func TestEncode(t *testing.T) {
	for name, tc := range map[string]struct {
		object any
		want   string
	}{
		"meaningful empties stay": {
			corev1.Volume{Name: "a", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}},
			"{name: a, emptyDir: {}}",
		},
		"a pointer to zero stays, and status and nulls go": {
			&appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: new(int32(0))}, Status: appsv1.DeploymentStatus{Replicas: 1}},
			"{spec: {replicas: 0, template: {}}}",
		},
		"bytes are base64": {corev1.Secret{Data: map[string][]byte{"a": {0xff}, "b": nil}, Immutable: new(false)}, `{data: {a: /w==, b: ""}, immutable: false}`},
		"types with their own JSON": {
			map[string]any{"q": resource.MustParse("1024Mi"), "n": intstr.FromInt32(80), "s": intstr.FromString("api"), "t": metav1.NewTime(time.Unix(0, 0))},
			`{q: 1Gi, "n": 80, s: api, t: "1970-01-01T00:00:00Z"}`,
		},
		"a list keeps its nulls":     {map[string]any{"a": []any{1.5, nil, []string{}, int64(-3)}, "b": nil}, "{a: [1.5, null, [], -3]}"},
		"text becomes valid UTF-8":   {map[string]string{"k\xff": "v\xff", "empty": ""}, `{"k\uFFFD": "v\uFFFD", empty: ""}`},
		"a Doc is embedded as it is": {map[string]Doc{"a": Encode(map[string]int{"b": 1}), "c": {object: structOf(t, "{d: null}")}, "e": {}}, "{a: {b: 1}, c: {d: null}}"},
	} {
		t.Run(name, func(t *testing.T) {
			want, doc := structOf(t, tc.want), Encode(tc.object)
			if diff := cmp.Diff(want.AsMap(), received(t, doc.object).AsMap()); diff != "" {
				t.Errorf("on the wire: -want +got:\n%s", diff)
			}
			if diff := cmp.Diff(Doc{object: want}.Value(), doc.Value()); diff != "" {
				t.Errorf("read back: -want +got:\n%s", diff)
			}
		})
	}
}

// A length takes another byte at each of these sizes.
func TestEncodeMakesRoomForLongContent(t *testing.T) {
	for _, boundary := range []int{1 << 7, 1 << 14, 1 << 21} {
		for size := boundary - 32; size <= boundary; size++ {
			want := map[string]any{"a": []any{map[string]any{"b": strings.Repeat("x", size)}, "after"}}
			if !cmp.Equal(want, received(t, Encode(want).object).AsMap()) {
				t.Fatalf("a text of %d bytes is garbled", size)
			}
		}
	}
}
