package loop

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestAStepThatPanicsIsCalledAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		Run(ctx, func(context.Context) time.Duration {
			if calls++; calls == 1 {
				panic("on purpose")
			}
			cancel()
			return time.Hour
		})
		if calls != 2 {
			t.Errorf("got %d calls", calls)
		}
	})
}
