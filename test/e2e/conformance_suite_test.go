package e2e

import (
	"encoding/xml"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var processesFlag = flag.Int("processes", 6, "how many of the conformance suite's tests run at once")

// A suite is one run of Kubernetes's conformance suite.
type suite struct {
	// programs is the folder of e2e.test and ginkgo.
	programs string

	// results is the path of the JUnit report and of the log, without their extensions.
	results string

	focus string
	skips []skipRule
}

// A skipRule leaves out the tests whose names match a regular expression.
type skipRule struct{ pattern, why string }

func newSuite(t *testing.T, name string) *suite {
	t.Helper()
	folder, err := filepath.Abs(filepath.Join(repository, "dist", "conformance"))
	must(t, err)
	must(t, os.MkdirAll(folder, 0o750))
	s := &suite{programs: os.Getenv("CONFORMANCE_SUITE"), results: filepath.Join(folder, name), focus: os.Getenv("CONFORMANCE_FOCUS")}
	if _, err := regexp.Compile(s.focus); err != nil {
		t.Fatalf("FOCUS is not a regular expression: %v", err)
	}
	if s.focus != "" {
		s.results += "-focus" // The report of a whole run is worth keeping.
	}
	return s
}

func (s *suite) publishImages(t *testing.T) {
	t.Helper()
	_, err := run("", os.Getenv("E2E_TESTHOST"), "conformance-images", s.programs, os.Getenv("CONFORMANCE_SOURCE"))
	must(t, err)
}

// run runs each test once, with no retry, and fails t if one fails.
func (s *suite) run(t *testing.T, kubeconfig []byte) {
	t.Helper()
	guest := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(guest, kubeconfig, 0o600))
	must(t, os.RemoveAll(s.results+".xml"))
	log, err := os.Create(s.results + ".log")
	must(t, err)

	args := []string{
		"--label-filter=Conformance", "--procs=" + strconv.Itoa(*processesFlag), "--timeout=4h",
		"--no-color", "--silence-skips", "--output-dir=" + filepath.Dir(s.results), "--junit-report=" + filepath.Base(s.results) + ".xml",
	}
	if s.focus != "" {
		args = append(args, "--focus="+s.focus)
	}
	for _, rule := range s.skips {
		args = append(args, "--skip="+rule.pattern)
	}
	args = append(args, filepath.Join(s.programs, "e2e.test"), "--", "--provider=skeleton", "--kubeconfig="+guest, "--disable-log-dump")
	ginkgo := exec.CommandContext(ctx, filepath.Join(s.programs, "ginkgo"), args...)
	ginkgo.Stdout, ginkgo.Stderr = log, log
	t.Logf("the suite is running, and its output is in %s", log.Name())
	if onPrivateHost() {
		startWithOwnShare(t, ginkgo, 0) // With the test's larger share, the suite would starve the guest's API server.
	} else {
		must(t, ginkgo.Start())
	}
	if err := errors.Join(ginkgo.Wait(), log.Close()); err != nil {
		t.Errorf("the suite failed: %v", err)
	}
	s.summarize(t)
}

// summarize accounts for each conformance test in the report, so that none can go unrun in silence.
func (s *suite) summarize(t *testing.T) {
	t.Helper()
	var report struct {
		Tests []struct {
			Name    string `xml:"name,attr"`
			Status  string `xml:"status,attr"`
			Failure struct {
				Message string `xml:"message,attr"`
			} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	content, err := os.ReadFile(s.results + ".xml")
	must(t, err)
	must(t, xml.Unmarshal(content, &report))

	var passed, failed, skipped int
	focus := regexp.MustCompile(s.focus)
	for _, test := range report.Tests {
		if !strings.Contains(test.Name, "[Conformance]") || !focus.MatchString(test.Name) {
			continue
		}
		rule := slices.IndexFunc(s.skips, func(r skipRule) bool { return regexp.MustCompile(r.pattern).MatchString(test.Name) })
		switch {
		case test.Status == "passed":
			passed++
		case test.Status == "skipped" && rule >= 0:
			skipped++
			t.Logf("SKIPPED %s: %s", test.Name, s.skips[rule].why)
		default:
			failed++
			t.Errorf("%s: %s: %.600s", test.Status, test.Name, test.Failure.Message)
		}
	}
	t.Logf("%d conformance tests passed, %d failed and %d were skipped; the report is %s.xml", passed, failed, skipped, s.results)
	if passed+failed == 0 {
		t.Error("no test ran")
	}
}
