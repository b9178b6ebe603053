// Package prepare fills a pod's emptyDirs before its program starts.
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
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/milestone"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Pod has the paths and the resolver that the preparation uses.
type Pod struct {
	// Programs are installed in SharedDir.
	Programs                     []string
	SharedDir, KeysDir, StateDir string

	LookupHost func(ctx context.Context, host string) ([]string, error)
}

// Run does what the config asks for. It is safe to repeat.
func (p Pod) Run(ctx context.Context, config *protocol.Prepare) error {
	if config.Install {
		if err := p.install(); err != nil {
			return err
		}
	}
	if config.Await != nil {
		await(ctx, *config.Await)
	}
	if config.SQLite != nil {
		if err := p.sqlite(*config.SQLite); err != nil {
			return err
		}
	}
	for _, file := range config.Files {
		if err := Copy(file); err != nil {
			return err
		}
	}
	for _, leaf := range config.Leaves {
		if err := issue(leaf, time.Now()); err != nil {
			return fmt.Errorf("cannot issue a certificate for %s: %w", leaf.CommonName, err)
		}
	}
	for _, g := range config.Guards {
		if err := guard.Place(g); err != nil {
			return err
		}
	}
	if config.Config != nil {
		if err := p.config(ctx, *config.Config); err != nil {
			return err
		}
	}
	if ctx.Err() != nil || !config.Install {
		return ctx.Err()
	}
	return milestone.Prepared.Set(p.SharedDir, true)
}

func (p Pod) install() error {
	for _, program := range p.Programs {
		if err := Copy(protocol.File{From: program, To: filepath.Join(p.SharedDir, filepath.Base(program)), Mode: 0o755}); err != nil {
			return err
		}
	}
	return milestone.Installed.Set(p.SharedDir, true)
}

// await waits for a file to have a checksum. It gives up after a while, so that a ConfigMap which
// has changed again cannot keep a replica down.
func await(ctx context.Context, want protocol.Checksum) {
	ctx, cancel := context.WithTimeout(ctx, 90*time.Second)
	defer cancel()
	matched := loop.Until(ctx, 50*time.Millisecond, func() bool {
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

// Write writes an inline file, and makes its folders.
func Write(text protocol.Text) error { return write(text.To, 0o644, strings.NewReader(text.Content)) }

// write replaces the file by renaming, since the file from an earlier start may be a running
// program or have another owner.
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
