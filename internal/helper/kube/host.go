// Package kube connects to the two API servers that a helper talks to: the host's, and the guest's
// in its own pod.
//
// The helper does without k8s.io/api, and so without typed clientsets and the
// discovery client: the built-in types would take it over its 30 MiB.
package kube

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// Manager is the helper's name as a user agent and a field manager.
const Manager = "managed-cluster-helper"

// Core names a resource of the core group.
func Core(resource string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Version: "v1", Resource: resource}
}

// Host returns a client for a core resource, such as configmaps, in the pod's
// namespace. dir has the token, which is read again as the kubelet renews it.
func Host(dir, resource string) (dynamic.ResourceInterface, error) {
	return host(dir, resource, 10*time.Second)
}

// HostForWatching is Host without a limit on a request's time, which would end every watch. The
// transport's pings still detect a dead connection.
func HostForWatching(dir, resource string) (dynamic.ResourceInterface, error) {
	return host(dir, resource, 0)
}

func host(dir, resource string, timeout time.Duration) (dynamic.ResourceInterface, error) {
	namespace, err := os.ReadFile(filepath.Join(dir, "namespace"))
	if err != nil {
		return nil, err
	}
	client, err := dynamic.NewForConfig(&rest.Config{
		Host:            "https://" + net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT")),
		BearerTokenFile: filepath.Join(dir, "token"),
		TLSClientConfig: rest.TLSClientConfig{CAFile: filepath.Join(dir, "ca.crt")},
		UserAgent:       Manager,
		Timeout:         timeout,
	})
	if err != nil {
		return nil, err
	}
	return client.Resource(Core(resource)).Namespace(strings.TrimSpace(string(namespace))), nil
}

// PatchData merges entries into the data of a ConfigMap or a Secret. A nil value removes its key.
func PatchData(ctx context.Context, objects dynamic.ResourceInterface, name string, entries any) error {
	patch, err := json.Marshal(map[string]any{"data": entries})
	if err != nil {
		return err
	}
	_, err = objects.Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: Manager})
	return err
}
