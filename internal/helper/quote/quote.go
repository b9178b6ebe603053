// Package quote makes another program's message fit for a report: short, free of secrets, and the
// same from one poll to the next.
package quote

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

const (
	maxLength = 400
	hidden    = "[hidden]"
)

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

// rewrites compiles its patterns when they are first used, which a runner never does.
var rewrites = sync.OnceValue(func() []rewrite {
	return []rewrite{
		// These match credentials.
		{regexp.MustCompile(`(://)[^\s/]*@`), "${1}" + hidden + "@"},
		{regexp.MustCompile(`(?i)\b(password|passwd|secret|token)=[^\s&]+`), "${1}=" + hidden},
		{regexp.MustCompile(`\bK10[0-9a-f]{64}::\S+|\b[a-z0-9]{6}\.[a-z0-9]{16}\b`), hidden},

		// These match what differs between polls: a connection's local address, times, pointers and
		// IDs.
		{regexp.MustCompile(`\S+:\d+->`), ""},
		{regexp.MustCompile(`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[.\d]*(Z|[-+]\d\d:?\d\d)?`), "[time]"},
		{regexp.MustCompile(`\b0x[0-9a-f]{6,}\b`), "[address]"},
		{regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), "[id]"},
		{regexp.MustCompile(`\?timeout=\w+`), ""},
	}
})

// Hide returns a message without the given secrets.
func Hide(message string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, hidden)
		}
	}
	return message
}

// Text returns a message as one line, without the given secrets.
func Text(message string, secrets ...string) string {
	message = Hide(message, secrets...)
	for _, r := range rewrites() {
		message = r.pattern.ReplaceAllString(message, r.with)
	}
	message = strings.Join(strings.Fields(message), " ")
	if len(message) > maxLength {
		message = message[:maxLength] + "..."
	}
	return strings.ToValidUTF8(message, "")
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
