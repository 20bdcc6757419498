package moderation

import (
	"cmp"
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxCommentLength = 1000
	// maxReports is how many can wait for one link. More would tell an admin nothing new.
	maxReports = 20
)

// Report queues a visitor's complaint about a link. It needs no caller. The location is
// where they were told that it leads, if they were.
func (s *Service) Report(ctx context.Context, linkID int64, location, reason, comment string) error {
	if !slices.Contains([]string{"phishing", "malware", "spam", "other"}, reason) {
		return fault.At("reason", fault.Invalid, "Choose a reason.")
	}
	comment, err := text.Line("comment", "comment", comment, maxCommentLength)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *database.Tx) error {
		l, err := tx.Link.Get(ctx, linkID)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		if waiting, err := tx.Report.Query().Where(entreport.LinkID(linkID)).Count(ctx); err != nil || waiting >= maxReports {
			return err
		}
		return tx.Report.Create().SetLinkID(linkID).SetURL(cmp.Or(location, l.URL)).SetReason(reason).SetComment(comment).SetCreatedAt(database.Instant(s.Now())).Exec(ctx)
	})
}

// Reports returns a page of the queue, oldest first, with each report's link and its owner.
func (s *Service) Reports(ctx context.Context, caller account.Caller, request pagination.Request) (pagination.Page[ent.Report], error) {
	return list(caller, s.DB.Read.Report.Query(), byID("REPORTS", false, func(r *ent.Report) int64 { return r.ID }), request,
		func(q *ent.ReportQuery, window func(*entsql.Selector)) ([]*ent.Report, error) {
			reports, err := q.WithLink(func(links *ent.LinkQuery) { links.WithOwner() }).Modify(window).All(ctx)
			// A link can be purged between the queries.
			return slices.DeleteFunc(reports, func(r *ent.Report) bool { return r.Edges.Link == nil }), err
		})
}

// DismissReport closes a report and leaves its link alone.
func (s *Service) DismissReport(ctx context.Context, caller account.Caller, id int64) error {
	return s.act(ctx, caller, action{what: "Dismissed a report"}, func(tx *database.Tx, a *action) error {
		l, err := tx.Report.Query().Where(entreport.ID(id)).QueryLink().Only(ctx)
		if err != nil {
			return err
		}
		a.subject = s.Links.ShortURL(l)
		return tx.Report.DeleteOneID(id).Exec(ctx)
	})
}
