package validate

import (
	"net"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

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
		escaped := "postgres://" + url.UserPassword("kine", password).String() + "@db/demo?password=" + url.QueryEscape(password)
		if placeOf(escaped) != placeOf("postgres://db-user@db:5432/demo?sslmode=require") {
			t.Errorf("the password %q moves the database", password)
		}
	})
}
