// Package sharing gives the figures of a link or a tag a secret address that anybody can open. A report shows no
// destination, and its readers use none of the workspace's own share of the node.
//
// A report ends when its row is deleted: here, by a foreign key, or by the transaction that takes its sharer's right
// away or moves or blocks its link.
package sharing

import (
	"cmp"
	"context"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// Path is what a report's secret follows, on both listeners.
const Path = "/-/reports/"

// Options are a Service's dependencies.
type Options struct {
	Links     *link.Service
	Domains   *domain.Set
	Analytics *analytics.Service
	Memory    *fair.MemoryBudget
	Limits    ratelimit.SharedReports
	PublicURL string
	Now       func() time.Time
}

// Service shares reports, and shows them.
type Service struct {
	db      *database.DB
	options Options
	cache   memo.Cache[figuresKey, *Figures]
	turns   *fair.Semaphore
}

// NewService returns a service with an empty cache.
func NewService(db *database.DB, options Options) *Service {
	return &Service{db: db, options: options, cache: newCache(), turns: fair.NewSemaphore(turnLimits)}
}

// Meters returns the budgets to report on.
func (s *Service) Meters() []fair.Meter { return []fair.Meter{s.turns} }

// Report is a shared report. Either LinkID and ShortURL are set, or Tag.
type Report struct {
	ID            int64
	URL           string
	LinkID        *int64
	ShortURL, Tag *string
	// Paused is true while its link is in the trash.
	Paused      bool
	TimeZone    string
	CreatorID   int64
	CreatorName string
	CreatedAt   time.Time

	ownerID int64
	tagID   *int64
	// teamName is nil in a personal workspace.
	teamName *string
}

// subject names the link or the tag in the audit log.
func (r *Report) subject() string {
	if r.Tag != nil {
		return "the tag " + *r.Tag
	}
	return *r.ShortURL
}

// selectReports leaves out reports whose sharer has lost the right to share them. That loss deletes the row, but not
// on a node of an earlier release.
const selectReports = `SELECT r.id, r.secret, r.owner_id, r.link_id, r.tag_id, r.time_zone, r.created_at,
		r.creator_id, u.username, nullif(w.name, ''), t.name, coalesce(l.domain, ''), coalesce(l.primary_code, ''),
		l.trashed_at IS NOT NULL
	FROM shared_reports r JOIN users u ON u.id = r.creator_id
	LEFT JOIN members m ON m.id = r.member_id LEFT JOIN workspaces w ON w.id = r.owner_id
	LEFT JOIN tags t ON t.id = r.tag_id LEFT JOIN links l ON l.id = r.link_id
	WHERE NOT u.disabled AND (r.creator_id = r.owner_id OR m.role != 'VIEWER')
	AND (r.link_id IS NULL OR l.owner_id = r.owner_id) AND `

// read returns the reports that meet a condition, newest first.
func (s *Service) read(ctx context.Context, condition string, args ...any) (reports []*Report, _ error) {
	rows, err := s.db.Query(ctx, selectReports+condition+` ORDER BY r.id DESC`, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var (
			r      Report
			l      ent.Link
			secret string
		)
		err := rows.Scan(&r.ID, &secret, &r.ownerID, &r.LinkID, &r.tagID, &r.TimeZone, &r.CreatedAt, &r.CreatorID,
			&r.CreatorName, &r.teamName, &r.Tag, &l.Domain, &l.PrimaryCode, &r.Paused)
		if err != nil {
			return nil, err
		}
		r.URL = s.options.PublicURL + Path + secret
		if r.LinkID != nil {
			r.ShortURL = new(s.options.Links.ShortURL(&l))
		}
		reports = append(reports, &r)
	}
	return reports, rows.Err()
}

var errNoReport = fault.At("id", fault.NotFound, "There is no such report. It may have been revoked already.")

// readOne returns the report that meets a condition, or a NotFound fault.
func (s *Service) readOne(ctx context.Context, condition string, args ...any) (*Report, error) {
	reports, err := s.read(ctx, condition, args...)
	if len(reports) == 0 || err != nil {
		return nil, cmp.Or(err, error(errNoReport))
	}
	return reports[0], nil
}
