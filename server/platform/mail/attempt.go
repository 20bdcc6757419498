package mail

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entmail "github.com/linnetlinks/linnet/ent/mail"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	minPause    = 2 * time.Second
	maxPause    = 5 * time.Minute
	giveUpAfter = 48 * time.Hour
	// storeTimeout is for storing an attempt's result. That goes on while the node stops, or the mail would go twice.
	storeTimeout = 3 * time.Second
)

// pauseAt returns how long a mail of that age waits for its next attempt. So an outage delays it by at most
// a quarter more than it lasts.
func pauseAt(age time.Duration) time.Duration { return min(max(age/4, minPause), maxPause) }

// attempt tries to send a mail. Its error is never the mail server's.
func (o *Outbox) attempt(ctx context.Context, id int64) (again time.Duration, _ error) {
	row, err := o.db.Read.Mail.Query().Where(entmail.ID(id), entmail.State(Queued)).Only(ctx)
	if err != nil {
		return 0, ent.MaskNotFound(err)
	}
	write := o.writers[row.Kind]
	if write == nil { // A newer node has queued it.
		return o.fail(ctx, row, failure{reason: "This version of Linnet does not know this kind of mail."})
	}
	stored := arguments{Order: Order{Kind: row.Kind, To: row.Recipient}}
	if err := json.Unmarshal(row.Arguments, &stored); err != nil {
		return o.fail(ctx, row, failure{reason: "Its stored arguments are damaged.", permanent: true})
	}
	var message *Message
	err = o.db.Write(ctx, func(tx *database.Tx) (err error) {
		message, err = write(ctx, tx, stored.Order, o.derive("link", stored.Seed))
		return err
	})
	if err != nil {
		return 0, err
	}
	if message == nil {
		return 0, o.store(ctx, row, Cancelled, row.LastError)
	}
	row.Attempts++
	failed := o.options.Server.send(ctx, o.options.From, row.Recipient, o.derive("message id", stored.Seed), *message)
	switch {
	case failed == nil:
		return 0, o.store(ctx, row, Sent, "")
	case ctx.Err() != nil: // The node is stopping, which is no fault of the mail server.
		return minPause, nil //nolint:nilerr // The mail is tried again.
	default:
		return o.fail(ctx, row, *failed)
	}
}

// derive makes a secret from a mail's seed and the server's key, in the form of rand.Text.
func (o *Outbox) derive(purpose, seed string) string {
	mac := hmac.New(sha256.New, o.db.Instance.JwtKey)
	mac.Write([]byte("mail " + purpose + " " + seed))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:26]
}

func (o *Outbox) fail(ctx context.Context, row *ent.Mail, failed failure) (again time.Duration, _ error) {
	log := o.options.Log.With("mail", row.ID, "kind", row.Kind, "reason", failed.reason)
	age := o.options.Now().Sub(row.CreatedAt)
	if failed.permanent || age > giveUpAfter {
		log.Warn("gave up on a mail")
		return 0, o.store(ctx, row, Failed, failed.reason)
	}
	if row.LastError == "" {
		log.Warn("cannot send a mail yet")
	}
	return pauseAt(age), o.store(ctx, row, Queued, failed.reason)
}

// store saves an attempt's result. A finished mail loses its seed, so that its link can never be made again.
func (o *Outbox) store(ctx context.Context, row *ent.Mail, state, reason string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	kept := row.Arguments
	if state != Queued {
		kept = []byte("{}")
	}
	return o.db.Write(ctx, func(tx *database.Tx) error {
		const statement = `UPDATE mails SET state = $1, attempts = $2, last_error = $3, arguments = $4, updated_at = $5
			WHERE id = $6 AND state = $7`
		now := database.Timestamp(o.options.Now())
		_, err := tx.SQL.ExecContext(ctx, statement, state, row.Attempts, reason, kept, now, row.ID, Queued)
		return err
	})
}
