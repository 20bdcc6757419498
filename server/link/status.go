package link

import "github.com/linnetlinks/linnet/ent"

// Status says whether a link redirects, and if not, why. It follows from the
// link's settings and the time, and is never stored.
type Status string

// The statuses; the first that applies holds.
const (
	StatusDisabled Status = "DISABLED"
	StatusExpired  Status = "EXPIRED"
	StatusActive   Status = "ACTIVE"
)

// Status returns the link's status now.
func (s *Service) Status(l *ent.Link) Status {
	switch {
	case !l.Enabled:
		return StatusDisabled
	case l.ExpiresAt != nil && !s.clock().Before(*l.ExpiresAt):
		return StatusExpired
	default:
		return StatusActive
	}
}
