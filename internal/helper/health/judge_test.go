package health

import (
	"errors"
	"strings"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const scheduler = "kube-scheduler"

// A scene is a replica that is checked each second.
type scene struct {
	Observation
	judge   Judge
	message string
}

func newScene() *scene {
	return &scene{
		Observation: Observation{Now: time.Now(), API: errors.New("it does not answer")},
		judge:       Judge{Components: []protocol.Component{{Name: scheduler}}, Secrets: []string{"s3cret"}},
	}
}

func (s *scene) up() *scene {
	s.API, s.Components, s.Writable, s.Datastore = nil, map[string]bool{scheduler: true}, true, nil
	return s
}

func (s *scene) exit(program, message string) *scene {
	s.Now = s.Now.Add(time.Millisecond)
	s.Exits = append(s.Exits, history.Exit{Program: program, At: s.Now, Message: message})
	if program == scheduler {
		s.Components = nil
	} else if program != "konnectivity" {
		s.API, s.Writable = errors.New("it does not answer"), false
	}
	return s
}

// lasts returns the reasons that are reported in turn during some seconds.
func (s *scene) lasts(seconds int) string {
	var reasons []string
	for range seconds {
		s.Now = s.Now.Add(time.Second)
		reason := "ready"
		if problems := s.judge.Problems(s.Observation); len(problems) > 0 {
			reason, s.message = problems[0].Reason, problems[0].Message
		}
		if len(reasons) == 0 || reasons[len(reasons)-1] != reason {
			reasons = append(reasons, reason)
		}
	}
	return strings.Join(reasons, " ")
}

func TestAStartIsCleanOnceEveryPartAnswersAndAWriteIsSeen(t *testing.T) {
	s := newScene()
	ht.Equal(t, s.lasts(600), "Starting")
	s.up().Components = nil
	ht.Equal(t, s.lasts(20), "Starting")
	s.up().Writable = false
	ht.Equal(t, s.lasts(5), "Starting")
	ht.Equal(t, s.up().lasts(5), "ready")
	ht.Equal(t, s.exit("konnectivity", "").lasts(5), "ready")
}

func TestTheLikeliestCauseIsQuotedWithoutSecrets(t *testing.T) {
	s := newScene()
	ht.Equal(t, s.exit(history.APIServer, "unknown flag: --s3cret").lasts(100), "ServerFailing")
	ht.Equal(t, s.exit(history.Server, "gave up waiting").lasts(5), "ServerFailing")
	ht.Contains(t, s.message, "the API server exited: unknown flag: --[hidden]. Check spec.controlPlane.config")

	s.Datastore = &protocol.Problem{Reason: protocol.ReasonDatastoreRefused}
	ht.Equal(t, s.exit(history.Kine, "user=kine").lasts(5), "DatastoreRefused")
	ht.Equal(t, s.up().lasts(5), "ready")
}

func TestAComponentThatStopsAnsweringIsNamedOnlyAfterAGracePeriod(t *testing.T) {
	s := newScene()
	s.up().lasts(5)
	s.Components = nil
	ht.Equal(t, s.lasts(5)+s.up().lasts(5), "readyready")
	s.Components = nil
	ht.Equal(t, s.lasts(20), "ready ComponentDown")
	ht.Contains(t, s.message, "the scheduler does not answer")
	s.up().lasts(1)
	s.API = errors.New("these checks fail: etcd")
	ht.Equal(t, s.lasts(20), "ready ServerFailing")
	ht.Contains(t, s.message, "these checks fail: etcd")
}

func TestAPartThatNeverStartsIsNamed(t *testing.T) {
	s := newScene()
	s.up().Components = nil
	ht.Equal(t, s.lasts(120), "Starting ComponentDown")
	ht.Equal(t, s.exit(scheduler, "unknown flag").lasts(1), "ComponentDown")
	ht.Contains(t, s.message, "the scheduler exited: unknown flag")
}

func TestACrashLoopIsNeverReadyBetweenItsCrashes(t *testing.T) {
	for _, program := range []string{history.Server, history.APIServer, scheduler} {
		for _, uptime := range []int{1, 20, 200} {
			s := newScene()
			var reasons []string
			for range 8 {
				reasons = append(reasons, s.up().lasts(uptime), s.exit(program, "boom").lasts(10))
			}
			// One crash after minutes of work is not a loop yet.
			known := 1
			if uptime > 60 {
				known = 3
			}
			if got := strings.Join(reasons[known:], ","); strings.Contains(got, "ready") {
				t.Errorf("%s, up for %d s: %s", program, uptime, got)
			}
			ht.Equal(t, s.up().lasts(601), "CrashLooping ready")
			ht.Contains(t, s.message, "does not stay up", "boom")
		}
	}
}

func TestOneCrashAfterLongWorkIsForgottenOnceItIsOver(t *testing.T) {
	s := newScene()
	for range 2 {
		ht.Equal(t, s.up().lasts(3600), "ready")
		ht.Equal(t, s.exit(history.Server, "signal: killed").lasts(10), "ServerFailing")
		ht.Contains(t, s.message, "memory limit")
	}
}

func TestALostLeaseIsAFaultOnlyWhileTheAPIServerIsUp(t *testing.T) {
	s := newScene()
	s.up().lasts(3600)
	s.exit(history.APIServer, "boom").lasts(10)
	s.exit(scheduler, "Leaderelection lost").up().Components = nil
	ht.Equal(t, s.lasts(5)+" "+s.up().lasts(60), "Starting ready")
	ht.Equal(t, s.exit(scheduler, "Leaderelection lost").lasts(5), "ComponentDown")
	ht.Contains(t, s.message, "too slow")
}

func TestAReplicaThatCrashedBeforeItWasSeenWorkingMustStayUpAWhile(t *testing.T) {
	s := newScene()
	s.exit(history.Server, "boom").lasts(10)
	s.exit(history.Server, "boom").lasts(10)
	ht.Equal(t, s.up().lasts(20), "CrashLooping ready")
}
