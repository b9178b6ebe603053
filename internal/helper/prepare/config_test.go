package prepare

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"

	"sigs.k8s.io/yaml"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func parse(t *testing.T, text string) (tree map[string]any) {
	t.Helper()
	ht.Must(t, yaml.Unmarshal([]byte(text), &tree))
	return tree
}

// configure returns the config as its program reads it. Only one name resolves.
func configure(t *testing.T, text, ip string, config protocol.Config) (string, error) {
	t.Helper()
	t.Chdir(ht.Dir(t, map[string]string{"from": text}))
	config.From, config.To = "from", "lib/to"
	pod := Pod{LookupHost: func(_ context.Context, host string) ([]string, error) {
		if host != "demo.svc" {
			return nil, errors.New("no such host")
		}
		return []string{ip}, nil
	}}
	if err := pod.Run(t.Context(), &protocol.Prepare{Config: &config}); err != nil {
		return "", err
	}
	ht.Equal(t, mode(t, "lib/to"), fs.FileMode(0o600))
	return ht.Read(t, "lib/to"), nil
}

func TestADataSourceGoesIntoTheConfigByteForByte(t *testing.T) {
	for _, password := range []string{`& | \ " # $ / x`, `it's ''quoted'`, `\n\\\1&`, "$(id)`id`${HOME}$$", `: #{a}, [b] %s *`, "p\u00e4ss\U0001F511", "PLACE", strings.Repeat("long  words ", 40)} {
		source := "postgres://kine:" + password + "@db/demo?a=1&b=" + password + " "
		t.Setenv("SOURCE", source)
		got, err := configure(t, "{kine: {dataSource: PLACE}, PLACE: a PLACE}", "", protocol.Config{Secrets: []protocol.SecretValue{{Placeholder: "PLACE", Env: "SOURCE"}}})
		ht.Must(t, err)
		ht.Equal(t, parse(t, got), map[string]any{"kine": map[string]any{"dataSource": source}, "PLACE": "a PLACE"})
	}
}

func TestOtherValuesStayAsTheyWere(t *testing.T) {
	const text = "a: \"yes\"\nb: \"0123\"\nc: 9007199254740993\nd: 1.0\ne: |\n  dataSource: PLACE\n   indented\nf: null\ng: \"1e3\"\nh: []\n"
	t.Setenv("SOURCE", "x")
	got, err := configure(t, text, "", protocol.Config{Secrets: []protocol.SecretValue{{Placeholder: "PLACE", Env: "SOURCE"}}})
	ht.Must(t, err)
	ht.Equal(t, got, text)
}

func TestAKeyInBase64(t *testing.T) {
	config := protocol.Config{Secrets: []protocol.SecretValue{{Placeholder: "PLACE", Env: "KEY", Base64: true}}}
	t.Setenv("KEY", " 1234\r\n5678\n")
	got, err := configure(t, "key: PLACE", "", config)
	ht.Must(t, err)
	ht.Equal(t, parse(t, got), map[string]any{"key": "12345678"})

	for _, bad := range []string{"", `abc"def`} {
		t.Setenv("KEY", bad)
		_, err = configure(t, "key: PLACE", "", config)
		ht.Equal(t, fmt.Sprint(err), "KEY in the Secret is not a key in base64")
	}
}

func TestTheGuestsPodsAreGivenTheServicesIPForItsName(t *testing.T) {
	config := protocol.Config{Service: &protocol.ServiceAddress{Host: "demo.svc", Replace: "tunnel.address", Append: "api.sans"}}
	for _, c := range []struct{ ip, text, want string }{
		{"10.96.0.7", `{tunnel: {address: "demo.svc:8132"}, api: {address: demo.svc, sans: [a]}}`, `{tunnel: {address: "10.96.0.7:8132"}, api: {address: demo.svc, sans: [a, 10.96.0.7]}}`},
		{"fd00::7", `{tunnel: {address: "demo.svc:8132"}}`, `{tunnel: {address: "[fd00::7]:8132"}, api: {sans: ["fd00::7"]}}`},
		{"fd00::7", `{tunnel: {address: demo.svc}, api: {sans: ["fd00::7"]}}`, `{tunnel: {address: "fd00::7"}, api: {sans: ["fd00::7"]}}`},
		{"10.96.0.7", `{tunnel: {address: demo.svc.other}}`, `{tunnel: {address: demo.svc.other}, api: {sans: [10.96.0.7]}}`},
	} {
		got, err := configure(t, c.text, c.ip, config)
		ht.Must(t, err)
		ht.Equal(t, parse(t, got), parse(t, c.want))
	}
}

func TestAServiceThatNeverResolvesIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := configure(t, "a: b", "", protocol.Config{Service: &protocol.ServiceAddress{Host: "demo.invalid"}})
		ht.Contains(t, fmt.Sprint(err), "does not know demo.invalid")
	})
}
