package snapshot

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"
)

// ErrDiffers is the error of a file that is stored, but wrongly or not at all.
var ErrDiffers = errors.New("the store does not return the bytes that it was given")

// writeVerified stores a snapshot and reads it back. It compares digests, because the
// Job has no key with which to open an encrypted snapshot.
func writeVerified(ctx context.Context, store Store, path string, write func(io.Writer) error) error {
	digest := sha256.New()
	if err := store.Write(ctx, path, func(to io.Writer) error { return write(io.MultiWriter(to, digest)) }); err != nil {
		return fmt.Errorf("cannot store the snapshot: %w", err)
	}
	err := ReadBack(ctx, store, path, digest.Sum(nil))
	if err == nil {
		return nil
	}
	return errors.Join(fmt.Errorf("the snapshot cannot be read back, so it does not count: %w", err), reject(ctx, store, path, err))
}

// ReadBack checks that a stored file has a SHA-256.
func ReadBack(ctx context.Context, store Store, path string, want []byte) error {
	stored, err := store.Open(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrDiffers
	} else if err != nil {
		return err
	}
	defer stored.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, stored); err != nil {
		return err
	}
	if !bytes.Equal(digest.Sum(nil), want) {
		return ErrDiffers
	}
	return nil
}

// reject keeps a snapshot that was not read back from causing a good one to be pruned. It removes a
// snapshot that is corrupt or missing. If the store only refused the read, the snapshot may be the
// best there is, so it is kept and marked as unverified.
func reject(ctx context.Context, store Store, path string, cause error) error {
	// A pod that is told to stop has 30 seconds left.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	if errors.Is(cause, ErrDiffers) && store.Remove(ctx, path) == nil {
		return nil
	}
	return store.Write(ctx, path+unverifiedSuffix, func(io.Writer) error { return nil })
}
