package fair

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestRefusalsAreCountedAndLoggedOnceForEachSpell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		s := NewSemaphore(Limits{Resource: "seats", Total: 2, PerCaller: 1, MaxWaiting: 1})
		ctx, stop := context.WithCancel(WithCaller(t.Context(), Account(1)))
		go LogRefusals(ctx, slog.New(slog.NewTextHandler(&log, nil)), []Meter{s})
		if _, err := s.Acquire(ctx, 1); err != nil {
			t.Fatal(err)
		}
		for _, wait := range []time.Duration{time.Minute, time.Minute, time.Hour, time.Minute} {
			if _, err := s.AcquireWithin(ctx, 1, wait); !fault.Is(err, fault.RateLimited) {
				t.Errorf("got %v", err)
			}
		}
		stop()
		synctest.Wait()
		want := Usage{Resource: "seats", Held: 1, Total: 2, Refused: 4}
		if s.Usage() != want || strings.Count(log.String(), "resource=seats") != 2 {
			t.Errorf("got %+v, and the log has %s", s.Usage(), &log)
		}
	})
}
