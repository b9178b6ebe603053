//go:build linux

package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/agent"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/redirect"
)

func runAgent(ctx context.Context, config *protocol.PodConfig, args []string) error {
	if config.Agent == nil || len(config.Agent.Command) == 0 {
		return errNoConfig
	}
	var limits agent.Resources // a limit that cannot be parsed stays zero, and nothing is reserved for it
	limits.MilliCPU, _ = strconv.ParseInt(os.Getenv(protocol.EnvCPULimit), 10, 64)
	limits.Memory, _ = strconv.ParseInt(os.Getenv(protocol.EnvMemoryLimit), 10, 64)
	start, err := agent.Prepare(config.Agent, "/", limits, args)
	if err != nil {
		return err
	}
	// A kubelet's mounts must reach the containers that it starts.
	if err := syscall.Mount("", "/", "", syscall.MS_SHARED|syscall.MS_REC, ""); err != nil {
		return fmt.Errorf("cannot share the container's mounts; is it privileged? %w", err)
	}
	if len(config.Agent.Runtime) == 0 {
		return execProgram(start.Command, start.Env)
	}
	if start.OwnCgroups {
		if err := agent.LeaveRootCgroup("/"); err != nil {
			return err
		}
	}
	reduceMemoryUse()
	return agent.RunNode(ctx, config.Agent.Runtime, config.Agent.RuntimeSocket, start.Command)
}

func checkAgentReady(ctx context.Context, _ *protocol.PodConfig, _ []string) error {
	pod, err := os.Hostname()
	if err != nil {
		return err
	}
	return agent.Ready(ctx, protocol.AgentDir, pod, "http://127.0.0.1:10248/healthz")
}

func runRedirect(ctx context.Context, _ *protocol.PodConfig, _ []string) error {
	reduceMemoryUse()
	keeper := &redirect.Keeper{Dir: protocol.AgentDir, Lookup: net.DefaultResolver.LookupNetIP, Table: &redirect.Table{}, Route: redirect.NewRelays().Route}
	loop.Run(ctx, keeper.Step)
	return nil
}

// execProgram replaces the helper's process with a program, which keeps the process ID.
func execProgram(command, env []string) error {
	program, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return fmt.Errorf("cannot start %s: %w", program, syscall.Exec(program, command, os.Environ()))
}
