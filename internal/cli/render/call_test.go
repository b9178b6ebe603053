package render

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func secretNamed(name string) *fnv1.ResourceSelector {
	return &fnv1.ResourceSelector{ApiVersion: "v1", Kind: "Secret", Namespace: new("team-a"), Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}
}

func asking(selectors map[string]*fnv1.ResourceSelector) *fnv1.RunFunctionResponse {
	return &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{Resources: selectors}}
}

func TestRequirementsAreAnswered(t *testing.T) {
	labelled := &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: map[string]string{"a": "b"}}}
	fn := answering(asking(map[string]*fnv1.ResourceSelector{
		"by name":          secretNamed("db"),
		"beside":           secretNamed("beside"),
		"observed":         secretNamed("pki"),
		"absent":           secretNamed("foreign"),
		"in the namespace": {ApiVersion: "v1", Kind: "Secret", Namespace: new("team-a"), Match: labelled},
		"by label":         {ApiVersion: "v1", Kind: "Node", Match: labelled},
		"all":              {ApiVersion: "v1", Kind: "Node"},
	}))
	_, _, err := run(t, fn, fileSet{
		"xr": cluster + "---\n{apiVersion: v1, kind: Secret, metadata: {name: beside}}",
		"secrets": `
- {apiVersion: v1, kind: Secret, metadata: {name: db, labels: {a: b}}, data: {kept: YQ==, uri: YQ==}, stringData: {uri: b}}
- {apiVersion: v1, kind: Secret, metadata: {name: foreign, namespace: team-b, labels: {a: b}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: foreign, namespace: team-a}}`,
		"nodes": `
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {a: b}}}
- {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {a: c}}}`,
		"observed": "{apiVersion: v1, kind: Secret, metadata: {name: pki, annotations: {crossplane.io/composition-resource-name: pki}}}",
	}, "xr --required-resources secrets --required-resources nodes --observed-resources observed")
	if err != nil {
		t.Fatal(err)
	}
	if len(fn.requests) != 2 || len(fn.requests[0].GetRequiredResources()) != 0 {
		t.Fatalf("got requests %v, want one without answers and one with", fn.requests)
	}

	got := map[string][]string{}
	for key, answer := range fn.requests[1].GetRequiredResources() {
		got[key] = []string{}
		for _, item := range answer.GetItems() {
			u := unstructured.Unstructured{Object: item.GetResource().AsMap()}
			got[key] = append(got[key], u.GetNamespace()+"/"+u.GetName())
		}
	}
	want := map[string][]string{
		"by name": {"team-a/db"}, "beside": {"team-a/beside"}, "observed": {"team-a/pki"}, "absent": {},
		"in the namespace": {"team-a/db"}, "by label": {"/n2"}, "all": {"/n1", "/n2"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
	db := fn.requests[1].GetRequiredResources()["by name"].GetItems()[0].GetResource().AsMap()
	if diff := cmp.Diff(map[string]any{"kept": "YQ==", "uri": "Yg=="}, db["data"]); diff != "" || db["stringData"] != nil {
		t.Errorf("stringData was not folded into data: %v", db)
	}
}

func TestRequirementsMustSettleInSixCalls(t *testing.T) {
	for changes, settles := range map[float64]bool{5: true, 6: false} {
		// The count lives in the context, which Crossplane carries between calls.
		fn := &scripted{answer: func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			count := min(req.GetContext().GetFields()["count"].GetNumberValue()+1, changes)
			rsp := asking(map[string]*fnv1.ResourceSelector{"next": secretNamed(fmt.Sprint(count))})
			rsp.Context = &structpb.Struct{Fields: map[string]*structpb.Value{"count": structpb.NewNumberValue(count)}}
			return rsp
		}}
		_, _, err := run(t, fn, fileSet{"xr": cluster}, "xr")
		if (err == nil) != settles || len(fn.requests) != 6 {
			t.Errorf("%v different requirements: got %d calls and error %v", changes, len(fn.requests), err)
		}
	}
}
