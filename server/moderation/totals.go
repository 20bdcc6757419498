package moderation

import (
	"context"
	"errors"
	"strings"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Totals are figures for the whole server.
type Totals struct{ Users, Links, BlockedLinks, Clicks, Reports int64 }

// Totals returns the figures. It scans the whole table of links.
func (s *Service) Totals(ctx context.Context, caller account.Caller) (*Totals, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	users, err := s.DB.Read.User.Query().Where(account.Live()).Count(ctx)
	if err != nil {
		return nil, err
	}
	t := &Totals{Users: int64(users)}
	columns := database.Columns{
		"(SELECT count(*) FROM reports)":            &t.Reports,
		"count(*)":                                  &t.Links,
		"count(*) FILTER (WHERE blocked OR listed)": &t.BlockedLinks,
		"coalesce(sum(clicks), 0)":                  &t.Clicks,
	}
	rows, err := s.DB.Query(ctx, "SELECT "+strings.Join(columns.Names(), ", ")+
		" FROM links WHERE owner_id NOT IN (SELECT id FROM users WHERE deleted)")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		err = rows.Scan(columns.Destinations()...)
	}
	return t, errors.Join(err, rows.Err())
}
