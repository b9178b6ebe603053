package cluster

import (
	"maps"
	"net"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/distribution/reference"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

func FuzzParseVersion(f *testing.F) {
	for _, seed := range []string{"1.34.3", "v1.34.3+k0s.0", "v1.34.3-k3s2", "1.34", "1.034.3", "v1.34.3\n", "v2.0.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range []v1alpha1.Distribution{v1alpha1.DistributionK0s, v1alpha1.DistributionK3s} {
			v, ok := ParseVersion(d, text)
			if !ok {
				continue
			}
			for _, written := range []string{v.String(), v.Tag()} {
				if again, _ := ParseVersion(d, written); again != v {
					t.Errorf("%q is %s, which reads back as %s", text, written, again)
				}
			}
			if _, err := reference.Parse("image:" + v.Tag()); err != nil || !strings.HasPrefix(v.Build, string(d)) {
				t.Errorf("%q is %s, which is no tag of %s", text, v.Tag(), d)
			}
		}
	})
}

func FuzzParseState(f *testing.F) {
	f.Add("etcdMembers", "3")
	f.Add("etcdMembers", "-1")
	f.Add("renewals", "99999999999")
	f.Add("volume.etcd", "claim:")
	f.Add("novelty", "")
	f.Fuzz(func(t *testing.T, key, value string) {
		state := ParseState(map[string]string{key: value})
		_, numbers := state.fields()
		for name, number := range numbers {
			if *number < 0 || *number+1 < 0 {
				t.Errorf("%s is %d", name, *number)
			}
		}
		if numbers[key] == nil && state.Data()[key] != value {
			t.Errorf("%q became %q", value, state.Data()[key])
		}
		if again := ParseState(state.Data()); !maps.Equal(again.Data(), state.Data()) {
			t.Errorf("%v reads back as %v", state.Data(), again.Data())
		}
	})
}

func FuzzSplitAddress(f *testing.F) {
	for _, seed := range []string{"api.example.com", "203.0.113.7:443", "[2001:db8::7]:443", "2001:db8::7", "[fe80::1%eth0]", "a:b", "a/b", "u@h:1", "\u212a.example"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		host, port, ok := splitAddress(address)
		if !ok {
			return
		}
		server, err := url.Parse("https://" + net.JoinHostPort(host, strconv.Itoa(int(port))))
		if err != nil || server.Hostname() != host || server.Path != "" || port < 0 || port > 65535 {
			t.Errorf("%q gives host %q and port %d, which make the URL %v: %v", address, host, port, server, err)
		}
		if strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789.:-") != "" {
			t.Errorf("%q gives host %q, which a config or a command would have to quote", address, host)
		}
	})
}

// A host is written to certificates and configs as the tenant spelt it.
func TestAHostThatIsNotASCIIIsRefused(t *testing.T) {
	for _, host := range []string{"\u212a.example.com", "b\u00fccher.example.com"} {
		if ValidHost(host) {
			t.Errorf("%+q is taken for a host", host)
		}
	}
}

func FuzzDataSource(f *testing.F) {
	f.Add("p@ss/w?rd")
	f.Add("line\nbreak")
	f.Add("\xff")
	f.Add("\u2028")
	f.Fuzz(func(t *testing.T, password string) {
		source := "postgres://kine:hunter2" + password + "@db:5432/demo"
		problem := DataSourceProblem(source, 1)
		if strings.Contains(problem, "hunter2") {
			t.Errorf("the problem repeats the password: %s", problem)
		}
		if problem == "" && (strings.ContainsAny(source, "\x00\n\r\u0085\u2028\u2029") || source != strings.ToValidUTF8(source, "")) {
			t.Errorf("%q would not stay one line of YAML", source)
		}
		if placeOf(source) != placeOf("postgres://db-user@db:5432/demo?sslmode=require") {
			t.Errorf("the password %q moves the database", password)
		}
	})
}

func TestAFeatureIsInEveryReleaseFromItsBackports(t *testing.T) {
	for v, want := range map[Version]bool{
		{Minor: 31, Patch: 99}: false,
		{Minor: 32, Patch: 10}: false,
		{Minor: 32, Patch: 11}: true,
		{Minor: 33, Patch: 6}:  false,
		{Minor: 34, Patch: 0}:  true,
	} {
		if got := v.Since(map[int]int{32: 11, 33: 7}); got != want {
			t.Errorf("1.%d.%d: got %t, want %t", v.Minor, v.Patch, got, want)
		}
	}
}

func TestMirrorReplacesOnlyTheRegistry(t *testing.T) {
	var c Cluster
	c.Platform.Images.Registry = "mirror.example.com/k8s"
	for image, want := range map[string]string{
		"busybox:1.37":                   "library/busybox:1.37",
		"docker.io/busybox":              "library/busybox",
		"rancher/k3s":                    "rancher/k3s",
		"registry.k8s.io/pause":          "pause",
		"localhost/a/b":                  "a/b",
		"[2001:db8::7]:5000/a@sha256:00": "a@sha256:00",
		"mirror.example.com/k8s/a":       "a",
		"mirror.example.com/k8s-other/a": "k8s-other/a",
	} {
		if got := c.Mirror(image); got != "mirror.example.com/k8s/"+want {
			t.Errorf("%s became %s", image, got)
		}
	}
}
