package compare

import (
	"context"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Stop stops a comparison, if it is running. A round in progress loses its lease, so its codes are asked again.
func (s *Service) Stop(ctx context.Context, caller account.Caller, id int64) (*Comparison, error) {
	if _, err := s.getFor(ctx, caller, account.Write, id); err != nil {
		return nil, err
	}
	err := s.exec(ctx, `UPDATE comparisons SET state = 'STOPPED', problem = '', lease_id = lease_id + 1
		WHERE id = $1 AND state = 'RUNNING'`, id)
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, caller, id)
}

// Delete removes a comparison with its results.
func (s *Service) Delete(ctx context.Context, caller account.Caller, id int64) error {
	if _, err := s.getFor(ctx, caller, account.Write, id); err != nil {
		return err
	}
	return s.exec(ctx, `DELETE FROM comparisons WHERE id = $1`, id)
}

// Resume goes on with a comparison, and asks again about the codes that got no answer. A wait that the old service
// asked for still holds.
func (s *Service) Resume(ctx context.Context, caller account.Caller, id int64) (*Comparison, error) {
	c, err := s.getFor(ctx, caller, account.Write, id)
	if err != nil || c.State == Running || c.Pending+c.NoAnswer == 0 {
		return c, err
	}
	if c.storedBytes >= maxStoredBytes {
		return nil, fault.New(fault.Invalid, problemFull)
	}
	if err := s.admit(ctx, caller, c.OldURL); err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) error {
		running, err := runningAlready(ctx, tx, caller, func(other *Comparison) bool { return other.ID == id })
		if running != 0 || err != nil {
			return err
		}
		_, err = execCount(ctx, tx, `UPDATE comparisons SET state = 'RUNNING', problem = '', failures = 0,
			account_id = $1, leased_until = $2, lease_id = lease_id + 1 WHERE id = $3`,
			caller.User.ID, s.firstLease(caller), id)
		if err != nil {
			return err
		}
		count, err := execCount(ctx, tx,
			`UPDATE compared_codes SET outcome = 'PENDING' WHERE comparison_id = $1 AND outcome = 'NO_ANSWER'`, id)
		if err != nil {
			return err
		}
		tx.Publish(database.Comparisons, "")
		return moveCount(ctx, tx, id, NoAnswer, Pending, count)
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, caller, id)
}
