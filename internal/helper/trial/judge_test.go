package trial

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A bench is a Judge whose programs and clock a test controls.
type bench struct {
	*Judge
	t   *testing.T
	now time.Time

	unready            error
	unhealthy, resting bool
}

func newBench(t *testing.T, checks ...protocol.Check) *bench {
	b := &bench{t: t, now: time.Unix(1e9, 0)}
	b.Judge = &Judge{
		Server: &protocol.Server{
			Siblings:   []protocol.Sibling{{Name: "kube-scheduler", Container: "scheduler"}},
			Components: []protocol.Component{{Name: "kube-scheduler"}},
		},
		Trial: &protocol.Trial{Checks: checks}, Dir: t.TempDir(),
		Ready: func(context.Context) error { return b.unready },
		Healthy: func(context.Context, []protocol.Component) map[string]bool {
			return map[string]bool{"kube-scheduler": !b.unhealthy}
		},
		Working: func(context.Context) bool { return !b.resting },
	}
	return b
}

func (b *bench) start(containers ...string) *bench {
	for _, container := range containers {
		if err := os.WriteFile(startedFile(b.Dir, container), nil, 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
	return b
}

func (b *bench) exit(container, program, message string) {
	path := history.SiblingFile(b.Dir, container)
	h := history.Read(path)
	b.now = b.now.Add(time.Millisecond)
	h.Add(history.Exit{Program: program, At: b.now, Message: message})
	if err := h.Write(path); err != nil {
		b.t.Fatal(err)
	}
}

const undecided, passed = "undecided", "passed"

func (b *bench) after(d time.Duration, want string) {
	b.t.Helper()
	b.now = b.now.Add(d)
	got, known := b.step(b.t.Context(), b.now)
	if !known {
		got = undecided
	} else if got == "" {
		got = passed
	}
	if got != want {
		b.t.Fatalf("want %q, got %q", want, got)
	}
}

func TestATrialPassesOnceEveryProgramWorks(t *testing.T) {
	b := newBench(t).start("main")
	b.after(time.Hour, undecided) // The scheduler's image is still being pulled.
	b.start("scheduler")
	b.unready, b.unhealthy, b.resting = errors.New("it does not answer"), true, true
	b.after(0, undecided)
	b.unready = nil
	b.after(time.Second, undecided)
	b.unhealthy = false
	b.after(time.Second, undecided)
	b.resting = false
	b.after(0, passed)
}

func TestControllersThatShowNoWorkMustStayHealthy(t *testing.T) {
	b := newBench(t).start("main", "scheduler")
	b.resting = true
	b.after(0, undecided)
	b.after(steadyFor, passed)
}

func TestOneExitIsForgivenAndASecondIsQuoted(t *testing.T) {
	b := newBench(t).start("main", "scheduler")
	b.exit("scheduler", "kube-scheduler", "leaderelection lost")
	b.after(0, undecided)
	b.after(steadyFor, passed)
	b.exit("scheduler", "kube-scheduler", "cannot reach https://me:hunter2@example.com.")
	b.after(0, "kube-scheduler exited: cannot reach https://[hidden]@example.com")
}

func TestADistributionsChildIsQuotedBeforeTheDistribution(t *testing.T) {
	b := newBench(t).start("main", "scheduler")
	b.exit("main", history.Server, "timed out")
	b.exit("main", history.APIServer, "unknown flag: --colour")
	b.exit("main", history.Server, "timed out")
	b.after(0, "kube-apiserver exited: unknown flag: --colour")
}

func TestAServerThatNeverBecomesReadyFails(t *testing.T) {
	b := newBench(t).start("main", "scheduler")
	b.unready = errors.New("these checks fail: etcd")
	b.after(0, undecided)
	b.after(patience, "after 5 minutes, the API server is not ready: these checks fail: etcd")
}

func TestACheckMustExitWithItsExpectedError(t *testing.T) {
	for message, want := range map[string]string{"there is no lock file": passed, "maxPods is negative": "the kubelet exited: maxPods is negative"} {
		b := newBench(t, protocol.Check{Name: "the kubelet", Container: "check", Passed: []string{"no lock file"}}).start("main", "scheduler", "check")
		b.after(0, undecided)
		b.exit("check", "the kubelet", message)
		b.after(0, want)
	}
}

func TestAPodThatIsStoppedGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if refusal, err := newBench(t).Run(ctx); err == nil {
		t.Errorf("got the verdict %q", refusal)
	}
}

func TestARealProgramIsQuotedWithoutItsSecrets(t *testing.T) {
	t.Setenv("PASSWORD", "correct-horse")
	b := newBench(t)
	b.unready = errors.New("it does not answer")
	ended := make(chan error)
	go func() {
		command := []string{"sh", "-c", `echo "Error: invalid argument $PASSWORD" >&2; exit 1`}
		ended <- Program{Server: b.Server, Trial: b.Trial, Container: "main", Command: command, Dir: b.Dir}.Run(t.Context())
	}()
	refusal, err := b.Run(t.Context())
	if err := errors.Join(err, b.End(), <-ended); err != nil || !strings.HasSuffix(refusal, "exited: invalid argument [hidden]") {
		t.Errorf("got %q and %v", refusal, err)
	}
}

func TestOnlyAMissingKMSPluginIsOverlooked(t *testing.T) {
	for text, want := range map[string]bool{"kms-providers": true, "kms-provider-0, kms-provider-1": true, "kms-providers, etcd": false, "etcd": false} {
		if got := onlyKMS.MatchString("these checks fail: " + text); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
