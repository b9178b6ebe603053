package decode

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A SyntaxError says why a stream can't be read. It never quotes a value, which
// might be a password.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return e.Cause }

const (
	causeSeparator = "text follows --- on its line, which kubectl refuses; move it to the next line"
	causeNoJSON    = "the document has no JSON form: look for .inf or .nan, a value that doesn't fit its !!tag, a key that is not text, or a << that names no map"
)

// checkCharacters finds text in another encoding, for which the YAML parser
// names no line and which the JSON parser would garble without an error.
func checkCharacters(text []byte) error {
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && size == 1 {
			return &SyntaxError{lineAt(text, offset), fmt.Sprintf("byte 0x%02X is not UTF-8; save the file as UTF-8", text[offset])}
		}
		if r < ' ' && r != '\n' && r != '\t' {
			return &SyntaxError{lineAt(text, offset), fmt.Sprintf("found the control character %U; if this is a text file, save it as UTF-8", r)}
		}
		offset += size
	}
	return nil
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

var parserPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// parserError rewords the YAML parser's error for text that starts on firstLine.
func parserError(err error, firstLine int) error {
	fault := &SyntaxError{Line: firstLine, Cause: "not valid YAML or JSON: " + parserPrefix.ReplaceAllString(err.Error(), "")}
	if match := parserPrefix.FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[1])
		fault.Line += max(line, 1) - 1
	}
	// This message quotes the anchor's name, which may be an unquoted password.
	if strings.Contains(fault.Cause, "unknown anchor") {
		fault.Cause = "a value starts with * but names no anchor in its document; if it is text, quote it"
	}
	return fault
}

// commonMistakes are those for which the YAML libraries give an unhelpful message or the wrong line.
var commonMistakes = []struct {
	symptom string // part of the reported cause
	line    *regexp.Regexp
	cause   string
}{
	{"", regexp.MustCompile("^```"), "the line is a Markdown fence; remove it, and the one that closes it"},
	{"", regexp.MustCompile(`^[- ]*[\w./-]+:\x{A0}`), "a no-break space follows the colon; type a plain space"},
	{"tab character", tabIndent, causeTab},
	{"cannot start any token", tabIndent, causeTab},
	{causeNoJSON, regexp.MustCompile(`(^|[:-] +)\{\{`), "a key is itself a map; if this is a {{ template }}, expand it first"},
	{causeSeparator, regexp.MustCompile(`^---\s*[^\s#]`), causeSeparator},
}

var tabIndent = regexp.MustCompile(`^[- ]*\t`)

const causeTab = "the line is indented with a tab; YAML needs spaces"

// explain returns the first common mistake from the line before the reported
// one onwards, or else the error as it was reported.
func explain(text []byte, reported int, cause string) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; number < reported-1 {
			continue
		}
		for _, mistake := range commonMistakes {
			if strings.Contains(cause, mistake.symptom) && mistake.line.Match(line) {
				return &SyntaxError{Line: number, Cause: mistake.cause}
			}
		}
	}
	return &SyntaxError{Line: reported, Cause: cause}
}
