package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// cause returns the exit to blame among those after a time. It takes the first of the programs that
// has exited recently, and that program's latest exit.
func cause(exits []history.Exit, after time.Time, programs ...string) (history.Exit, bool) {
	exits = slices.DeleteFunc(slices.Clone(exits), func(e history.Exit) bool { return !e.At.After(after) || !slices.Contains(programs, e.Program) })
	for _, program := range programs {
		for _, exit := range slices.Backward(exits) {
			if exit.Program == program && exits[len(exits)-1].At.Sub(exit.At) < relatedExits {
				return exit, true
			}
		}
	}
	return history.Exit{}, false
}

func (j *Judge) exited(exit history.Exit) string {
	if exit.Message == "" {
		return title(exit.Program) + " exited"
	}
	return title(exit.Program) + " exited: " + strings.TrimSuffix(quote.Text(exit.Message, j.Secrets...), ".")
}

func (j *Judge) advice(exit history.Exit) string {
	container := j.container(exit.Program)
	if strings.Contains(exit.Message, "killed") && container != mainContainer {
		return "Check the memory limit of the container " + container + " in spec.controlPlane.podTemplate"
	}
	if strings.Contains(exit.Message, "killed") {
		return "Check the memory limit in spec.controlPlane.resources"
	}
	if missedServer(exit) {
		return "The API server was too slow for it; check the datastore's speed, and the CPU in spec.controlPlane.resources"
	}
	return "Check spec.controlPlane.config and args, and the log of the container " + container
}

const mainContainer = "main"

// container returns the name of the container that has a program's log.
func (j *Judge) container(program string) string {
	for _, sibling := range j.Siblings {
		if sibling.Name == program {
			return sibling.Container
		}
	}
	return mainContainer
}

func title(program string) string {
	titles := map[string]string{
		history.Server: "the server", history.APIServer: "the API server",
		"kube-controller-manager": "the controller manager", "kube-scheduler": "the scheduler",
	}
	return cmp.Or(titles[program], program)
}

func problem(reason, format string, args ...any) protocol.Problem {
	return protocol.Problem{Part: protocol.PartControlPlane, Reason: reason, Message: fmt.Sprintf(format, args...)}
}
