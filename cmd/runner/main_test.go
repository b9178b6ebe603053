//go:build linux

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Each package that a program links takes memory as it starts, whether or not it is used.
func TestTheRunnerLinksNoClient(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{if or (not .Standard) (eq .ImportPath "crypto/tls")}}{{.ImportPath}}{{end}}`).Output()
	ht.Must(t, err)
	foreign := slices.DeleteFunc(strings.Fields(string(out)), func(path string) bool { return strings.HasPrefix(path, "github.com/function-managed-cluster/") })
	ht.Equal(t, foreign, []string{})
}

func TestAGateIsOpenedByTheHelperAndShutWhenItsProgramEnds(t *testing.T) {
	dir := t.TempDir()
	link, helper := filepath.Join(dir, "link"), filepath.Join(dir, "helper")
	// The helper fails once, and would always fail if the link of a killed runner were still there.
	ht.Must(t, os.WriteFile(helper, []byte("#!/bin/sh\ncd "+dir+"\n[ -e tried ] && ln -s new link; touch tried\n"), 0o700))
	ht.Must(t, os.Symlink("old", link))
	running, end := context.WithCancel(t.Context())
	var keeping sync.WaitGroup
	keeping.Go(func() { keepGate(running, helper, protocol.Gate{Link: link}) })
	target := func() string { target, _ := os.Readlink(link); return target }
	ht.Eventually(t, "the gate is open", func() bool { return target() == "new" })
	end()
	keeping.Wait()
	ht.Equal(t, target(), "")
}
