// Package agent starts a node of the guest in a privileged pod. Of ours it imports
// protocol, prepare and supervise.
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

// A Start is the program that the helper becomes, and what it adds to its environment.
type Start struct {
	Command []string
	Env     []string

	// OwnCgroups is set if the container has a cgroup namespace of its own.
	OwnCgroups bool
}

// Prepare writes a node's files and returns how it starts. root has /proc and /sys.
func Prepare(orders *protocol.Agent, root string, limits Resources, args []string) (Start, error) {
	cgroup, err := podCgroup(root)
	if err != nil {
		return Start{}, err
	}
	for _, file := range orders.Files {
		if err := prepare.Copy(file); err != nil {
			return Start{}, err
		}
	}
	for _, text := range orders.Texts {
		if err := prepare.Write(text); err != nil {
			return Start{}, err
		}
	}
	if err := forgetCredentials(orders.Rejoin); err != nil {
		return Start{}, err
	}
	if err := repoint(orders.Kubeconfig, orders.Server); err != nil {
		return Start{}, err
	}

	// Kubelets that took the root as their own would reap each other's pods, and the host's.
	start := Start{OwnCgroups: cgroup == ""}
	kubelet := orders.KubeletArgs
	if cgroup != "" {
		kubelet = append([]string{"--cgroup-root=" + cgroup, "--kubelet-cgroups=" + path.Join(cgroup, orders.KubeletCgroup)}, kubelet...)
		start.Env = orders.SharedCgroupsEnv
	}
	reserved, err := reservation(root, limits, slices.Concat(kubelet, args))
	if err != nil {
		return Start{}, err
	}
	// The reservation includes the tenant's, and comes after it to take its place.
	if reserved != "" && orders.JoinKubeletArgs {
		kubelet = slices.Concat(kubelet, []string{reserved})
	} else if reserved != "" {
		args = slices.Concat(args, kubeletFlags(orders, []string{reserved}))
	}
	start.Command = slices.Concat(orders.Command, kubeletFlags(orders, kubelet), args)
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

func kubeletFlags(orders *protocol.Agent, args []string) []string {
	if orders.KubeletFlag == "" {
		return args
	}
	if orders.JoinKubeletArgs && len(args) > 0 {
		return []string{orders.KubeletFlag + "=" + strings.Join(args, " ")}
	}
	var flags []string
	for _, arg := range args {
		flags = append(flags, orders.KubeletFlag+"="+strings.TrimLeft(arg, "-"))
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
