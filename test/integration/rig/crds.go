package rig

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// InstallCRDs creates the CRDs in some files and folders, and waits until they are served.
func (h *Host) InstallCRDs(tb testing.TB, paths ...string) {
	tb.Helper()
	_, err := envtest.InstallCRDs(h.config, envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true, MaxTime: startTimeout})
	Must(tb, err)
}
