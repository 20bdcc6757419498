package qr

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestDrawingWaitsOnlyForItsOwnCallerAndStopsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		drawer, style := NewDrawer(), Style{Format: SVG, Size: minSize, ErrorCorrection: "LOW"}
		busy, leave := context.WithCancel(fair.WithCaller(t.Context(), fair.Account(1)))
		if _, err := drawer.pixels.Acquire(busy, maxSize*maxSize); err != nil {
			t.Fatal(err)
		}
		result := make(chan error)
		go func() {
			_, err := drawer.Draw(busy, style, "menu", "https://example.com/")
			result <- err
		}()
		synctest.Wait()
		if _, err := drawer.Draw(fair.WithCaller(t.Context(), fair.Account(2)), style, "menu", "x"); err != nil {
			t.Errorf("another account got %v", err)
		}
		leave()
		if err := <-result; !errors.Is(err, context.Canceled) {
			t.Errorf("the waiting drawing gave %v", err)
		}
		if _, err := Archive(busy, []*File{{Name: "menu"}}, time.Now()); !errors.Is(err, context.Canceled) {
			t.Errorf("an archive gave %v", err)
		}
	})
}

func TestFilesAreChargedToTheRequest(t *testing.T) {
	ctx, done := fair.NewMemoryBudget(1<<10, 1<<10, nil).Open(t.Context())
	defer done()
	large := func() (*File, error) { return &File{Content: make([]byte, 1<<20)}, nil }
	if _, err := NewDrawer().inTurn(ctx, leastPixels, large); !fault.Is(err, fault.BadRequest) {
		t.Errorf("got %v", err)
	}
}
