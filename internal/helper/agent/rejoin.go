package agent

import (
	"errors"
	"io/fs"
	"os"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// forgetCredentials makes the kubelet join again with the current token. The step is written last,
// so that an interrupted removal is repeated at the next start.
func forgetCredentials(config *protocol.Rejoin) error {
	if config == nil {
		return nil
	}
	step := strconv.Itoa(int(config.Step))
	done, err := os.ReadFile(config.StepFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if string(done) == step {
		return nil
	}
	for _, path := range config.Credentials {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return prepare.Write(protocol.Text{To: config.StepFile, Content: step})
}
