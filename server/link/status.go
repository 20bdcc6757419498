package link

import (
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
)

// Status says whether a link redirects, and if not, why. It follows from the
// link's settings and the time, and is never stored.
type Status string

// The statuses; the first that applies holds.
const (
	StatusTrashed  Status = "TRASHED"
	StatusDisabled Status = "DISABLED"
	StatusExpired  Status = "EXPIRED"
	StatusActive   Status = "ACTIVE"
)

// Status returns the link's status now.
func (s *Service) Status(l *ent.Link) Status {
	switch {
	case l.TrashedAt != nil:
		return StatusTrashed
	case !l.Enabled:
		return StatusDisabled
	case l.ExpiresAt != nil && !s.clock().Before(*l.ExpiresAt):
		return StatusExpired
	default:
		return StatusActive
	}
}

// hasStatus is Service.Status as a condition.
func hasStatus(status Status, now time.Time) predicate.Link {
	kept := entlink.TrashedAtIsNil()
	switch status {
	case StatusTrashed:
		return entlink.TrashedAtNotNil()
	case StatusDisabled:
		return entlink.And(kept, entlink.Enabled(false))
	case StatusExpired:
		return entlink.And(kept, entlink.Enabled(true), entlink.ExpiresAtLTE(now))
	default:
		return entlink.And(kept, entlink.Enabled(true), entlink.Or(entlink.ExpiresAtIsNil(), entlink.ExpiresAtGT(now)))
	}
}
