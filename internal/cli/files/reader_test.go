package files

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const clean = `apiVersion: v1
kind: ConfigMap
metadata:
  name: café
  labels: {tier: web}
  annotations: {tier: web}
data:
  script: |
    one
    	two
`

const cleanJSON = `{"apiVersion": "v1", "kind": "ConfigMap",
	"metadata": {"name": "caf\u00e9", "labels": {"tier": "web"}, "annotations": {"tier": "web"}},
	"data": {"script": "one\n\ttwo\n"}}`

func encoded(t testing.TB, e encoding.Encoding, text string) string {
	t.Helper()
	out, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func ordinaryFiles(t testing.TB) map[string]string {
	t.Helper()
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	return map[string]string{
		"Clean":               clean,
		"CRLF":                crlf,
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"ByteOrderMark":       "\uFEFF" + clean,
		"MarkAfterSeparator":  "# first file\n---\n\uFEFF" + clean,
		"CtrlZ":               crlf + "\x1a",
		"PowerShell":          encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf),
		"UTF16BigEndian":      encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"MarkBeforeSeparator": "# first file\r\n\uFEFF---\r\n" + crlf,
		"Comments":            "# about\n" + strings.Replace(clean, "v1", "v1 # core", 1) + "# end",
		"Separators":          "---\n--- # empty\n" + clean + "...\n---\n",
		"Directive":           "%YAML 1.1\n---\n" + clean,
		"Anchor":              strings.NewReplacer("labels: ", "labels: &l ", "annotations: {tier: web}", "annotations: *l").Replace(clean),
		"MergeKey":            strings.Replace(clean, "annotations: {tier: web}", "annotations: {<<: {tier: db}, tier: web}", 1),
		"JSON":                cleanJSON,
		"JSONWithComment":     cleanJSON + "\n# end\n",
		"JSONFromPowerShell":  encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), cleanJSON),
		"JSONArray":           "[" + cleanJSON + "]",
		"List":                `{"apiVersion": "v1", "kind": "List", "items": [` + cleanJSON + `]}`,
		"EmptyListFirst":      "apiVersion: v1\nkind: List\nitems: []\n---\n" + clean,
		"TypedList": `{"apiVersion": "v1", "kind": "ConfigMapList", "items": [` +
			strings.Replace(cleanJSON, `"apiVersion": "v1", "kind": "ConfigMap",`, "", 1) + `]}`,
	}
}

