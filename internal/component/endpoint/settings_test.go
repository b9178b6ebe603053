package endpoint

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
