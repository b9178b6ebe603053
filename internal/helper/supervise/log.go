package supervise

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
)

// A line's severity says how well it explains an exit.
const (
	noise = iota
	nonFatal
	fatal
)

const (
	// A program that outlived an error for this long did not exit because of it.
	errorMaxAge     = 3 * time.Second
	maxMessageBytes = 8 << 10
)

var (
	logrusField = regexp.MustCompile(`(?:^| )(\w+)=("(?:[^"\\]|\\.)*"|\S*)`)
	childEnded  = regexp.MustCompile(`^(Failed to wait for process|Process terminated unexpectedly)(: )?`) // the latter from k0s 1.35
	klogLine    = regexp.MustCompile(`^([IWEF])\d{4} [\d:.]+ +\d+ \S+\] (.*)`)
)

type message struct {
	text     string
	severity int
	at       time.Time
}

// A logReader finds in a server's log why its programs exit. k0s wraps each line of a child in a
// line of its own, and restarts the child itself. k3s is one program.
type logReader struct {
	last map[string]message
}

// read takes one line, and returns the exit of a child if the line reports one.
func (r *logReader) read(line string, now time.Time) *history.Exit {
	fields := logrusFields(line)
	program := fields["component"]
	switch {
	case fields["stream"] != "":
		r.note(program, fields["msg"], now)
	case strings.HasPrefix(fields["msg"], "respawning in"):
		return new(r.exit(program, "", now))
	case program != "" && childEnded.MatchString(fields["msg"]):
		// The exit status is used unless the child has logged an error. A signal overrides that
		// error.
		status := cmp.Or(fields["error"], childEnded.ReplaceAllString(fields["msg"], ""))
		if !r.last[program].explains(now) || strings.HasPrefix(status, "signal:") {
			r.keep(program, message{status, fatal, now})
		}
	default:
		r.note(history.Server, line, now)
	}
	return nil
}

func (r *logReader) note(program, line string, now time.Time) {
	last := r.last[program]
	// klog and k0s give the details of some errors on the next line.
	if last.severity == fatal && (strings.HasSuffix(last.text, "<") || strings.HasSuffix(last.text, ":")) && !klogLine.MatchString(line) && logrusFields(line) == nil {
		r.keep(program, message{strings.TrimSuffix(last.text, "<") + " " + strings.TrimSpace(line), fatal, now})
		return
	}
	if text, severity := classify(line); severity != noise && (severity >= last.severity || !last.explains(now)) {
		r.keep(program, message{text, severity, now})
	}
}

func (r *logReader) keep(program string, w message) {
	if r.last == nil {
		r.last = map[string]message{}
	}
	w.text = w.text[:min(len(w.text), maxMessageBytes)]
	r.last[program] = w
}

// exit returns a program's exit, and forgets its messages. The status is the message if the program
// logged no error.
func (r *logReader) exit(program, status string, now time.Time) history.Exit {
	exit := history.Exit{Program: program, At: now, Message: status}
	if last := r.last[program]; last.explains(now) {
		exit.Message = last.text
	}
	delete(r.last, program)
	return exit
}

// explains reports whether a message is recent enough to explain an exit. A fatal message counts
// for longer, as a program may be slow to shut down.
func (w message) explains(now time.Time) bool {
	age := now.Sub(w.at)
	return w.severity == fatal && age < 2*time.Minute || w.severity == nonFatal && age < errorMaxAge
}

// isChatter reports whether a line is klog's at the level of information or warning, as nearly all are.
// It allocates nothing, which keeps a runner small.
func isChatter(line []byte) bool {
	const header = len("I0102 ")
	return len(line) > header && (line[0] == 'I' || line[0] == 'W') && string(bytes.TrimLeft(line[1:header], "0123456789")) == " "
}

// classify returns a line without its time and source, and its severity.
func classify(line string) (string, int) {
	if fields := logrusFields(line); fields != nil {
		text := fields["msg"]
		if fields["error"] != "" {
			text += ": " + fields["error"]
		}
		switch level := fields["level"]; {
		case level == "fatal", level == "panic", strings.HasPrefix(text, "Shutdown request received"):
			return text, fatal
		case level == "error":
			return text, nonFatal
		}
		return "", noise
	}
	if match := klogLine.FindStringSubmatch(line); match != nil {
		text, failed := strings.CutPrefix(match[2], `"command failed" err=`)
		switch unquoted, _ := strconv.Unquote(text); {
		case failed, match[1] == "F":
			return cmp.Or(unquoted, text), fatal
		case match[1] == "E":
			return text, nonFatal
		}
		return "", noise
	}
	for _, prefix := range []string{"Error: ", "error: ", "Incorrect Usage: ", "panic: ", "fatal error: "} {
		if text, found := strings.CutPrefix(line, prefix); found {
			return text, fatal
		}
	}
	return "", noise
}

// logrusFields returns nil for a line in another format.
func logrusFields(line string) map[string]string {
	if !strings.HasPrefix(line, `time="`) {
		return nil
	}
	fields := map[string]string{}
	for _, match := range logrusField.FindAllStringSubmatch(line, -1) {
		value, err := strconv.Unquote(match[2])
		if err != nil {
			value = match[2]
		}
		fields[match[1]] = value
	}
	return fields
}
