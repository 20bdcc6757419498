package check

import (
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
)

const (
	day = 24 * time.Hour
	// A link is broken once minFailures checks in a row have failed, over goneFor or failingFor.
	minFailures = 3
	goneFor     = 30 * time.Minute
	failingFor  = 2 * time.Hour
	// retryInterval is the time from a failure to the next check.
	retryInterval = 15 * time.Minute
	// maxBrokenInterval is the longest that a link stays broken after its destination has returned.
	maxBrokenInterval = 6 * time.Hour
	// busyClicks makes a link busy, if it also had a visit in the last day.
	busyClicks = 100
)

// judge returns a link's health after a check. If somebody asked for the check, one failure makes the link broken,
// unless it is a timeout, since such a check has little time.
func judge(before Health, seen outcome, now time.Time, askedFor bool) Health {
	if seen.kind == unfinished && before.State == schema.HealthBroken {
		return before
	}
	after := Health{HTTPStatus: seen.status, Reason: seen.reason, MovedTo: seen.movedTo, CheckedAt: &now}
	switch seen.kind {
	case works:
		after.State = schema.HealthOK
		return after
	case unknown, unfinished:
		after.State = schema.HealthUnknown
		return after
	default:
	}
	after.failures, after.FailingSince = before.failures+1, before.FailingSince
	if after.FailingSince == nil {
		after.FailingSince = &now
	}
	after.failing = seen.failing
	minDuration := failingFor
	if seen.kind == gone {
		minDuration = goneFor
	}
	lasting := after.failures >= minFailures && now.Sub(*after.FailingSince) >= minDuration
	switch {
	case lasting, askedFor && seen.kind != slow:
		after.State = schema.HealthBroken
	case before.State == schema.HealthUnchecked:
		after.State = schema.HealthUnknown
	default:
		after.State = before.State
	}
	return after
}

// nextCheck returns the time until a link with this health is checked again.
func nextCheck(l *ent.Link, health Health, retryAfter time.Duration, now time.Time) time.Duration {
	interval := usualInterval(l, now)
	switch {
	case health.State == schema.HealthBroken:
		interval = min(interval, brokenInterval(l, *health.FailingSince, now))
	case health.FailingSince != nil:
		interval = retryInterval
	}
	return max(interval, retryAfter)
}

// brokenInterval grows with the time that a link has been failing. A scheduled link's page often appears only at its
// start, so the link is checked then, and the time counts from there.
func brokenInterval(l *ent.Link, failingSince, now time.Time) time.Duration {
	longest := maxBrokenInterval
	switch {
	case l.StartsAt == nil:
	case l.StartsAt.After(now):
		longest = min(longest, l.StartsAt.Sub(now))
	case l.StartsAt.After(failingSince):
		failingSince = *l.StartsAt
	}
	return min(longest, max(retryInterval, now.Sub(failingSince)/8))
}

func usualInterval(l *ent.Link, now time.Time) time.Duration {
	unvisited := now.Sub(l.LastClickedAt)
	switch {
	case unvisited < day && l.Clicks >= busyClicks:
		return time.Hour
	case unvisited < 7*day:
		return 6 * time.Hour
	case unvisited < 30*day || now.Sub(l.CreatedAt) < 30*day:
		return day
	default:
		return 7 * day
	}
}
