package files

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCoercedScalarsAreListedAsWritten(t *testing.T) {
	objects, err := Parse("f", []byte("# a comment\n---\nversion: 1.30\nreplicas: 3\nargs: [no]\nquoted: '1.30'\nmode: 0755\napiVersion: v1\nkind: A\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := []Coercion{
		{Line: 3, Key: "version", Written: "1.30", Read: "1.3"},
		{Line: 5, Key: "args", Written: "no", Read: "false"},
		{Line: 7, Key: "mode", Written: "0755", Read: "493"},
	}
	if diff := cmp.Diff(want, objects[0].Coercions()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
