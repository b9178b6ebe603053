package manifest

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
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
		"unset structs go, in lists and maps too": {
			map[string][]any{"a": {corev1.Container{Name: "a"}, &corev1.ServicePort{Port: 80}}},
			"{a: [{name: a}, {port: 80}]}",
		},
		"a status that is no struct stays": {
			corev1.PodCondition{Type: "Ready", Status: "True"},
			`{type: Ready, status: "True"}`,
		},
		"unsigned integers": {
			struct {
				Port  uint16            `json:"port"`
				Sizes map[string]uint64 `json:"sizes"`
				Unset uint              `json:"unset,omitempty"`
			}{Port: 65535, Sizes: map[string]uint64{"a": 1 << 40}},
			"{port: 65535, sizes: {a: 1099511627776}}",
		},
		"durations": {
			map[string]any{"a": metav1.Duration{Duration: 90 * time.Second}, "b": &metav1.Duration{}},
			"{a: 1m30s, b: 0s}",
		},
		"a RawExtension is embedded as it is": {
			map[string]runtime.RawExtension{
				"raw":    {Raw: []byte(`{"a": [1, {}], "status": {"b": null}}`)},
				"object": {Object: &metav1.Status{Message: "a"}},
				"unset":  {},
			},
			"{raw: {a: [1, {}], status: {b: null}}, object: {metadata: {}, message: a}}",
		},
		"bytes are base64": {corev1.Secret{Data: map[string][]byte{"a": {0xff}, "b": nil}, Immutable: new(false)}, `{data: {a: /w==, b: ""}, immutable: false}`},
		"types with their own JSON": {
			map[string]any{"q": resource.MustParse("1024Mi"), "n": intstr.FromInt32(80), "s": intstr.FromString("api"), "t": metav1.NewTime(time.Unix(0, 0))},
			`{q: 1Gi, "n": 80, s: api, t: "1970-01-01T00:00:00Z"}`,
		},
		"a list keeps its nulls":   {map[string]any{"a": []any{1.5, nil, []string{}, int64(-3)}, "b": nil}, "{a: [1.5, null, [], -3]}"},
		"text becomes valid UTF-8": {map[string]string{"k": "v\xff", "empty": ""}, `{k: "v\uFFFD", empty: ""}`},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := structpb.NewStruct(Encode(&struct {
				Value any `json:"value"`
			}{tc.object}))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(structOf(t, tc.want).AsMap(), got.AsMap()["value"]); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
