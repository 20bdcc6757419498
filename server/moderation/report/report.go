// Package report takes visitors' reports about links. It needs no caller, and is the only part of moderation that
// the redirect path uses.
package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxCommentLength = 1000
	// maxReports is how many can wait for one link. More would tell an admin nothing new.
	maxReports = 20
)

// Queue holds reports until an admin deals with them.
type Queue struct {
	DB  *database.DB
	Now func() time.Time
}

// Add queues a visitor's report about a link. location is the destination that the visitor was shown, or "".
func (q *Queue) Add(ctx context.Context, linkID int64, location, reason, comment string) error {
	if !slices.Contains([]string{"phishing", "malware", "spam", "other"}, reason) {
		return fault.At("reason", fault.Invalid, "Choose a reason.")
	}
	comment, err := text.SingleLine("comment", "comment", comment, maxCommentLength)
	if err != nil {
		return err
	}
	return q.DB.Write(ctx, func(tx *database.Tx) error {
		l, err := tx.Link.Get(ctx, linkID)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		waiting, err := tx.Report.Query().Where(entreport.LinkID(linkID)).Count(ctx)
		if err != nil || waiting >= maxReports {
			return err
		}
		return tx.Report.Create().
			SetLinkID(linkID).
			SetURL(cmp.Or(location, l.URL)).
			SetReason(reason).
			SetComment(comment).
			SetCreatedAt(database.Timestamp(q.Now())).
			Exec(ctx)
	})
}
