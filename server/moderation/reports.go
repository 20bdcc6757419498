package moderation

import (
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entreport "github.com/linnetlinks/linnet/ent/report"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

// Reports returns a page of the queue, oldest first, with each report's link and its owner.
func (s *Service) Reports(
	ctx context.Context, caller account.Caller, request pagination.Request,
) (pagination.Page[ent.Report], error) {
	order := orderByID("REPORTS", false, func(r *ent.Report) int64 { return r.ID })
	return listPage(caller, s.DB.Read.Report.Query(), order, request,
		func(q *ent.ReportQuery, window func(*entsql.Selector)) ([]*ent.Report, error) {
			reports, err := q.WithLink(func(links *ent.LinkQuery) { links.WithOwner() }).Modify(window).All(ctx)
			// A link can be purged between the queries.
			return slices.DeleteFunc(reports, func(r *ent.Report) bool { return r.Edges.Link == nil }), err
		})
}

// DismissReport closes a report and leaves its link alone.
func (s *Service) DismissReport(ctx context.Context, caller account.Caller, id int64) error {
	return s.audited(ctx, caller, action{name: "Dismissed a report"}, func(tx *database.Tx, a *action) error {
		l, err := tx.Report.Query().Where(entreport.ID(id)).QueryLink().Only(ctx)
		if err != nil {
			return err
		}
		a.subject = s.Links.ShortURL(l)
		return tx.Report.DeleteOneID(id).Exec(ctx)
	})
}
