package agent

import (
	"errors"
	"io/fs"
	"os"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// forgetCredentials makes the kubelet join again with the present token. The step is
// written last, so that a start which is cut short is repeated.
func forgetCredentials(orders *protocol.Rejoin) error {
	if orders == nil {
		return nil
	}
	step := strconv.Itoa(int(orders.Step))
	done, err := os.ReadFile(orders.StepFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if string(done) == step {
		return nil
	}
	for _, path := range orders.Credentials {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return prepare.Write(protocol.Text{To: orders.StepFile, Content: step})
}
