package schedule

import (
	"context"
	"errors"
	"time"

	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	renewInterval = 5 * time.Second
	// claimTimeout is how long a claim must stay the same before another node takes over.
	claimTimeout = 30 * time.Second
)

var (
	errNotDue    = errors.New("no backup is due")
	errClaimLost = errors.New("another node has taken the backup over")
)

// claim says which node is making a backup. It holds no time: the others watch whether it changes, so their clocks need
// not agree.
type claim struct {
	Node     string `json:"node"`
	Host     string `json:"host"`
	Renewals int64  `json:"renewals"`
}

// isAbandoned is asked only while this node is making no backup. On SQLite there is no other node.
func (s *Service) isAbandoned(c claim) bool {
	seen := s.observed()
	return c.Node == s.node || !s.db.Postgres() || c == seen.Claim && s.since(seen.claimChangedAt) >= claimTimeout
}

// takeClaim returns errNotDue if another node was first.
func (s *Service) takeClaim(ctx context.Context) error {
	return s.update(ctx, func(current *state) error {
		if !s.isDue(*current) {
			return errNotDue
		}
		if old := current.Claim; old != (claim{}) && old.Node != s.node {
			const cause = "the server was killed, or lost the database, while it was making a backup"
			current.Failure = &Failure{At: s.options.Now().UTC(), Host: old.Host, Cause: cause}
			current.Failing = true
		}
		current.Claim = claim{Node: s.node, Host: s.host}
		return nil
	})
}

// keepClaim renews the claim until ctx ends, and calls cancel if it has been lost.
func (s *Service) keepClaim(ctx context.Context, cancel context.CancelCauseFunc) {
	for periodic.Sleep(ctx, renewInterval) {
		// After any other error the claim may still hold, and the next renewal tells.
		err := s.updateClaimed(ctx, func(current *state) { current.Claim.Renewals++ })
		if errors.Is(err, errClaimLost) {
			cancel(err)
		}
	}
}

// updateClaimed is update for the node that has the claim.
func (s *Service) updateClaimed(ctx context.Context, change func(*state)) error {
	return s.update(ctx, func(current *state) error {
		if current.Claim.Node != s.node {
			return errClaimLost
		}
		change(current)
		return nil
	})
}
