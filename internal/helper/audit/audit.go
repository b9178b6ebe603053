// Package audit prints the file to which the API server writes its audit events.
package audit

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

const interval = 200 * time.Millisecond

// Follow copies a file to out as it grows, and continues with the new file when the API server
// rotates it. When ctx ends, it copies what is left and returns.
//
// It starts at the top, so after a restart it repeats events rather than skip any.
func Follow(ctx context.Context, path string, out io.Writer) error {
	f := follower{path: path, out: out}
	defer f.close()
	for {
		more := loop.Sleep(ctx, interval)
		if err := f.catchUp(); err != nil || !more {
			return err
		}
	}
}

type follower struct {
	path string
	out  io.Writer
	file *os.File
}

func (f *follower) catchUp() error {
	// The path is opened first. If it is a new file, the API server has finished writing the
	// previous one.
	newest, err := os.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f.copy()
	} else if err != nil {
		return err
	}
	if f.file != nil && isSame(f.file, newest) {
		return errors.Join(newest.Close(), f.copy())
	}
	err = f.copy()
	f.close()
	f.file = newest
	return errors.Join(err, f.copy())
}

func (f *follower) copy() error {
	if f.file == nil {
		return nil
	}
	_, err := io.Copy(f.out, f.file)
	return err
}

func (f *follower) close() {
	if f.file != nil {
		f.file.Close()
	}
}

func isSame(a, b *os.File) bool {
	first, firstErr := a.Stat()
	second, secondErr := b.Stat()
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
