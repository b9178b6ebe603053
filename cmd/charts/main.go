//go:build linux

// Command charts brings the guest's Helm releases to what its Job's config says, and reports how far
// it got. It is a program of its own so that the helpers which run all the time do not carry Helm.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	_ "golang.org/x/crypto/x509roots/fallback" // the image has no file of CA roots
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/charts"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The kubelet copies this file into the pod's status. It does not exist outside a pod.
		if log, openErr := os.OpenFile("/dev/termination-log", os.O_WRONLY|os.O_TRUNC, 0); openErr == nil {
			fmt.Fprint(log, quote.Text(err.Error()))
		}
		os.Exit(1)
	}
}

// run succeeds once it has reported, even on charts that failed. The function decides when to try again.
func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()

	config, err := jsonfile.Read[protocol.Charts](filepath.Join(protocol.ChartsDir, protocol.ChartsFile))
	if err != nil {
		return err
	}
	if config.Version > protocol.Version {
		return fmt.Errorf("the config is of version %d, and this program knows version %d; use the image of the function's own release", config.Version, protocol.Version)
	}
	configMaps, err := kube.Host(protocol.HostDir, "configmaps")
	if err != nil {
		return err
	}
	report := func(key string, value any) error {
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		return kube.Retry(wait.Backoff{Duration: time.Second, Steps: 30}, func(error) bool { return ctx.Err() == nil }, func() error {
			return kube.PatchData(ctx, configMaps, config.ReportTo, map[string]string{key: string(text)})
		})
	}

	// The credentials are read from their files, which the kubelet updates during a rotation of the keys.
	credentials := func(name string) string { return filepath.Join(protocol.ChartsGuestDir, name) }
	result, err := charts.Job{
		Charts: config,
		Guest: &rest.Config{Host: config.Server, TLSClientConfig: rest.TLSClientConfig{
			CAFile: credentials("ca.crt"), CertFile: credentials("tls.crt"), KeyFile: credentials("tls.key"),
		}},
		SecretsDir: protocol.ChartsSecretsDir,
		WorkDir:    protocol.ChartsWorkDir,
		Progress:   func(progress protocol.ChartsProgress) error { return report(protocol.KeyChartsProgress, progress) },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return report(protocol.KeyChartsReport, result)
}