func TestOrdinaryFilesReadAsTheCleanOne(t *testing.T) {
	want := map[string]any{
		"apiVersion": "v1",
		"kind":       "ConfigMap",
		"metadata": map[string]any{
			"name":        "café",
			"labels":      map[string]any{"tier": "web"},
			"annotations": map[string]any{"tier": "web"},
		},
		"data": map[string]any{"script": "one\n\ttwo\n"},
	}
	for name, content := range ordinaryFiles(t) {
		t.Run(name, func(t *testing.T) {
			objects, err := Parse("f.yaml", []byte(content))
			if err != nil || len(objects) != 1 {
				t.Fatalf("got %d objects and error %v, want one object", len(objects), err)
			}
			if diff := cmp.Diff(want, objects[0].Object); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestObjectsKnowWhereTheyStart(t *testing.T) {
	for content, want := range map[string][]string{
		"# about\n" + clean + "---\n" + clean: {"f:2", "f:13"},
		"\n" + cleanJSON + "\n" + cleanJSON:   {"f:2", "f:5"},
	} {
		objects, err := Parse("f", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, o := range objects {
			got = append(got, o.Source)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: -want +got:\n%s", content, diff)
		}
	}
}

func aliasBomb(leaf string) string {
	bomb := "a0: &a0 " + leaf + "\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	return bomb
}

var faultyFiles = map[string]struct{ content, want string }{
	"Tab":               {"kind: A\nspec:\n\ta: hunter2\n", "f:3: the line is indented with a tab"},
	"TabAfterValue":     {"kind: A\nspec:\n  a: b\n\tc: hunter2\n", "f:4: the line is indented with a tab"},
	"NoBreakSpace":      {"spec:\n\u00A0\u00A0a: b\n", "f:2: the line is indented with no-break spaces"},
	"NoBreakAfterKey":   {"# a\npassword:\u00A0hunter2\nkind: A\n", "f:2: a no-break space follows the colon"},
	"NoBreakInside":     {"kind: A\nspec:\n  a: b\n  c:\u00A0hunter2\n  d: e\n", "f:4: a no-break space follows the colon"},
	"MarkdownFence":     {"```yaml\n" + clean + "```\n", "f:1: the line is a Markdown fence"},
	"RepeatedKey":       {"spec:\n  a: hunter2\n  b: c\n  a: d\n", `f:4: the key "a" is already set on line 2`},
	"MissingSeparator":  {clean + clean, "put --- between two objects"},
	"RepeatedJSONKey":   {`{"spec": {"a": 1, "a": 2}}`, `f:1: duplicate field "spec.a"`},
	"MissingComma":      {"{\"a\": 1,\n\"b\": \"c\"\n\"d\": 2}", "f:2: not valid YAML or JSON: did not find expected ','"},
	"TruncatedJSON":     {"{\"a\": 1,\n\"b\": [", "f:2: not valid YAML or JSON"},
	"BadIndent":         {"a: b\n  c: hunter2\n", "f:2: not valid YAML"},
	"Latin1":            {"a: b\n# caf\xe9\n", "f:2: byte 0xE9 is not UTF-8"},
	"UTF16WithoutMark":  {"a\x00:\x00", "f:1: found the control character U+0000; if this is a text file, save it as UTF-8"},
	"UTF32":             {"\xff\xfe\x00\x00a\x00\x00\x00", "save it as UTF-8"},
	"AfterSeparator":    {clean + "--- hunter2\n", "f:11: text follows ---"},
	"InLaterDocument":   {"---\n---\n" + clean + "---\na: b\n  c: hunter2\n", "f:15: not valid YAML"},
	"FirstLineIndented": {" a: b\nc: hunter2\n", "f:1: more text follows the document"},
	"Binary":            {"PK\x03\x04", "f:1: found the control character U+0003"},
	"Template":          {"a: b\nname: {{ .Values.name }}\n", "f:2: a key is itself a map; if this is a {{ template }}"},
	"UnknownAnchor":     {"password: *hunter2\n", "f:1: a value starts with *"},
	"WrongTag":          {"password: !!int hunter2\n", "doesn't fit its !!tag"},
	"Infinity":          {"a: .inf\n", "f:1: the document has no JSON form: look for .inf"},
	"NullKey":           {"~: a\n", "a key that is not text"},
	"MergeOfText":       {"<<: hunter2\n", "a << that names no map"},
	"AliasCycle":        {"a: &a [*a]\n", "an anchor contains itself"},
	"AliasBomb":         {aliasBomb("[]"), "aliases expand to more than 4 MiB"},
	"LongAliasBomb":     {aliasBomb(strings.Repeat("x", 1<<16)), "aliases expand to more than 4 MiB"},
	"DeepNesting":       {"a: " + strings.Repeat("[", 20000), "exceeded max depth"},
	"Prose":             {"hunter2\n", "f:1: expected a Kubernetes object"},
	"NoKind":            {"---\napiVersion: v1\n", "f:2: the object has no kind"},
	"NoVersionInItem":   {"- {apiVersion: v1, kind: A}\n- {kind: B}\n", "f:1: item 2: the object has no apiVersion"},
}

func TestFaultsAreNamedWithoutQuotingValues(t *testing.T) {
	for name, tc := range faultyFiles {
		t.Run(name, func(t *testing.T) {
			_, err := Parse("f", []byte(tc.content))
			if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got error %v, want one with %q and without the password", err, tc.want)
			}
		})
	}
}

func TestFolderIsReadForItsManifestsOnly(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"b.JSON":          `{"apiVersion": "v1", "kind": "B"}`,
		"a.yml":           "{apiVersion: v1, kind: A}",
		"empty.yaml":      "",
		"._a.yml":         "\x00\x05\x16\x07",
		"README.md":       "Some Secrets.",
		"old.yaml/c.yaml": "{apiVersion: v1, kind: C}",
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	objects, err := NewReader(nil).FileOrFolder(folder)
	if got := fmt.Sprint(objects); err != nil || got != "[A B]" {
		t.Errorf("got %s and error %v, want [A B]", got, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, content := range ordinaryFiles(f) {
		f.Add([]byte(content))
	}
	for _, tc := range faultyFiles {
		if len(tc.content) < 256 {
			f.Add([]byte(tc.content))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, err := Parse("f.yaml", data)
		if err != nil && !strings.HasPrefix(err.Error(), "f.yaml:") {
			t.Fatalf("the error doesn't name the file: %v", err)
		}
		for _, o := range objects {
			// DeepCopy panics on any type that JSON lacks.
			if _, err := o.DeepCopy().MarshalJSON(); err != nil || o.GetKind() == "" {
				t.Fatalf("got %#v, which is no Kubernetes object: %v", o.Object, err)
			}
		}
	})
}
