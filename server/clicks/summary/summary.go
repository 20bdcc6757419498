// Package summary reads the figures of a period beside those of the period before, and puts them into words. Shared
// reports and digests are made of it. It checks nobody's rights.
package summary

import (
	"context"
	"strconv"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Subject is whose clicks are read: a workspace's, or only those of one of its links or tags.
type Subject struct {
	OwnerID int64
	LinkID  *int64
	Tag     *string
}

// Summary is a subject's clicks in a period.
type Summary struct {
	Clicks Total
	// Visitors is nil where they cannot be told.
	Visitors *Total
	// Current is the period's report, and Before that of the period before.
	Current, Before *analytics.Report

	db      *database.DB
	ownerID int64
}

// Read returns a subject's figures for a period, and for the period before it.
func Read(ctx context.Context, reports *analytics.Service, subject Subject, period Period) (*Summary, error) {
	reader := account.Caller{
		User: &ent.User{ID: subject.OwnerID}, Credential: &ent.Credential{Scopes: []string{string(account.Read)}},
	}
	read := func(span Span) (*analytics.Report, error) {
		return reports.Report(ctx, reader, analytics.Query{
			LinkID: subject.LinkID, Tag: subject.Tag, From: span.From, To: span.To,
			Interval: period.Interval, TimeZone: span.From.Location().String(),
		})
	}
	current, err := read(period.Span)
	if err != nil {
		return nil, err
	}
	before, err := read(period.Before)
	if err != nil {
		return nil, err
	}
	visitors, err := visitorsOf(ctx, current, before)
	if err != nil {
		return nil, err
	}
	sum := &Summary{
		Clicks: Total{Now: current.Clicks, Before: new(before.Clicks)}, Visitors: visitors,
		Current: current, Before: before, db: reports.DB, ownerID: subject.OwnerID,
	}
	if before.Lacks(period.Before.From) {
		sum.dropComparison()
	}
	return sum, nil
}

// dropComparison removes the earlier period's totals. Some of its clicks have expired, so any change would look like
// growth.
func (s *Summary) dropComparison() {
	s.Clicks.Before = nil
	if s.Visitors != nil {
		s.Visitors.Before = nil
	}
}

func visitorsOf(ctx context.Context, current, before *analytics.Report) (*Total, error) {
	now, err := current.Visitors(ctx)
	if err != nil || now == nil {
		return nil, err
	}
	earlier, err := before.Visitors(ctx)
	return &Total{Now: *now, Before: earlier}, err
}

// LinkClicks is a link with its clicks in the period.
type LinkClicks struct {
	Link   *ent.Link
	Clicks int64
}

// TopLinks returns the most clicked links, in order.
func (s *Summary) TopLinks(ctx context.Context, first int) (top []LinkClicks, _ error) {
	shares, err := s.Current.Breakdown(ctx, "LINK", first)
	if err != nil {
		return nil, err
	}
	for _, share := range shares {
		if share.Value == nil {
			continue
		}
		id, _ := strconv.ParseInt(*share.Value, 10, 64) // The values of this dimension are ids.
		l, err := s.db.Read.Link.Query().Where(entlink.ID(id), entlink.OwnerID(s.ownerID)).Only(ctx)
		if ent.MaskNotFound(err) != nil {
			return nil, err
		}
		if l != nil { // Otherwise it has just been moved or purged.
			top = append(top, LinkClicks{Link: l, Clicks: share.Clicks})
		}
	}
	return top, nil
}
