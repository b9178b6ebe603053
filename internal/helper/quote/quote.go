// Package quote makes another program's words fit for a report: short, free of
// secrets, and the same from one poll to the next. It imports nothing of ours.
package quote

import (
	"net/url"
	"regexp"
	"strings"
)

const (
	maxLength = 400
	hidden    = "[hidden]"
)

var rewrites = []struct {
	pattern *regexp.Regexp
	with    string
}{
	// Credentials, by their shape.
	{regexp.MustCompile(`(://)[^\s/]*@`), "${1}" + hidden + "@"},
	{regexp.MustCompile(`(?i)\b(password|passwd|secret|token)=[^\s&]+`), "${1}=" + hidden},
	{regexp.MustCompile(`\bK10[0-9a-f]{64}::\S+|\b[a-z0-9]{6}\.[a-z0-9]{16}\b`), hidden},

	// What differs each time: a connection's own end, times, addresses in memory, IDs.
	{regexp.MustCompile(`\S+:\d+->`), ""},
	{regexp.MustCompile(`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[.\d]*(Z|[-+]\d\d:?\d\d)?`), "[time]"},
	{regexp.MustCompile(`\b0x[0-9a-f]{6,}\b`), "[address]"},
	{regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), "[id]"},
	{regexp.MustCompile(`\?timeout=\w+`), ""},
}

// Text returns words as one line, without the given secrets.
func Text(words string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			words = strings.ReplaceAll(words, secret, hidden)
		}
	}
	for _, r := range rewrites {
		words = r.pattern.ReplaceAllString(words, r.with)
	}
	words = strings.Join(strings.Fields(words), " ")
	if len(words) > maxLength {
		words = words[:maxLength] + "..."
	}
	return strings.ToValidUTF8(words, "")
}

// SecretsOf returns a data source and its password, in the forms that a log may
// have them. It does not parse the source, which may well be malformed.
func SecretsOf(dataSource string) []string {
	_, rest, _ := strings.Cut(dataSource, "://")
	secrets := []string{dataSource, rest}
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		password := rest[:at] // a token, if it has no user
		if _, after, found := strings.Cut(password, ":"); found {
			password = after
		}
		decoded, _ := url.PathUnescape(password)
		secrets = append(secrets, password, decoded)
	}
	return secrets
}
