package link

import (
	"context"

	"github.com/linnetlinks/linnet/server/platform/fair"
)

// newParsers returns the queue for parsing destinations. A long one takes milliseconds, so without the queue one
// caller's concurrent requests could keep every core busy.
func newParsers() *fair.Semaphore {
	cores := fair.Cores()
	return fair.NewSemaphore(fair.Limits{
		Resource:   "cores for parsing",
		Total:      max(4, cores),
		PerCaller:  max(1, cores/2),
		MaxWaiting: 10_000, // More than a caller's requests in flight.
	})
}

// parseInTurn calls parse in the caller's turn. It must not be called in a transaction, which would wait with it.
func (s *Service) parseInTurn(ctx context.Context, parse func() error) error {
	release, err := s.parsers.Acquire(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	return parse()
}

// Meters returns the budgets that links draw on.
func (s *Service) Meters() []fair.Meter { return []fair.Meter{s.drawer, s.parsers, s.searchIndex} }
