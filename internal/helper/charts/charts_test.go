package charts

import (
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// What needs an API server is tested in test/integration.

func TestAnOriginIsASchemeAHostAndAPort(t *testing.T) {
	for address, same := range map[string]bool{
		"https://Charts.Example.com:443/other": true,
		"http://charts.example.com":            false,
		"http://charts.example.com:443":        false,
		"https://charts.example.com:8443":      false,
		"https://cdn.charts.example.com":       false,
	} {
		u, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		if got := origin(u) == origin(&url.URL{Scheme: "https", Host: "charts.example.com"}); got != same {
			t.Errorf("%s is of the same origin: %t", address, got)
		}
	}
}

func TestWhatAHookNeeds(t *testing.T) {
	hook := func(kind, name, manifest string, event releasev1.HookEvent) *releasev1.Hook {
		return &releasev1.Hook{Kind: kind, Name: name, Manifest: "kind: " + kind + "\n" + manifest, Events: []releasev1.HookEvent{event}}
	}
	got := map[string]protocol.NodeNeed{}
	for _, found := range podHooks(&releasev1.Release{Hooks: []*releasev1.Hook{
		hook("Job", "before", "", releasev1.HookPreInstall),
		hook("Job", "after", "", releasev1.HookPostInstall),
		hook("Job", "on-node", "spec: {template: {spec: {hostNetwork: true}}}", releasev1.HookPreInstall),
		hook("Pod", "on-node", "spec: {hostNetwork: true}", releasev1.HookPreInstall),
		hook("Pod", "test", "", releasev1.HookTest),
		hook("ConfigMap", "settings", "", releasev1.HookPreInstall),
	}}, releasev1.HookPreInstall, releasev1.HookPostInstall) {
		got[found.title] = found.needs
	}
	want := map[string]protocol.NodeNeed{"Job before": protocol.NeedsReadyNode, "Job after": protocol.NeedsNode, "Job on-node": protocol.NeedsNode, "Pod on-node": protocol.NeedsNode}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryObjectOfAManifestIsFound(t *testing.T) {
	objects, err := parse(`{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a"}}
---
# Source: empty.yaml
---
apiVersion: v1
kind: List
items: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: b}}]
---
{apiVersion: example.com/v1, kind: AccessList, metadata: {name: c}}
`)
	var got []string
	for _, object := range objects {
		got = append(got, idOf(object).String())
	}
	if diff := cmp.Diff([]string{"Namespace a", "PersistentVolumeClaim b", "AccessList c"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestALastLineOfAnyLengthIsRead(t *testing.T) {
	for length := 4090; length < 4100; length++ {
		want := strings.Repeat("x", length)
		if values, err := parseValues([]byte("a: " + want)); err != nil || values["a"] != want {
			t.Errorf("a value of %d bytes is lost: %v", length, err)
		}
	}
}

func TestAQuoteKeepsItsEndAndNoSecret(t *testing.T) {
	r := &release{}
	r.hide(map[string]any{"list": []any{"pass\"word"}, "pin": int64(73737373), "key": "first line\nsecond line", "short": "is"})
	got := r.quote(`Invalid value: "pass\"word" cGFzcyJ3b3Jk 73737373 second line ` + strings.Repeat("long ", 500) + "field is immutable")
	if !strings.HasPrefix(got, `Invalid value: "[hidden]" [hidden] [hidden] [hidden] long`) || !strings.HasSuffix(got, "field is immutable") {
		t.Errorf("got %s", got)
	}
}
