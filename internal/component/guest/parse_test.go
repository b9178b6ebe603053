package guest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"

func TestAliasesAreMeasuredBeforeTheyAreExpanded(t *testing.T) {
	for name, stream := range map[string]string{
		"a long text, often": configMap + "a: &a " + strings.Repeat("x", 100<<10) + "\nb: [" + strings.Repeat("*a,", 5000) + "]",
		"itself":             configMap + "a: &a [*a]",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, []byte(stream), maxManifestBytes)
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; problem != tooLarge || allocated > 32 {
			t.Errorf("%s: got %q after allocating %d MiB", name, problem, allocated)
		}
	}
}

func TestALastLineOfAnyLengthIsRead(t *testing.T) {
	for _, length := range []int{4095, 4096, 8192} {
		value := strings.Repeat("x", length-len("last: "))
		manifests, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, []byte(configMap+"last: "+value), maxManifestBytes)
		if len(manifests) != 1 || manifests[0]["last"] != value {
			t.Errorf("a line of %d bytes is lost: %s", length, problem)
		}
	}
}

func TestListsOfAnyKindAreOpened(t *testing.T) {
	const item = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
	for stream, want := range map[string]string{
		"{kind: List, items: [" + item + ", " + item + "]}":                     "v1/ConfigMap v1/ConfigMap",
		"{kind: List, items: [{kind: List, items: [" + item + "]}]}":            "v1/ConfigMap",
		"{apiVersion: v1, kind: ConfigMapList, items: [" + item + "]}":          "v1/ConfigMap",
		"{apiVersion: batch/v1, kind: JobList, items: [{metadata: {name: a}}]}": "batch/v1/Job",
		"{apiVersion: v1, kind: ConfigMapList, items: null}":                    "",
		"{apiVersion: a.io/v1, kind: AllowList, metadata: {name: a}}":           "a.io/v1/AllowList",
		"{kind: List, items: [" + item + ", 1]}":                                "document 1 has no apiVersion",
	} {
		manifests, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, []byte(stream), maxManifestBytes)
		var types []string
		for _, manifest := range manifests {
			types = append(types, fmt.Sprint(manifest["apiVersion"], "/", manifest["kind"]))
		}
		if got := strings.Join(types, " ") + problem; got != want {
			t.Errorf("%s: got %q, want %q", stream, got, want)
		}
	}
}

func TestOpeningAListLeavesItUnchanged(t *testing.T) {
	item := tree.Map{"metadata": tree.Map{"name": "a"}}
	opened := decode.OpenLists(tree.Map{"apiVersion": "v1", "kind": "SecretList", "items": []any{item}})
	if len(opened) != 1 || opened[0]["kind"] != "Secret" || len(item) != 1 {
		t.Errorf("got %v, and the item became %v", opened, item)
	}
}

func BenchmarkParseManifests(b *testing.B) {
	for _, tc := range []struct{ name, stream string }{
		{"separators", strings.Repeat("---\n", 250_000)},
		{"comments", strings.Repeat("#\n---\n", 150_000)},
		{"objects", strings.Repeat(configMap+"---\n", 5_000)},
	} {
		b.Run(tc.name, func(b *testing.B) {
			stream := []byte(tc.stream)
			b.SetBytes(int64(len(stream)))
			b.ReportAllocs()
			for b.Loop() {
				if _, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, stream, maxManifestBytes); problem != "" {
					b.Fatal(problem)
				}
			}
		})
	}
}

func FuzzParseManifests(f *testing.F) {
	for _, seed := range []string{
		configMap + "---\n" + configMap,
		configMap + "data: {a: \"\\x7f\\u0085\\u2028\\ufeff\\n---\\n\", b: !!binary /w==, c: 1e3, d: yes}",
		`{"kind": "List", "items": [{"apiVersion": "v1", "kind": "A", "metadata": {"name": "a"}}, 1]}{}`,
		"a: &a [*a]", "--- x", "\ufeff",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		manifests, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, stream, 1<<16)
		if problem != "" && manifests != nil {
			t.Errorf("%q comes with part of the stream, and the guest would delete the rest", problem)
		}

		// A YAML parser must read the same objects from the stack as from the stream.
		written := newStack()
		for _, manifest := range manifests {
			written = written.with(manifest)
		}
		again, problem := parseManifests(&decode.Budget{Left: cluster.CallBudget}, written, 1<<20)
		if diff := cmp.Diff(tree.JSON(manifests), tree.JSON(again)); diff != "" {
			t.Errorf("the stack reads back differently: %s\n%s", problem, diff)
		}
	})
}
