//go:build linux

package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/trial"
)

func runTry(ctx context.Context, config *protocol.PodConfig, args []string) error {
	if config.Server == nil || config.Trial == nil || len(args) == 0 {
		return errNoConfig
	}
	reduceMemoryUse()
	guest := trial.Guest{Guest: &kube.Guest{Kubeconfig: config.Server.Kubeconfig}}
	return trial.Program{
		Server: config.Server, Trial: config.Trial, Container: os.Getenv(protocol.EnvContainer), Command: args,
		Dir: protocol.SharedDir, Ready: guest.Ready,
	}.Run(ctx)
}

func runJudge(ctx context.Context, config *protocol.PodConfig, _ []string) error {
	if config.Server == nil || config.Trial == nil {
		return errNoConfig
	}
	reduceMemoryUse()
	guest := trial.Guest{Guest: &kube.Guest{Kubeconfig: config.Server.Kubeconfig}}
	judge := &trial.Judge{
		Server: config.Server, Trial: config.Trial, Dir: protocol.SharedDir,
		Ready: guest.Ready, Healthy: health.AskComponents, Working: guest.Working,
	}
	refusal, err := judge.Run(ctx)
	if err != nil {
		return err
	}
	if err := judge.End(); err != nil {
		return err
	}
	reportVerdict(ctx, config.ReportTo, protocol.Verdict{JobUID: os.Getenv(protocol.EnvJobUID), Refusal: refusal})
	if refusal != "" {
		return exitCode(protocol.ExitRefused)
	}
	return nil
}

// reportVerdict gives up after a while, because the Job's status tells the outcome too, only later
// and without the program's words.
func reportVerdict(ctx context.Context, configMap string, verdict protocol.Verdict) {
	text, _ := json.Marshal(verdict) // it has only strings
	slog.Info("The verdict is " + string(text))
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	var errorLog loop.ErrorLog
	loop.Until(ctx, 250*time.Millisecond, func() bool {
		configMaps, err := kube.Host(protocol.HostDir, "configmaps")
		if err == nil {
			err = kube.PatchData(ctx, configMaps, configMap, map[string]string{protocol.VerdictKey: string(text)})
		}
		errorLog.Warn("Cannot report yet", err)
		return err == nil
	})
}
