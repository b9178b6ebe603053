// Package prepare fills a pod's emptyDirs before its program starts. Of ours it
// imports protocol, guard and loop.
package prepare

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Pod is what the preparation needs of its surroundings.
type Pod struct {
	// Program is this program, and InstalledProgram is where its copy goes.
	Program, InstalledProgram string
	KeysDir, StateDir         string

	LookupHost func(ctx context.Context, host string) ([]string, error)
}

// Run carries out the orders. It is safe to repeat.
func (p Pod) Run(ctx context.Context, orders *protocol.Prepare) error {
	if orders.Install {
		if err := Copy(protocol.File{From: p.Program, To: p.InstalledProgram, Mode: 0o755}); err != nil {
			return err
		}
	}
	if orders.Await != nil {
		await(ctx, *orders.Await)
	}
	if orders.SQLite != nil {
		if err := p.sqlite(*orders.SQLite); err != nil {
			return err
		}
	}
	for _, file := range orders.Files {
		if err := Copy(file); err != nil {
			return err
		}
	}
	for _, leaf := range orders.Leaves {
		if err := issue(leaf, time.Now()); err != nil {
			return fmt.Errorf("cannot issue a certificate for %s: %w", leaf.CommonName, err)
		}
	}
	for _, g := range orders.Guards {
		if err := guard.Place(g); err != nil {
			return err
		}
	}
	if orders.Config != nil {
		if err := p.config(ctx, *orders.Config); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// await is bounded, so that a ConfigMap which has moved on since cannot keep a
// replica down.
func await(ctx context.Context, want protocol.Checksum) {
	ctx, cancel := context.WithTimeout(ctx, 90*time.Second)
	defer cancel()
	matched := loop.Until(ctx, 250*time.Millisecond, func() bool {
		sum, err := digest(want.Path)
		return err == nil && strings.HasPrefix(sum, want.SHA256)
	})
	if !matched {
		slog.Warn("Going on with a file that is not the one this pod was made for", "path", want.Path)
	}
}

func digest(path string) (string, error) {
	content, err := os.ReadFile(path)
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:]), err
}

// Copy copies a file, following links, and makes its folders.
func Copy(file protocol.File) error {
	if file.Digest {
		sum, err := digest(file.From)
		if err != nil {
			return err
		}
		return write(file.To, fs.FileMode(file.Mode), strings.NewReader(sum[:32]+"\n"))
	}
	if file.FirstBlock {
		content, err := os.ReadFile(file.From)
		block, _ := pem.Decode(content)
		if block == nil {
			return cmp.Or(err, fmt.Errorf("%s is not in PEM", file.From))
		}
		return write(file.To, fs.FileMode(file.Mode), bytes.NewReader(pem.EncodeToMemory(block)))
	}
	source, err := os.Open(file.From)
	if err != nil {
		return err
	}
	defer source.Close()
	return write(file.To, fs.FileMode(file.Mode), source)
}

// Write writes a file from the orders, and makes its folders.
func Write(text protocol.Text) error { return write(text.To, 0o644, strings.NewReader(text.Content)) }

// write replaces the file, as one from an earlier start may be running or have
// another owner by now.
func write(path string, mode fs.FileMode, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Chmod(mode), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
