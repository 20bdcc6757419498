package fair

import (
	"context"
	"log/slog"
	"time"
)

// Usage says how much of a resource is in use, and how many calls it has refused since the node started.
type Usage struct {
	Resource             string
	Held, Total, Refused int64
}

// Meter is a budget that can report its use.
type Meter interface{ Usage() Usage }

// Usage implements Meter.
func (s *Semaphore) Usage() Usage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Usage{Resource: s.limits.Resource, Held: s.held, Total: s.limits.Total, Refused: s.refused}
}

// Usage implements Meter.
func (b *MemoryBudget) Usage() Usage { return b.bytes.Usage() }

func (s *Semaphore) countRefusal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refused++
}

const (
	checkInterval = 5 * time.Second
	// quietPeriod is how long a resource must refuse nothing before its refusals are logged again.
	quietPeriod = 10 * time.Minute
)

// LogRefusals logs once when a resource begins to refuse calls. It returns when ctx ends.
func LogRefusals(ctx context.Context, log *slog.Logger, meters []Meter) {
	refused := make([]int64, len(meters))
	lastRefusal := make([]time.Time, len(meters))
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(checkInterval):
		}
		for i, meter := range meters {
			usage := meter.Usage()
			if usage.Refused == refused[i] {
				continue
			}
			if time.Since(lastRefusal[i]) > quietPeriod {
				log.Warn("refusing work that is over a caller's or the node's budget",
					"resource", usage.Resource, "refused", usage.Refused-refused[i])
			}
			refused[i] = usage.Refused
			lastRefusal[i] = time.Now()
		}
	}
}
