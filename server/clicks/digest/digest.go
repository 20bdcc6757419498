// Package digest mails members who ask for it their workspace's figures of last week, each Monday morning.
package digest

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/summary"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// Service keeps members' subscriptions, and sends their digests.
type Service struct {
	DB        *database.DB
	Links     *link.Service
	Analytics *analytics.Service
	Memory    *fair.MemoryBudget
	// Changes is by account, and Unsubscribes by address.
	Changes, Unsubscribes *ratelimit.Limiter
	AppURL, PublicURL     string
	Now                   func() time.Time

	outbox *mail.Outbox
}

// Subscription says when a member gets a workspace's digest.
type Subscription struct {
	TimeZone string
	NextAt   time.Time
}

// recipient is an account in a workspace.
type recipient struct{ ownerID, userID int64 }

func recipientOf(caller account.Caller) recipient { return recipient{caller.OwnerID(), caller.User.ID} }

// Get returns the caller's subscription, or nil.
func (s *Service) Get(ctx context.Context, caller account.Caller) (*Subscription, error) {
	if err := caller.RequireSession(); err != nil {
		return nil, err
	}
	found, err := s.read(ctx, `owner_id = $1 AND user_id = $2`, caller.OwnerID(), caller.User.ID)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0].Subscription, nil
}

// row is a stored subscription.
type row struct {
	recipient
	Subscription
	lastWeek string
}

func (s *Service) read(ctx context.Context, condition string, args ...any) (found []row, _ error) {
	const query = `SELECT owner_id, user_id, time_zone, due_at, last_week FROM digests WHERE `
	rows, err := s.DB.Query(ctx, query+condition, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var r row
		if err := rows.Scan(&r.ownerID, &r.userID, &r.TimeZone, &r.NextAt, &r.lastWeek); err != nil {
			return nil, err
		}
		found = append(found, r)
	}
	return found, rows.Err()
}

// Set turns the caller's digest on, in a zone, or off.
func (s *Service) Set(ctx context.Context, caller account.Caller, enabled bool, timeZone string) error {
	if err := caller.RequireSession(); err != nil {
		return err
	}
	if !enabled {
		return s.remove(ctx, recipientOf(caller))
	}
	now, err := s.admit(caller, timeZone)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		if _, err := account.ConfirmRole(ctx, tx, caller, account.Viewer); err != nil {
			return err
		}
		const upsert = `INSERT INTO digests (owner_id, user_id, member_id, time_zone, due_at, last_week)
			VALUES ($1, $2, (SELECT id FROM members WHERE workspace_id = $1 AND user_id = $2), $3, $4, '')
			ON CONFLICT (owner_id, user_id) DO UPDATE SET time_zone = $3, due_at = $4 WHERE digests.time_zone != $3`
		_, next := sendTimes(now)
		_, err := tx.SQL.ExecContext(ctx, upsert,
			caller.OwnerID(), caller.User.ID, now.Location().String(), database.Timestamp(next))
		return err
	})
}

// SendNow mails the caller the digest of last week.
func (s *Service) SendNow(ctx context.Context, caller account.Caller, timeZone string) error {
	if err := caller.RequireSession(); err != nil {
		return err
	}
	now, err := s.admit(caller, timeZone)
	if err != nil {
		return err
	}
	// An admin's wider limit is for inviting people.
	if _, err := s.outbox.Admit(ctx, caller.RateLimitKey(), false, *caller.User.Email); err != nil {
		return err
	}
	w, err := s.readWeek(ctx, caller.OwnerID(), now)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		return s.queue(ctx, tx, recipientOf(caller), queuedDigest{Week: w, Requested: true})
	})
}

// admit checks that the caller can get mail, and returns the present time in their zone.
func (s *Service) admit(caller account.Caller, timeZone string) (none time.Time, _ error) {
	if s.outbox == nil {
		return none, mail.ErrOff
	}
	if caller.User.Email == nil {
		return none, fault.New(fault.Invalid, "Add an email address to your account, and confirm it, first.")
	}
	zone, err := summary.ParseZone(timeZone)
	if err != nil {
		return none, err
	}
	return s.Now().In(zone), s.Changes.Take(caller.RateLimitKey(), 1)
}

func (s *Service) remove(ctx context.Context, r recipient) error {
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		const statement = `DELETE FROM digests WHERE owner_id = $1 AND user_id = $2`
		_, err := tx.SQL.ExecContext(ctx, statement, r.ownerID, r.userID)
		return err
	})
}
