package render

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

const (
	cluster = `apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata: {name: demo, namespace: team-a}
spec: {distribution: k0s, version: 1.34.3}
`
	input       = `{apiVersion: managedcluster.fn.crossplane.io/v1beta1, kind: Input, policy: {allowAgents: true}}`
	composition = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: standard}
spec:
  compositeTypeRef: {apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster}
  mode: Pipeline
  pipeline:
  - step: cluster
    functionRef: {name: function-managed-cluster}
    input: ` + input + "\n"
)

type fileSet map[string]string

// A scripted function answers as a test says, and keeps what it was asked.
type scripted struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	answer   func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse
	requests []*fnv1.RunFunctionRequest
}

func (f *scripted) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	f.requests = append(f.requests, req)
	return f.answer(req), nil
}

func answering(rsp *fnv1.RunFunctionResponse) *scripted {
	return &scripted{answer: func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse { return rsp }}
}

// run runs a command line in a new folder of files, where the one named "-" is standard input.
func run(t *testing.T, fn *scripted, folder fileSet, args string) (stdout, stderr string, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range folder {
		if name == "-" {
			continue
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var command Command
	if _, err := kong.Must(&command).Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	var out, remarks bytes.Buffer
	err = command.Execute(t.Context(), fn, strings.NewReader(folder["-"]), &out, &remarks)
	return out.String(), remarks.String(), err
}

func lastRequest(t *testing.T, folder fileSet, args string) *fnv1.RunFunctionRequest {
	t.Helper()
	fn := answering(&fnv1.RunFunctionResponse{})
	if _, _, err := run(t, fn, folder, args); err != nil {
		t.Fatal(err)
	}
	return fn.requests[len(fn.requests)-1]
}

func object(t *testing.T, text string) *structpb.Struct {
	t.Helper()
	s := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte(text), s); err != nil {
		t.Fatal(err)
	}
	return s
}

const exported = `apiVersion: v1
kind: List
metadata: {resourceVersion: ""}
items:
- apiVersion: managedcluster.fn.crossplane.io/v1alpha1
  kind: ManagedCluster
  metadata:
    name: demo
    namespace: team-a
    uid: 0c5e6f1a-52b7-4d0e-9c55-3f2a4f7d9b10
    generation: 4
    resourceVersion: "8812"
    creationTimestamp: "2026-03-01T10:00:00Z"
    finalizers: [composite.apiextensions.crossplane.io]
    labels: {crossplane.io/composite: demo}
    annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}
    managedFields:
    - {manager: kubectl, operation: Update, fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
  spec:
    crossplane:
      compositionRef: {name: standard}
      resourceRefs: [{apiVersion: v1, kind: Secret, name: demo-pki}]
    distribution: k0s
    version: 1.34.3
  status: {version: v1.33.5+k0s.0}
`

func TestFilesGiveTheSameRequestAsCleanOnes(t *testing.T) {
	want := lastRequest(t, fileSet{"xr": cluster, "comp": composition}, "xr comp")
	if diff := cmp.Diff(object(t, input), want.GetInput(), protocmp.Transform()); diff != "" {
		t.Fatalf("the Input: -want +got:\n%s", diff)
	}
	stricter := strings.NewReplacer("standard", "strict", "true", "false").Replace(composition)
	unrelated := strings.ReplaceAll(stricter, "kind: ManagedCluster", "kind: Database")
	for name, tc := range map[string]struct {
		files fileSet
		args  string
	}{
		"KubectlGet":          {fileSet{"xr": exported, "comp": composition}, "xr comp"},
		"StandardInput":       {fileSet{"-": cluster, "comp": composition}, "- comp"},
		"BothOnStandardInput": {fileSet{"-": composition + "---\n" + cluster}, "- -"},
		"BothInOneFile":       {fileSet{"all": composition + "---\n" + cluster}, "all"},
		"NamespaceFirst":      {fileSet{"xr": "{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}\n---\n" + cluster, "comp": composition}, "xr comp"},
		"InputAlone":          {fileSet{"xr": cluster, "input": input}, "xr input"},
		"RenamedFunction":     {fileSet{"xr": cluster, "comp": strings.ReplaceAll(composition, "function-managed-cluster", "clusters")}, "xr comp"},
		"ChosenByType":        {fileSet{"xr": cluster, "comp": unrelated + "---\n" + composition}, "xr comp"},
		"ChosenByReference":   {fileSet{"xr": exported, "comp": stricter + "---\n" + composition}, "xr comp"},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, lastRequest(t, tc.files, tc.args), protocmp.Transform()); diff != "" {
				t.Errorf("-clean +got:\n%s", diff)
			}
		})
	}
}

func TestMistakesNameTheFileAndTheCause(t *testing.T) {
	const (
		secret  = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
		service = "{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {crossplane.io/composition-resource-name: api}}}\n"
	)
	edit := func(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for name, tc := range map[string]struct{ file, args, want string }{
		"Missing":           {"", "nowhere", "nowhere: no such file"},
		"Folder":            {"", ".", ".: is a folder"},
		"Empty":             {"# nothing yet\n", "f", "f: is empty"},
		"EmptyPipe":         {"", "-", "standard input: is empty"},
		"EmptyComposition":  {"", "xr f", "f: is empty; expected a Composition"},
		"Swapped":           {"", "comp xr", "swapped: give xr, which holds the cluster, before comp"},
		"NoCluster":         {secret, "f", `f: expected a ManagedCluster, but found only Secret "db"`},
		"NoComposition":     {secret, "xr f", `f: expected a Composition, but found only Secret "db"`},
		"TwoClusters":       {cluster + "---\n" + edit(cluster, "demo", "other"), "f", `ManagedCluster "demo" and ManagedCluster "other"; give one at a time`},
		"TwoCompositions":   {composition + "---\n" + composition, "xr f", "spec.crossplane.compositionRef"},
		"OtherType":         {edit(composition, "kind: ManagedCluster", "kind: Database"), "xr f", `f:1: the compositeTypeRef of Composition "standard"`},
		"NoStep":            {strings.NewReplacer(input, "{}", "managed-cluster", "kcl").Replace(composition), "xr f", "must have one step"},
		"MisspeltInput":     {edit(composition, "input:", "inputs:"), "xr f", `unknown field "pipeline[0].inputs"`},
		"MisspeltKind":      {edit(cluster, "ManagedCluster", "Managedcluster"), "f comp", "f:1: there is no kind Managedcluster"},
		"MisspeltNamespace": {edit(cluster, "namespace", "namspace"), "f", `f:1: metadata: unknown field "namspace"`},
		"Unindented":        {cluster + "agents: []\n", "f", `f:1: unknown field "agents" at the top level`},
		"NoName":            {edit(cluster, "name: demo, ", ""), "f", "metadata.name is required"},
		"NumberAsName":      {edit(cluster, "demo", "2026"), "f", "name has a number where text is needed"},
		"IllegalName":       {edit(cluster, "demo", "My_Demo"), "f", `metadata.name: "My_Demo" is not a legal name`},
		"IllegalNamespace":  {edit(cluster, "team-a", "team.a"), "f", `metadata.namespace: "team.a" is not a legal name`},
		"PlainTextInData":   {secret + "data: {uri: hunter2!}", "xr -e f", `f:1: Secret "db": data.uri is not base64`},
		"NumberInSecret":    {secret + "stringData: {pin: 1234}", "xr -e f", "stringData.pin must be text"},
		"MaskedSecret":      {secret + "data: {uri: (masked)}", "xr -o f", "--show-secrets"},
		"ObservedTwice":     {service + "---\n" + service, "xr -o f", `f:3: Service "a" has the same`},
		"ObservedElsewhere": {edit(service, "name: a,", "name: a, namespace: b,"), "xr -o f", `is in namespace "b"`},
	} {
		t.Run(name, func(t *testing.T) {
			stdout, _, err := run(t, answering(nil), fileSet{"xr": cluster, "comp": composition, "f": tc.file}, tc.args)
			if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "hunter2") || stdout != "" {
				t.Errorf("got error %v and output %q, want only an error with %q", err, stdout, tc.want)
			}
		})
	}
}

func TestCompositeOfAnotherKindPreviewsInTheDefaultNamespace(t *testing.T) {
	req := lastRequest(t, fileSet{"xr": "{apiVersion: example.com/v1, kind: Sandbox, metadata: {name: a}, spec: {}}"}, "xr")
	meta := req.GetObserved().GetComposite().GetResource().GetFields()["metadata"].GetStructValue().AsMap()
	if meta["namespace"] != "default" || req.GetInput() != nil {
		t.Errorf("got metadata %v and Input %v, want the default namespace and no Input", meta, req.GetInput())
	}
}

func TestEveryRequestSaysThatItIsAPreview(t *testing.T) {
	// With -o, the exported composite keeps its creationTimestamp.
	for _, args := range []string{"xr", "xr --images", "xr -o none"} {
		if !lastRequest(t, fileSet{"xr": exported, "none": ""}, args).GetContext().GetFields()[observed.PreviewKey].GetBoolValue() {
			t.Errorf("render %s: the request is no preview", args)
		}
	}
}

func TestObservedResourcesDescribeARunningCluster(t *testing.T) {
	const key = "annotations: {crossplane.io/composition-resource-name: pool}"
	fn := answering(&fnv1.RunFunctionResponse{})
	_, stderr, err := run(t, fn, fileSet{"xr": exported, "observed": `
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: pool, ` + key + `}}
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: pool-1, ` + key + `, ownerReferences: [{kind: Deployment, name: pool, controller: true}]}}
- {apiVersion: v1, kind: Service, metadata: {name: stray}}
`}, "xr --observed-resources observed")
	if err != nil {
		t.Fatal(err)
	}
	observed := fn.requests[0].GetObserved()
	if got := observed.GetResources(); len(got) != 1 || got["pool"].GetResource().AsMap()["kind"] != "Deployment" {
		t.Errorf("got observed resources %v, want only the Deployment", got)
	}
	if observed.GetComposite().GetResource().GetFields()["status"] == nil {
		t.Error("the composite lost its status")
	}
	for _, want := range []string{`Service "stray" is not observed`, `would delete Deployment "pool"`} {
		if !strings.Contains(stderr, want) {
			t.Errorf("got remarks %q, want %q", stderr, want)
		}
	}
}

func TestResultsAndSkippedStepsGoToStandardError(t *testing.T) {
	fn := answering(&fnv1.RunFunctionResponse{Results: []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_WARNING, Message: "careful"}}})
	longer := composition + "  - {step: extras, functionRef: {name: function-kcl}}\n"
	stdout, stderr, err := run(t, fn, fileSet{"xr": cluster, "comp": longer}, "xr comp")
	if err != nil || stdout == "" {
		t.Fatalf("got output %q and error %v, want a preview", stdout, err)
	}
	if !strings.Contains(stderr, `step "extras" (function-kcl) is not run`) || !strings.HasSuffix(stderr, "Warning: careful\n") {
		t.Errorf("got remarks %q", stderr)
	}
}

func TestFatalResultIsAnErrorThatShowsHowAValueWasWritten(t *testing.T) {
	const message = "spec.version: 1.3 is a number"
	fn := answering(&fnv1.RunFunctionResponse{Results: []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_FATAL, Message: message}}})
	stdout, _, err := run(t, fn, fileSet{"xr": strings.Replace(cluster, "1.34.3", "1.30, hibernate: yes", 1)}, "xr")
	if !errors.Is(err, ErrFatal) || stdout != "" {
		t.Fatalf("got output %q and error %v, want only ErrFatal", stdout, err)
	}
	if got := err.Error(); !strings.Contains(got, message) || !strings.Contains(got, "version: 1.30") || strings.Contains(got, "hibernate") {
		t.Errorf("got %q, want the message and the spelling of version alone", got)
	}
}
