package link

import (
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
)

// Status says whether a link redirects, and if not, why. It follows from the
// link's settings and the time, and is never stored.
type Status string

// The statuses; the first that applies holds.
const (
	StatusBlocked   Status = "BLOCKED"
	StatusTrashed   Status = "TRASHED"
	StatusDisabled  Status = "DISABLED"
	StatusExpired   Status = "EXPIRED"
	StatusScheduled Status = "SCHEDULED"
	StatusActive    Status = "ACTIVE"
)

// Statuses lists them all.
var Statuses = []Status{StatusBlocked, StatusTrashed, StatusDisabled, StatusExpired, StatusScheduled, StatusActive}

// Status returns the link's status now.
func (s *Service) Status(l *ent.Link) Status {
	switch {
	case s.BlockReason(l) != "":
		return StatusBlocked
	case l.TrashedAt != nil:
		return StatusTrashed
	case !l.Enabled || l.Domain != "" && s.domains.ForHost(l.Domain).Retired:
		return StatusDisabled
	case l.ExpiresAt != nil && !s.clock().Before(*l.ExpiresAt):
		return StatusExpired
	case l.MaxClicks != nil && l.UsedClicks >= int64(*l.MaxClicks):
		return StatusExpired
	case l.StartsAt != nil && s.clock().Before(*l.StartsAt):
		return StatusScheduled
	default:
		return StatusActive
	}
}

// BlockReason returns why the link is blocked, or "".
func (s *Service) BlockReason(l *ent.Link) string {
	if l.Blocked {
		return l.BlockReason
	}
	return s.blocklistReason(l)
}

// blocklistReason returns why the blocklist holds the link, or "".
func (s *Service) blocklistReason(l *ent.Link) string { return s.blocklist.Reason(Destinations(l)...) }

// isBlocked is the condition on links that an admin or a blocklist holds.
func isBlocked() predicate.Link { return entlink.Or(entlink.Blocked(true), entlink.Listed(true)) }

// hasStatus is Service.Status as a condition, except that a blocked link in the trash is found there.
func (s *Service) hasStatus(status Status, now time.Time) predicate.Link {
	switchedOn := entlink.Enabled(true)
	for _, d := range s.domains.All() {
		if d.Retired {
			switchedOn = entlink.And(switchedOn, entlink.DomainNEQ(d.Name))
		}
	}
	inService := entlink.And(entlink.TrashedAtIsNil(), entlink.Blocked(false), entlink.Listed(false))
	unexpired := entlink.And(inService, switchedOn, beforeExpiry(now), belowCap)
	switch status {
	case StatusBlocked:
		return entlink.And(entlink.TrashedAtIsNil(), isBlocked())
	case StatusTrashed:
		return entlink.TrashedAtNotNil()
	case StatusDisabled:
		return entlink.And(inService, entlink.Not(switchedOn))
	case StatusExpired:
		return entlink.And(inService, switchedOn, entlink.Or(entlink.ExpiresAtLTE(now), usedUp))
	case StatusScheduled:
		return entlink.And(unexpired, entlink.StartsAtGT(now))
	default:
		return entlink.And(unexpired, entlink.Or(entlink.StartsAtIsNil(), entlink.StartsAtLTE(now)))
	}
}

// ActiveOrScheduled is the condition on links that send visitors to their destination, now or later.
func (s *Service) ActiveOrScheduled() predicate.Link { return s.activeOrScheduledAt(s.now()) }

func (s *Service) activeOrScheduledAt(now time.Time) predicate.Link {
	return entlink.Or(s.hasStatus(StatusActive, now), s.hasStatus(StatusScheduled, now))
}

func beforeExpiry(now time.Time) predicate.Link {
	return entlink.Or(entlink.ExpiresAtIsNil(), entlink.ExpiresAtGT(now))
}

// The conditions on a link's cap on clicks.
var (
	usedUp   = predicate.Link(entsql.FieldsGTE(entlink.FieldUsedClicks, entlink.FieldMaxClicks))
	belowCap = entlink.Or(entlink.MaxClicksIsNil(), entlink.Not(usedUp))
)

func isTrashed(l *ent.Link) bool { return l.TrashedAt != nil }
