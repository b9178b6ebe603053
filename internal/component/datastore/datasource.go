package datastore

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// hasLocationOf reports whether a data source names the server and the database that are on record.
func (s section) hasLocationOf(source string) bool {
	if s.Location != "" {
		return s.Location == locationOf(source)
	}
	asWritten, _, _ := strings.Cut(source[strings.LastIndex(source, "@")+1:], "?")
	return s.LegacyLocation == cluster.Hash(asWritten) || s.LegacyLocation == locationOf(source)
}

// locationOf returns a hash of a data source's server and database. Credentials and other options do
// not affect it. Missing parts get the defaults of kine and its drivers.
func locationOf(source string) string {
	scheme, rest, _ := strings.Cut(source, "://")
	if scheme == "mysql" {
		// The MySQL driver reads the database's name from after the last slash.
		slash := max(strings.LastIndex(rest, "/"), 0)
		server := rest[strings.LastIndex(rest[:slash], "@")+1 : slash]
		server = strings.TrimSuffix(strings.TrimPrefix(server, "tcp("), ")")
		database, _, _ := strings.Cut(strings.TrimPrefix(rest[slash:], "/"), "?")
		return cluster.Hash("mysql", strings.TrimSuffix(strings.ToLower(server), ":3306"), cmp.Or(database, "kubernetes"))
	}

	if scheme == "nats" {
		// A NATS data source may list several URLs. The first one has the options.
		first, _, _ := strings.Cut(source, ",nats://")
		if u, err := url.Parse(first); err == nil {
			return cluster.Hash("nats", strings.TrimSuffix(strings.ToLower(u.Host), ":4222"), cmp.Or(u.Query().Get("bucket"), "kine"))
		}
	}
	u, err := url.Parse(source)
	if err != nil {
		return cluster.Hash("malformed")
	}
	options := u.Query()
	server := net.JoinHostPort(strings.ToLower(cmp.Or(options.Get("host"), u.Hostname())), cmp.Or(options.Get("port"), u.Port(), "5432"))
	database := cmp.Or(options.Get("dbname"), strings.TrimPrefix(u.Path, "/"), "kubernetes")
	return cluster.Hash(server + "/" + database + strings.TrimSuffix("/"+options.Get("search_path"), "/"))
}

// embedsNATS reports whether kine runs the NATS server itself, in the control plane's pod.
func embedsNATS(source string) bool {
	first, _, _ := strings.Cut(source, ",")
	u, err := url.Parse(first)
	if err != nil || u.Scheme != "nats" || u.Query().Has("noEmbed") {
		return false
	}
	ip := net.ParseIP(u.Hostname())
	return u.Hostname() == "" || u.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// dataSourceProblem says why kine cannot use a data source, or returns "". The message never quotes
// the data source, which may contain a password.
func dataSourceProblem(source string, replicas int32) string {
	scheme, _, found := strings.Cut(source, "://")
	switch {
	case !found || !slices.Contains([]string{"postgres", "postgresql", "mysql", "nats"}, scheme):
		return "must start with postgres://, mysql:// or nats://"
	case len(source) > 4096:
		return "must be at most 4096 bytes"
	case strings.ContainsFunc(source, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }):
		return "must not hold a line break or a control character, not even at its end"
	case scheme == "nats" && replicas > 1 && !strings.Contains(source, "noEmbed"):
		return "must have the noEmbed parameter, or each control-plane replica would start a NATS server of its own"
	}
	return ""
}
