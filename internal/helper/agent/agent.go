// Package agent starts a node of the guest in a privileged pod.
package agent

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Start is the program that the helper execs, and the variables to add to its environment.
type Start struct {
	Command []string
	Env     []string

	// OwnCgroups is set if the container has a cgroup namespace of its own.
	OwnCgroups bool
}

// Prepare writes a node's files and returns how it starts. root has /proc and /sys.
func Prepare(config *protocol.Agent, root string, limits Resources, args []string) (Start, error) {
	cgroup, err := podCgroup(root)
	if err != nil {
		return Start{}, err
	}
	for _, file := range config.Files {
		if err := prepare.Copy(file); err != nil {
			return Start{}, err
		}
	}
	for _, text := range config.Texts {
		if err := prepare.Write(text); err != nil {
			return Start{}, err
		}
	}
	if err := forgetCredentials(config.Rejoin); err != nil {
		return Start{}, err
	}
	if err := repoint(config.Kubeconfig, config.Server); err != nil {
		return Start{}, err
	}

	// A kubelet that used the root cgroup would kill the pods of other agents and of the host.
	start := Start{OwnCgroups: cgroup == ""}
	kubelet := config.KubeletArgs
	if cgroup != "" {
		kubelet = append([]string{"--cgroup-root=" + cgroup, "--kubelet-cgroups=" + path.Join(cgroup, config.KubeletCgroup)}, kubelet...)
		start.Env = config.SharedCgroupsEnv
	}
	reserved, err := reservation(root, limits, slices.Concat(kubelet, args))
	if err != nil {
		return Start{}, err
	}
	// The reservation includes the tenant's own. It comes later among the flags, so it overrides
	// the tenant's.
	if reserved != "" && config.JoinKubeletArgs {
		kubelet = slices.Concat(kubelet, []string{reserved})
	} else if reserved != "" {
		args = slices.Concat(args, kubeletFlags(config, []string{reserved}))
	}
	start.Command = slices.Concat(config.Command, kubeletFlags(config, kubelet), args)
	return start, nil
}

// podCgroup returns the parent of the container's cgroup. It is empty where the
// container has a cgroup namespace of its own.
func podCgroup(root string) (string, error) {
	// Only the unified hierarchy has this file at its top.
	if _, err := os.Stat(filepath.Join(root, "sys/fs/cgroup/cgroup.controllers")); err != nil {
		return "", errors.New("this node of the host uses cgroup v1, alone or beside v2, where an agent cannot be kept inside its pod's limits. " +
			"Send the pool to nodes with cgroup v2 by a nodeSelector in its podTemplate, or boot the node with systemd.unified_cgroup_hierarchy=1")
	}
	text, err := os.ReadFile(filepath.Join(root, "proc/self/cgroup"))
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(text)) {
		if own, found := strings.CutPrefix(strings.TrimSpace(line), "0::"); found {
			return strings.TrimSuffix(path.Dir(own), "/"), nil
		}
	}
	return "", errors.New("the container is in no cgroup of version 2")
}

func kubeletFlags(config *protocol.Agent, args []string) []string {
	if config.KubeletFlag == "" {
		return args
	}
	if config.JoinKubeletArgs && len(args) > 0 {
		return []string{config.KubeletFlag + "=" + strings.Join(args, " ")}
	}
	var flags []string
	for _, arg := range args {
		flags = append(flags, config.KubeletFlag+"="+strings.TrimLeft(arg, "-"))
	}
	return flags
}

var serverLine = regexp.MustCompile(`(?m)^( *server: ).*$`)

func repoint(kubeconfig, server string) error {
	text, err := os.ReadFile(kubeconfig)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := os.WriteFile(kubeconfig+".partial", serverLine.ReplaceAll(text, []byte("${1}"+server)), 0o600); err != nil {
		return err
	}
	return os.Rename(kubeconfig+".partial", kubeconfig)
}
