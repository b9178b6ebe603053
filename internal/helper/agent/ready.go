package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Ready is the readiness probe of a Deployment's agent pod. It fails once the pod's Node has
// been drained, so that the Deployment removes this pod, and while the kubelet is not healthy.
func Ready(ctx context.Context, agentDir, pod, healthURL string) error {
	drained, err := os.ReadFile(filepath.Join(agentDir, protocol.DrainedFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.Contains(strings.Fields(string(drained)), pod) {
		return errors.New("this pod's Node has been drained, and the pod is about to be removed")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, healthURL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the kubelet answers %s", response.Status)
	}
	return nil
}
