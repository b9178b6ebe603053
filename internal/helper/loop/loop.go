// Package loop repeats a step for as long as a pod runs, and survives its panics.
package loop

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"time"
)

const afterPanic = 2 * time.Second

// Run calls step until ctx ends, and after each call waits for the duration that step returns. It
// logs a panic and goes on, because a sidecar that exits makes its pod unready.
func Run(ctx context.Context, step func(context.Context) time.Duration) {
	for ctx.Err() == nil {
		wait := afterPanic
		_ = Try(func() error { wait = step(ctx); return nil }) // Try has logged the panic
		Sleep(ctx, wait)
	}
}

// Sleep waits for d. It returns false if ctx ends first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Until calls done, with a pause between calls, until it returns true. Until returns false if ctx
// ends first.
func Until(ctx context.Context, interval time.Duration, done func() bool) bool {
	for !done() {
		if !Sleep(ctx, interval) {
			return false
		}
	}
	return true
}

// Try turns a panic into an error. A goroutine that a step starts must use it, since Run cannot
// recover that goroutine's panics.
func Try(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("A step panicked", "cause", cause, "stack", string(debug.Stack()))
			err = errors.New("the helper failed; see its log")
		}
	}()
	return do()
}

// An ErrorLog keeps a step that fails in the same way each time from filling the log.
type ErrorLog struct{ last string }

// Warn logs err unless the previous call had the same error. It logs nothing for nil.
func (l *ErrorLog) Warn(message string, err error) {
	if err == nil {
		l.last = ""
	} else if err.Error() != l.last {
		l.last = err.Error()
		slog.Warn(message, "error", err)
	}
}
