package supervise

import (
	"bytes"
	"os"
	"strings"
	"syscall"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
)

func terminationMessages(dir string) (all []string) {
	for _, exit := range history.Exits(dir) {
		all = append(all, exit.Program+": "+exit.Message)
	}
	return all
}

func TestOutputAndExitCodePassThroughAndExitsAreKeptAcrossStarts(t *testing.T) {
	dir := t.TempDir()
	var stdout, stderr bytes.Buffer
	script := `printf '%0100000d\nend' 0; echo 'Error: no good' >&2; exit 3`
	code, err := (&Child{Program: history.Server, Command: []string{"sh", "-c", script}, Stdout: &stdout, Stderr: &stderr, History: history.File(dir)}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 3)
	ht.Equal(t, []string{stdout.String(), stderr.String()}, []string{strings.Repeat("0", 100000) + "\nend", "Error: no good\n"})

	code, err = (&Child{Program: history.Server, Command: []string{"sh", "-c", "echo 'Error: beside the point'; kill -9 $$"}, Stdout: &stdout, Stderr: &stderr, History: history.File(dir)}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 137)
	ht.Equal(t, terminationMessages(dir), []string{"server: no good", "server: signal: killed"})
}

func TestAContainerThatWasKilledCountsAsAnExit(t *testing.T) {
	dir := t.TempDir()
	ht.Must(t, (&history.History{Running: true}).Write(history.File(dir)))
	if _, err := (&Child{Program: history.Server, Command: []string{"no-such-program"}, History: history.File(dir)}).Run(); err == nil {
		t.Error("a program that is not there gave no error")
	}
	ht.Contains(t, strings.Join(terminationMessages(dir), "\n"), "server: it was killed", "no-such-program")
}

func TestASignalIsPassedOnAndStoppingIsNoCrash(t *testing.T) {
	t.Chdir(t.TempDir())
	signals := make(chan os.Signal, 1)
	go func() {
		ht.Eventually(t, "the child has started", func() bool { return ht.Exists("started") })
		signals <- syscall.SIGTERM
	}()
	script := "trap 'exit 7' TERM; : >started; while :; do sleep 0.05; done"
	code, err := (&Child{Program: history.Server, Command: []string{"sh", "-c", script}, Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals, History: history.File(".")}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 7)
	ht.Equal(t, history.Read(history.File(".")), history.History{})
}
