package rig

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// HelperClient returns the client with which the helper would reach the API server, were it a guest's.
func (h *Host) HelperClient(tb testing.TB) *kube.Client {
	tb.Helper()
	client, err := kube.NewClient(h.config)
	Must(tb, err)
	return client
}
