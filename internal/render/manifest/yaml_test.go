package manifest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	kubectl "sigs.k8s.io/yaml"
)

// A preview is worthless if kubectl would send the API server something else.
func TestValuesAreReadAsKubectlReadsThem(t *testing.T) {
	values := strings.Fields(`y Y n yes Yes YES yEs no on Off true True tRUE "yes" 'no' ~ null Null ""
		0 -0 +1 007 0755 0o755 089 0x1F 0b11 1_000 1,000 12:30 23:00 1e3 1E+3 1.30 1. .5 1.34.3 10Gi
		9007199254740993 18446744073709551615 99999999999999999999 2026-12-25 2026-12-25T07:00:00Z << = "<<"`)
	values = append(values,
		"!!str yes", "!!str 1.30", `!!int "7"`, "!!float 1", "!!binary aGk=", "!!binary /w==", "!Ref name",
		"|\n  yes\n", ">-\n  a\n  b\n",
		"{on: a, 1: b, 1.50: c, 2026-12-25: d}",
		"{<<: {a: 1, b: 1}, a: 2}",
		"{a: 2, <<: {a: 1, b: 1}}",
		"{<<: [{a: 1}, {a: 2, b: 2}]}",
		`{"<<": {a: 1}}`,
		"[&x {a: [1]}, *x, {<<: *x}]",
	)
	for _, value := range values {
		text := []byte("key: " + value)
		var want, got any
		if err := kubectl.Unmarshal(text, &want); err != nil {
			t.Fatalf("%s: %v", value, err)
		}
		documents, err := Documents("f", text)
		if err != nil {
			t.Errorf("%s: %v", value, err)
			continue
		}
		data, err := json.Marshal(documents[0].Value)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: -kubectl +ours:\n%s", value, diff)
		}
	}
}

func TestSurprisingSpellingsAreRemembered(t *testing.T) {
	documents, err := Documents("f", []byte("version: 1.30\nreplicas: 3\nargs: [no]\nquoted: '1.30'\nmode: 0755\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := []Respelling{
		{Line: 1, Key: "version", Written: "1.30", Read: "1.3"},
		{Line: 3, Key: "args", Written: "no", Read: "false"},
		{Line: 5, Key: "mode", Written: "0755", Read: "493"},
	}
	if diff := cmp.Diff(want, documents[0].Respelt); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
