package supervise

import (
	"fmt"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

// wrapped is a line of one of k0s's children.
func wrapped(component, line string) string {
	return fmt.Sprintf(`time="2027-01-05 02:00:00" level=info msg=%q component=%s stream=stderr`, line, component)
}

func died(component, status string) []string {
	return []string{
		fmt.Sprintf(`time="2027-01-05 02:00:00" level=warning msg="Failed to wait for process" component=%s error=%q`, component, status),
		`time="2027-01-05 02:00:00" level=info msg="respawning in 5s" component=` + component,
	}
}

func TestTheTerminationMessagesOfK0sChildren(t *testing.T) {
	const api, complaint = "kube-apiserver", `E0105 02:00:00.000000      31 cacher.go:1] a passing trouble`
	for name, c := range map[string]struct {
		lines        []string
		status, want string
	}{
		"a flag":        {[]string{wrapped(api, "Error: unknown flag: --colour"), wrapped(api, ""), wrapped("kine", "Error: not this")}, "exit status 1", "unknown flag: --colour"},
		"a value":       {[]string{wrapped(api, `E0105 02:00:00.000000      31 run.go:72] "command failed" err="invalid \"x\""`), wrapped(api, complaint)}, "exit status 1", `invalid "x"`},
		"on two lines":  {[]string{wrapped(api, `E0105 02:00:00.000000      31 run.go:72] "command failed" err=<`), wrapped(api, "\tthe cause"), wrapped(api, " >")}, "exit status 1", " the cause"},
		"only an error": {[]string{wrapped(api, complaint)}, "exit status 1", "a passing trouble"},
		"logrus inside": {[]string{wrapped(api, `time="2027-01-05T02:00:00Z" level=fatal msg="building kine: no"`)}, "exit status 1", "building kine: no"},
		"nothing":       {[]string{wrapped(api, "I0105 02:00:00.000000      31 a.go:1] Error: none")}, "exit status 2", "exit status 2"},
		"killed":        {[]string{wrapped(api, complaint)}, "signal: killed", "signal: killed"},
	} {
		t.Run(name, func(t *testing.T) {
			var reader logReader
			var got []string
			for _, line := range append(c.lines, died(api, c.status)...) {
				if exit := reader.read(line, time.Time{}); exit != nil {
					got = append(got, exit.Program, exit.Message)
				}
			}
			ht.Equal(t, got, []string{api, c.want})
		})
	}
}

func TestALaterK0sGivesTheStatusInItsMessage(t *testing.T) {
	var reader logReader
	reader.read(`time="2027-01-05 02:00:00" level=error msg="Process terminated unexpectedly: signal: killed" component=kine`, time.Time{})
	ht.Equal(t, reader.read(died("kine", "")[1], time.Time{}).Message, "signal: killed")
}

func TestTheTerminationMessageOfTheServerItself(t *testing.T) {
	for line, want := range map[string]string{
		`Error: invalid node config: unknown field "colour"`:                                        `invalid node config: unknown field "colour"`,
		`time="2027-01-05T02:00:00Z" level=fatal msg="apiserver exited: unknown flag: --colour"`:    "apiserver exited: unknown flag: --colour",
		`time="2027-01-05T02:00:00Z" level=error msg="Shutdown request received: scheduler exited"`: "Shutdown request received: scheduler exited",
		`Incorrect Usage: flag provided but not defined: -colour`:                                   "flag provided but not defined: -colour",
		`time="2027-01-05T02:00:00Z" level=error msg="long before the end"`:                         "exit status 1",
	} {
		var reader logReader
		start := time.Now()
		reader.read(line, start)
		ht.Equal(t, reader.exit("server", "exit status 1", start.Add(time.Minute)).Message, want)
	}
}

func TestOnlyLinesThatCannotExplainAnExitAreSkipped(t *testing.T) {
	for line, skipped := range map[string]bool{
		"I0102 07:23:28.941828       9 server.go:150] Version: v1.34.3": true,
		"W0102 07:23:29.192540       9 logging.go:55] cannot connect":   true,
		"E0102 07:23:30.403869       8 run.go:72] command failed":       false,
		"F0102 07:23:30.403869       8 hooks.go:204] a hook has failed": false,
		"Incorrect Usage: flag provided but not defined":                false,
		"I0102": false,
	} {
		if isChatter([]byte(line)) != skipped {
			t.Errorf("%q: want skipped to be %t", line, skipped)
		}
	}
}
