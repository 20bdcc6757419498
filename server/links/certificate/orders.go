package certificate

import (
	"context"
	"crypto/x509"
	"database/sql"
	"net"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// checkInterval is how often a node looks, in memory, for a certificate that is due.
	checkInterval    = 500 * time.Millisecond
	concurrentOrders = 4
	orderTimeout     = 2 * time.Minute
	// claimTime is how long an order belongs to the node that began it. After that the node is taken for dead.
	claimTime = orderTimeout + time.Minute
	// databaseRetryDelay follows a write that failed, and lastWriteTimeout bounds the write of a node that is stopping.
	databaseRetryDelay = 5 * time.Second
	lastWriteTimeout   = 3 * time.Second
)

// retryDelays follow each failure in a row. The last one repeats.
var retryDelays = []time.Duration{
	2 * time.Minute, 10 * time.Minute, 30 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour,
}

func retryDelay(failures int) time.Duration { return retryDelays[min(failures, len(retryDelays))-1] }

// renewalTime is when a third of a certificate's life is left. It is never at once, so that a wrong clock cannot cause
// one order after another.
func renewalTime(leaf *x509.Certificate, now time.Time) time.Time {
	life := leaf.NotAfter.Sub(leaf.NotBefore)
	return now.Add(max(leaf.NotAfter.Add(-life/3).Sub(now), life/10))
}

// Run orders the certificates that are missing or due, until ctx ends. It takes the address of the HTTPS listener.
func (s *Service) Run(ctx context.Context, listening *net.TCPAddr) {
	authority := s.newAuthority(listening)
	defer authority.close()
	if err := s.bringForward(ctx); err != nil && ctx.Err() == nil {
		s.log.WarnContext(ctx, "cannot bring certificates' orders forward", "error", err)
	}
	var orders sync.WaitGroup
	defer orders.Wait()
	running := map[string]bool{}
	finished := make(chan string, concurrentOrders)
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		now := s.now()
		for _, n := range s.current.Load().names {
			if n.wanted() && !n.dueAt.After(now) && !running[n.host] && len(running) < concurrentOrders {
				running[n.host] = true
				orders.Go(func() {
					s.orderIfDue(ctx, authority, n)
					finished <- n.host
				})
			}
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
		for len(finished) > 0 {
			delete(running, <-finished)
		}
	}
}

// bringForward makes two kinds of order due sooner when a node starts:
//   - those last made at another authority, at once;
//   - the failed ones of Settings.Hosts, because without those certificates no admin can open the app to try again.
//     They keep the first retry delay, so that a server which restarts in a loop does not use up the authority's
//     limits.
func (s *Service) bringForward(ctx context.Context) error {
	for _, n := range s.current.Load().names {
		var dueAt time.Time
		switch {
		case !n.stored:
			continue
		case n.directory != s.settings.Directory:
			dueAt = s.now()
		case n.domain == "" && n.failures > 1 && n.dueAt.After(s.now()):
			dueAt = n.dueAt.Add(retryDelay(1) - retryDelay(n.failures))
		default:
			continue
		}
		_, err := s.update(ctx, `UPDATE certificates SET due_at = $2, failures = 0 WHERE host = $1 AND NOT ordering`,
			n.host, database.Timestamp(dueAt))
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) orderIfDue(ctx context.Context, authority authority, n name) {
	claimed, err := s.claim(ctx, n)
	if err != nil {
		if s.db.Up() && !s.db.ReadOnly() && ctx.Err() == nil { // An outage is in the log already.
			s.log.WarnContext(ctx, "cannot begin to order a certificate", "host", n.host, "error", err)
		}
		periodic.Sleep(ctx, databaseRetryDelay)
	}
	if !claimed {
		return
	}
	orderCtx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	certificate, err := authority.order(orderCtx, n.host)
	now := database.Timestamp(s.now())
	switch {
	case err == nil:
		s.finish(ctx, `UPDATE certificates SET ordering = false, failures = 0, problem = '', due_at = $2,
			chain = $3, private_key = $4, serial = $5 WHERE host = $1`,
			n.host, database.Timestamp(renewalTime(certificate.tls.Leaf, now)),
			certificate.pem.Chain, certificate.pem.Key, certificate.serial())
		s.log.InfoContext(ctx, "got a certificate", "host", n.host, "expires", certificate.tls.Leaf.NotAfter)
	case ctx.Err() != nil:
		s.finish(ctx, `UPDATE certificates SET ordering = false, due_at = $2 WHERE host = $1 AND ordering`, n.host, now)
	default:
		problem, delay := explain(n.host, err), retryDelay(n.failures+1)
		s.finish(ctx, `UPDATE certificates SET ordering = false, failures = $2, problem = $3, due_at = $4
			WHERE host = $1 AND ordering`, n.host, n.failures+1, problem, now.Add(delay))
		s.log.WarnContext(ctx, "cannot get a certificate", "host", n.host, "problem", problem, "retry_in", delay)
	}
}

// claim reports whether this node is the one that orders. It moves the due time on, so the others find nothing due.
func (s *Service) claim(ctx context.Context, n name) (bool, error) {
	now := database.Timestamp(s.now())
	if n.stored { // It must not come back if an admin has just deleted it.
		return s.update(ctx, `UPDATE certificates SET ordering = true, domain_id = $2, directory = $3, due_at = $4
			WHERE host = $1 AND due_at <= $5`, n.host, n.nullableID(), s.settings.Directory, now.Add(claimTime), now)
	}
	return s.update(ctx, `INSERT INTO certificates (host, domain_id, directory, due_at, ordering)
		VALUES ($1, $2, $3, $4, true) ON CONFLICT (host) DO NOTHING`,
		n.host, n.nullableID(), s.settings.Directory, now.Add(claimTime))
}

func (n name) nullableID() sql.NullInt64 {
	return sql.NullInt64{Int64: n.domainID, Valid: n.domainID != 0}
}

// finish stores an order's result. It outlasts an outage, because an authority issues only a few certificates a week
// for one name.
func (s *Service) finish(ctx context.Context, statement, host string, args ...any) {
	for {
		writeCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		stop := context.AfterFunc(ctx, func() { time.AfterFunc(lastWriteTimeout, cancel) })
		_, err := s.update(writeCtx, statement, host, args...)
		stop()
		cancel()
		if err == nil || !periodic.Sleep(ctx, databaseRetryDelay) {
			return
		}
	}
}

// update runs a statement on the row of host, which is $1, and reports whether that changed it.
func (s *Service) update(ctx context.Context, statement, host string, args ...any) (changed bool, _ error) {
	err := s.db.Write(ctx, func(tx *database.Tx) (err error) {
		changed, err = updateIn(ctx, tx, statement, host, args...)
		return err
	})
	return changed && err == nil, err
}

func updateIn(ctx context.Context, tx *database.Tx, statement, host string, args ...any) (changed bool, _ error) {
	result, err := tx.SQL.ExecContext(ctx, statement, append([]any{host}, args...)...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	if rows > 0 {
		tx.Publish(database.Certificates, host)
	}
	return rows > 0, err
}
