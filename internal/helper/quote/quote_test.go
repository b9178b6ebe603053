package quote

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	for message, want := range map[string]string{
		"unknown flag:\n  --colour":                                "unknown flag: --colour",
		"read tcp 10.0.0.1:43210->10.0.0.2:2379: reset":            "read tcp 10.0.0.2:2379: reset",
		`Post "https://hook/x?timeout=10s": EOF`:                   `Post "https://hook/x": EOF`,
		"current time 2027-01-05T02:00:00Z is after":               "current time [time] is after",
		"Spec{Replicas:(*int32)(0xc000123456)}":                    "Spec{Replicas:(*int32)([address])}",
		"open postgres://kine:s3cret@db/x failed":                  "open postgres://[hidden]@db/x failed",
		"host=db password=s3cret user=kine":                        "host=db password=[hidden] user=kine",
		"token abcdef.0123456789abcdef is bad":                     "token [hidden] is bad",
		"K10" + strings.Repeat("a", 64) + "::server:s3cret is bad": "[hidden] is bad",
		strings.Repeat("ä", 150) + "a" + strings.Repeat("ä", 150):  strings.Repeat("ä", 150) + "a" + strings.Repeat("ä", 49) + "...",
	} {
		if got := Text(message); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestNoFormOfAPasswordIsQuoted(t *testing.T) {
	for source, forms := range map[string][]string{
		"postgres://kine:Zq7%26%20x@db/demo":   {"Zq7%26%20x", "Zq7& x"},
		"mysql://kine:Zq7@/:x@tcp(db:3306)/db": {"Zq7@/:x"},
		"nats://Zq7token@db:4222?noEmbed":      {"Zq7token"},
	} {
		for _, form := range append(forms, source) {
			if got := Text(strings.Repeat("x", maxLength-20)+" cannot use "+form, SecretsOf(source)...); strings.Contains(got, "Zq7") {
				t.Errorf("%q is quoted: %s", form, got)
			}
		}
	}
}
