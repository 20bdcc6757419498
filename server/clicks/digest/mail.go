package digest

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/template"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/clicks/summary"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/mail"
)

// digestMail has the workspace's id, and a queuedDigest as its name.
const digestMail = "weekly digest"

// maxAge is how long after its week a mail that has waited in the queue is still sent. By then the next is due.
const maxAge = 7*24*time.Hour + sendHour*time.Hour

var (
	//go:embed mail.txt
	bodySource string
	body       = template.Must(template.New("digest").
			Funcs(template.FuncMap{"number": summary.Number, "quote": mail.Quote}).Parse(bodySource))
)

// queuedDigest is what is stored with a queued mail.
type queuedDigest struct {
	UserID int64 `json:"userId"`
	Week   *week `json:"week"`
	// Requested marks one that was asked for at once, which needs no subscription.
	Requested bool `json:"requested"`
}

// UseMail prepares Run, and lets members subscribe.
func (s *Service) UseMail(outbox *mail.Outbox) {
	s.outbox = outbox
	outbox.Register(digestMail, s.writeMail)
}

// findAccount returns the recipient's account, or nil if it is disabled or has no verified address.
func findAccount(ctx context.Context, tx *database.Tx, r recipient) (*ent.User, error) {
	user, err := tx.User.Query().Where(entuser.ID(r.userID), entuser.Disabled(false), entuser.EmailNotNil()).Only(ctx)
	return user, ent.MaskNotFound(err)
}

func (s *Service) queue(ctx context.Context, tx *database.Tx, r recipient, queued queuedDigest) error {
	user, err := findAccount(ctx, tx, r)
	if user == nil {
		return err
	}
	queued.UserID = user.ID
	encoded, err := json.Marshal(queued)
	if err != nil {
		return err
	}
	return s.outbox.Add(ctx, tx, mail.Order{Kind: digestMail, To: *user.Email, ID: r.ownerID, Name: string(encoded)})
}

// writeMail looks at the recipient again, because a mail can wait for days.
func (s *Service) writeMail(ctx context.Context, tx *database.Tx, order mail.Order, _ string) (*mail.Message, error) {
	var queued queuedDigest
	err := json.Unmarshal([]byte(order.Name), &queued)
	if err != nil || s.Now().Sub(queued.Week.End) > maxAge {
		return nil, err
	}
	r := recipient{ownerID: order.ID, userID: queued.UserID}
	user, err := findAccount(ctx, tx, r)
	if user == nil || *user.Email != order.To {
		return nil, err
	}
	workspace, err := account.FindWorkspace(ctx, tx.Client, user, r.ownerID)
	if errors.Is(err, account.ErrNotMember) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	const query = `SELECT user_id FROM digests WHERE owner_id = $1 AND user_id = $2`
	subscribed, err := database.ScanColumn[int64](tx.SQL.QueryContext(ctx, query, r.ownerID, r.userID))
	if err != nil || len(subscribed) == 0 && !queued.Requested {
		return nil, err
	}
	return s.compose(queued, workspace, s.PublicURL+UnsubscribePath+s.token(r))
}

func (s *Service) compose(
	queued queuedDigest, workspace account.Workspace, unsubscribeURL string,
) (*mail.Message, error) {
	place := "the team " + mail.Quote(workspace.Name)
	if workspace.Personal {
		place = "your personal workspace"
	}
	var text strings.Builder
	err := body.Execute(&text, struct {
		week
		Place, WorkspaceURL, UnsubscribeURL string
		Requested                           bool
	}{*queued.Week, place, fmt.Sprintf("%s/app/w/%d", s.AppURL, workspace.ID), unsubscribeURL, queued.Requested})
	clicks := summary.Number(queued.Week.Clicks.Now) + " clicks"
	if queued.Week.Clicks.Now == 1 {
		clicks = "1 click"
	}
	subject := "Your links last week: " + clicks + ", " + queued.Week.Clicks.Change()
	return &mail.Message{Subject: subject, Body: text.String(), UnsubscribeURL: unsubscribeURL}, err
}
