package webhook

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	entwebhook "github.com/linnetlinks/linnet/ent/webhook"
	"github.com/linnetlinks/linnet/server/identity/workspace"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/mail"
)

// creatorIsOwner is a condition on the webhook w. A deleted account is disabled too.
const creatorIsOwner = `EXISTS (SELECT 1 FROM users c WHERE c.id = w.creator_id AND NOT c.disabled AND (
	c.id = w.owner_id OR EXISTS (
		SELECT 1 FROM members m WHERE m.workspace_id = w.owner_id AND m.user_id = c.id AND m.role = 'OWNER')))`

// stopIfCreatorLeft switches off a webhook whose creator may no longer have one, and then returns errLeaseLost.
func (s *Service) stopIfCreatorLeft(ctx context.Context, hook *ent.Webhook) error {
	const query = `SELECT id FROM webhooks w WHERE id = $1 AND NOT ` + creatorIsOwner
	left, err := database.QueryColumn[int64](ctx, s.db, query, hook.ID)
	if err != nil || len(left) == 0 {
		return err
	}
	err = s.db.Write(ctx, func(tx *database.Tx) error {
		return s.stop(ctx, tx, hook, creatorLeft, "whoever made it is no longer an owner who can sign in")
	})
	return cmp.Or(err, errLeaseLost)
}

// stop switches a webhook off and tells the owners, unless somebody has paused it or taken it over meanwhile.
func (s *Service) stop(
	ctx context.Context, tx *database.Tx, hook *ent.Webhook, state schema.WebhookState, reason string,
) error {
	n, err := tx.Webhook.Update().
		Where(entwebhook.ID(hook.ID), entwebhook.State(active), entwebhook.CreatorID(hook.CreatorID)).
		SetState(state).Save(ctx)
	if err != nil || n == 0 {
		return err
	}
	publish(tx, hook.OwnerID)
	if err := s.audit(ctx, tx, nil, hook, "Switched off the webhook", "because "+reason); err != nil {
		return err
	}
	if s.options.Outbox == nil || s.options.Limits.Mails.Take(strconv.FormatInt(hook.OwnerID, 10), 1) != nil {
		return nil //nolint:nilerr // The app still shows it.
	}
	addresses, err := workspace.OwnerAddresses(ctx, tx, hook.OwnerID)
	if err != nil {
		return err
	}
	for _, address := range addresses {
		order := mail.Order{Kind: stoppedMail, To: address, ID: hook.ID, Name: reason}
		if err := s.options.Outbox.Add(ctx, tx, order); err != nil {
			return err
		}
	}
	return nil
}

// stoppedMail has the webhook's id, and the reason as its name.
const stoppedMail = "notice of a stopped webhook"

const stoppedBody = `Linnet at %s has switched off your workspace's webhook to %s, because %s.

Its events are kept for up to 30 days. Once an owner switches it on again, it sends what it has missed:

%s/app/w/%d/settings?tab=webhooks
`

func (s *Service) writeStoppedMail(
	ctx context.Context, tx *database.Tx, order mail.Order, _ string,
) (*mail.Message, error) {
	hook, err := tx.Webhook.Get(ctx, order.ID)
	if err != nil || hook.State == active {
		return nil, ent.MaskNotFound(err)
	}
	site := s.options.AppURL
	body := fmt.Sprintf(stoppedBody, site, mail.Quote(hostOf(hook)), order.Name, site, hook.OwnerID)
	return &mail.Message{Subject: "A webhook was switched off", Body: body}, nil
}
