package health

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/identity/workspace"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/mail"
)

// brokenMail has the workspace's id, and a notice as its name.
const brokenMail = "notice of broken links"

// maxCounted keeps short the transaction in which a mail is written.
const maxCounted = 1000

const brokenBody = `%s in %s at %s.
%s
See what is wrong, and mend it, on the Health page:

%s/app/w/%d/health

You get this mail as an owner of that workspace, at most four times a day.
`

// notice is about the links that broke in a run of a workspace's events. Its JSON is stored with a queued mail.
type notice struct {
	ownerID int64
	After   int64    `json:"after"`
	Through int64    `json:"through"`
	Busiest []ranked `json:"busiest"`
}

// brokeThen is the condition on the notice's links.
func (n notice) brokeThen(links *entsql.Selector) {
	ids := entsql.Dialect(links.Dialect()).Select("link_id").From(entsql.Table("events")).Where(entsql.And(
		entsql.EQ("owner_id", n.ownerID), entsql.GT("number", n.After), entsql.LTE("number", n.Through),
		entsql.EQ("type", events.LinkBroken),
	))
	links.Where(entsql.In(links.C(entlink.FieldID), ids))
}

// UseMail prepares NotifyOwners.
func (s *Service) UseMail(outbox *mail.Outbox) {
	s.outbox = outbox
	outbox.Register(brokenMail, s.writeMail)
}

// writeMail looks at the links and the recipient again, because a mail can wait for days.
func (s *Service) writeMail(ctx context.Context, tx *database.Tx, order mail.Order, _ string) (*mail.Message, error) {
	n := notice{ownerID: order.ID}
	if err := json.Unmarshal([]byte(order.Name), &n); err != nil {
		return nil, err
	}
	owners, err := workspace.OwnerAddresses(ctx, tx, n.ownerID)
	if err != nil || !slices.Contains(owners, order.To) {
		return nil, err
	}
	owned := entlink.OwnerID(n.ownerID)
	ids, err := tx.Link.Query().Where(owned, entlink.Broken(true), n.brokeThen, s.Links.ActiveOrScheduled()).
		Limit(maxCounted + 1).IDs(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	named, err := s.stillBroken(ctx, tx.Client, n.Busiest, owned)
	if err != nil {
		return nil, err
	}
	team, err := tx.Workspace.Get(ctx, n.ownerID)
	if ent.MaskNotFound(err) != nil {
		return nil, err
	}
	place := "your personal workspace"
	if team != nil && team.Name != "" { // A personal workspace with settings has a row too, without a name.
		place = "the team " + mail.Quote(team.Name)
	}
	subject := headline(len(ids))
	body := fmt.Sprintf(brokenBody, subject, place, s.AppURL, s.listLinks(named, len(ids)), s.AppURL, n.ownerID)
	return &mail.Message{Subject: subject, Body: body}, nil
}

func headline(links int) string {
	switch {
	case links == 1:
		return "A link has stopped working"
	case links > maxCounted:
		return fmt.Sprintf("More than %d links have stopped working", maxCounted)
	default:
		return fmt.Sprintf("%d links have stopped working", links)
	}
}

func (s *Service) listLinks(named []*BrokenLink, total int) string {
	var list strings.Builder
	if len(named) > 0 && len(named) < total {
		list.WriteString("\nThe busiest of them:\n")
	}
	for _, b := range named {
		fmt.Fprintf(&list, "\n%s\n  Visitors in the last seven days: %d\n",
			mail.Quote(s.Links.ShortURL(b.Link)), b.Visitors)
		if b.Link.FallbackWhenBroken && len(b.Link.Variants) > 0 {
			list.WriteString("  Those of its dead variants now go to its fallback.\n")
		} else if b.Link.FallbackWhenBroken {
			list.WriteString("  They now go to its fallback.\n")
		}
	}
	return list.String()
}
