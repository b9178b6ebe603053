package follower

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path"
	"runtime/debug"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// An uploader stores each piece, and reads it back, before it turns to the next. So a chain in the
// store is whole at every moment.
type uploader struct {
	store    snapshot.Store
	spool    *spool
	progress *progress

	// baseStored is given the cluster's folder whenever a new chain has its base.
	baseStored chan<- string

	// written is the last piece that the store has acknowledged, and digest is its SHA-256.
	written *piece
	digest  []byte
}

// run returns once the spool is closed and empty, or ctx has ended.
func (u *uploader) run(ctx context.Context) {
	var errorLog loop.ErrorLog
	for range u.spool.wake {
		for pause := firstRetry; ctx.Err() == nil; {
			next := u.spool.first()
			if next == nil {
				break
			}
			err := loop.Try(func() error { return u.upload(ctx, next) })
			errorLog.Warn("Cannot store the changes", err)
			if u.progress.storeFailed(err); err != nil {
				loop.Sleep(ctx, pause)
				pause = min(2*pause, lastRetry)
				continue
			}
			pause = firstRetry
			u.finish(next)
		}
	}
}

// timeoutFor ends an upload that hangs, and allows for a line that carries 100 kB a second.
func timeoutFor(p *piece) time.Duration {
	return 15*time.Second + time.Duration(p.size/100_000)*time.Second
}

func (u *uploader) upload(ctx context.Context, p *piece) error {
	ctx, cancel := context.WithTimeout(ctx, timeoutFor(p))
	defer cancel()
	// A piece is not sent again only because it could not be read.
	if u.written != p {
		digest := sha256.New()
		if err := u.store.Write(ctx, p.path, func(to io.Writer) error { return copyFile(io.MultiWriter(to, digest), p.file) }); err != nil {
			return fmt.Errorf("cannot store them: %w", err)
		}
		u.written, u.digest = p, digest.Sum(nil)
	}
	err := snapshot.ReadBack(ctx, u.store, p.path, u.digest)
	if errors.Is(err, snapshot.ErrDiffers) {
		u.written = nil
	}
	if err != nil {
		return fmt.Errorf("cannot read them back: %w", err)
	}
	return nil
}

func copyFile(to io.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

func (u *uploader) finish(p *piece) {
	u.progress.stored(p.span)
	u.spool.remove(p)
	if !p.isBase {
		return
	}
	slog.Info("Began the chain " + path.Dir(p.path))
	debug.FreeOSMemory() // A base takes larger buffers than anything before the next one.
	select {
	case u.baseStored <- path.Dir(path.Dir(p.path)):
	default:
	}
}
