package webhook

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entwebhook "github.com/linnetlinks/linnet/ent/webhook"
	"github.com/linnetlinks/linnet/ent/webhookdelivery"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// No run starts before a webhook's leased_until. With a lease_id, that is when its run is taken for dead. Without one,
// it is when the receiver may be tried again.
const (
	leaseTime  = 15 * time.Second
	renewAfter = 5 * time.Second
)

var errLeaseLost = errors.New("the webhook was changed, or another node has taken it over")

// claim takes the lease, or returns errLeaseLost.
func (r *run) claim(ctx context.Context) error {
	r.leaseID = 1 + rand.Int64N(math.MaxInt64)
	return r.db.Write(ctx, func(tx *database.Tx) error {
		r.renewedAt = r.now()
		n, err := tx.Webhook.Update().Where(
			entwebhook.ID(r.hook.ID), entwebhook.State(active),
			entwebhook.Or(entwebhook.LeasedUntilIsNil(), entwebhook.LeasedUntilLTE(r.renewedAt)),
		).SetLeaseID(r.leaseID).SetLeasedUntil(r.renewedAt.Add(leaseTime)).Save(ctx)
		if err != nil || n == 0 {
			return cmp.Or(err, errLeaseLost)
		}
		hook, err := tx.Webhook.Get(ctx, r.hook.ID)
		if err == nil {
			r.hook, r.health = hook, healthOf(hook)
		}
		return err
	})
}

// renew extends the lease and locks the webhook's row, or returns errLeaseLost.
func (r *run) renew(ctx context.Context, tx *database.Tx) error {
	r.renewedAt = r.now()
	n, err := tx.Webhook.Update().Where(entwebhook.ID(r.hook.ID), entwebhook.LeaseID(r.leaseID)).
		SetLeasedUntil(r.renewedAt.Add(leaseTime)).Save(ctx)
	if err != nil || n == 0 {
		return cmp.Or(err, errLeaseLost)
	}
	return nil
}

// release gives the lease up, and notes when the webhook is due.
func (r *run) release(ctx context.Context, tx *database.Tx) error {
	update := tx.Webhook.UpdateOneID(r.hook.ID).SetLeaseID(0)
	first, err := pendingOf(tx.Client, r.hook.ID).Order(webhookdelivery.ByNextAttemptAt()).
		Select(webhookdelivery.FieldNextAttemptAt).First(ctx)
	switch {
	case ent.IsNotFound(err):
		update.ClearDueAt()
	case err != nil:
		return err
	default:
		update.SetDueAt(*first.NextAttemptAt)
		if r.full { // New events would make it due at once, although it has no room for them.
			r.health.hold(*first.NextAttemptAt)
		}
	}
	if r.held() {
		return update.SetLeasedUntil(r.health.holdUntil).Exec(ctx)
	}
	return update.ClearLeasedUntil().Exec(ctx)
}

// retryNow makes all of a webhook's waiting deliveries due. It ends any run, whose view of the receiver is outdated.
func (s *Service) retryNow(ctx context.Context, tx *database.Tx, id int64) error {
	now := s.now()
	if err := tx.Webhook.UpdateOneID(id).SetLeaseID(0).ClearLeasedUntil().SetDueAt(now).Exec(ctx); err != nil {
		return err
	}
	return tx.WebhookDelivery.Update().
		Where(webhookdelivery.WebhookID(id), webhookdelivery.State(pending), webhookdelivery.NextAttemptAtGT(now)).
		SetNextAttemptAt(now).Exec(ctx)
}

func pendingOf(client *ent.Client, webhookID int64) *ent.WebhookDeliveryQuery {
	return client.WebhookDelivery.Query().Where(webhookdelivery.WebhookID(webhookID), webhookdelivery.State(pending))
}
