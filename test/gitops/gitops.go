// Package gitops judges a ManagedCluster as Flux and Argo CD do with the health checks in deploy/.
package gitops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling/engine"
	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/runtime/cel"
	lua "github.com/yuin/gopher-lua"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	luajson "layeh.com/gopher-json"
	"sigs.k8s.io/yaml"
)

// Checks are the health checks that the project ships.
type Checks struct {
	flux engine.StatusReader

	// argoCD has the entries for the ConfigMap argocd-cm.
	argoCD map[string]string
}

// Load reads the checks from the repository whose top is root.
func Load(root string) (*Checks, error) {
	var settings corev1.ConfigMap
	var kustomization struct {
		Spec struct {
			HealthCheckExprs []kustomize.CustomHealthCheck `json:"healthCheckExprs"`
		} `json:"spec"`
	}
	if err := errors.Join(read(root, "argocd", &settings), read(root, "flux", &kustomization)); err != nil {
		return nil, err
	}
	newReader, err := cel.NewStatusReader(kustomization.Spec.HealthCheckExprs)
	if err != nil {
		return nil, err
	}
	return &Checks{flux: newReader(nil), argoCD: settings.Data}, nil
}

func read(root, program string, into any) error {
	data, err := os.ReadFile(filepath.Join(root, "deploy", program, "health.yaml"))
	if err != nil {
		return err
	}
	return yaml.Unmarshal(data, into)
}

// Flux returns the verdict of Flux's own evaluator. Flux goes on waiting while that is InProgress or
// Unknown. It is Unknown for an object with no status at all, for which CEL has no test.
func (c *Checks) Flux(ctx context.Context, u *unstructured.Unstructured) (status.Status, error) {
	result, err := c.flux.ReadStatusForObject(ctx, nil, u)
	if err != nil {
		return "", err
	}
	if u.Object["status"] == nil {
		return result.Status, nil
	}
	return result.Status, result.Error
}

// Health is what a script returns to Argo CD.
type Health struct {
	Status  string `json:"status"`
	Message string `json:"message"`
}

// ArgoCD runs the script in the interpreter that Argo CD uses, with no library that Argo CD would
// withhold. Argo CD's own package can't be imported, as its module replaces its dependencies.
func (c *Checks) ArgoCD(u *unstructured.Unstructured) (Health, error) {
	kind := u.GroupVersionKind()
	script := c.argoCD[fmt.Sprintf("resource.customizations.health.%s_%s", kind.Group, kind.Kind)]
	if script == "" {
		return Health{}, fmt.Errorf("there is no script for %s", kind)
	}
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)

	encoded, err := u.MarshalJSON()
	if err != nil {
		return Health{}, err
	}
	object, err := luajson.Decode(state, encoded)
	if err != nil {
		return Health{}, err
	}
	state.SetGlobal("obj", object)
	if err := state.DoString(script); err != nil {
		return Health{}, err
	}
	if encoded, err = luajson.Encode(state.Get(-1)); err != nil {
		return Health{}, err
	}
	var health Health
	err = json.Unmarshal(encoded, &health)
	return health, err
}
