package link

import (
	"context"
	"maps"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// longVariantAllowance is what a row of long_variants takes with its key and index entries, apart from its destination.
const longVariantAllowance = 160

// EndSplit makes one of a link's variants its destination, and removes them all, in one change. expectedRevision is as
// in Update.
func (s *Service) EndSplit(
	ctx context.Context, caller account.Caller, id int64, winner string, expectedRevision *int64,
) Result {
	return One(s.editLinks(ctx, caller, []int64{id}, Updated, func(_ *unitOfWork, l *ent.Link) error {
		if err := checkRevision(l, expectedRevision); err != nil {
			return err
		}
		if len(l.Variants) == 0 {
			return fault.At("id", fault.Invalid, "The link is not split.")
		}
		if split.Index(l.Variants, winner) < 0 {
			return fault.At("winner", fault.Invalid, "The winner must be the destination of one of the variants.")
		}
		l.URL, l.Variants = winner, nil
		return nil
	}))
}

// UsualDestinations returns where visitors go if no rule matches: the variants that have a weight, or else the URL.
func UsualDestinations(l *ent.Link) []string {
	if len(l.Variants) > 0 {
		return split.ActiveURLs(l.Variants)
	}
	return []string{l.URL}
}

// changesSplit reports whether an edit changes which variants get visitors, and not only their shares.
func changesSplit(before, l *ent.Link) bool {
	return !slices.Equal(split.ActiveURLs(before.Variants), split.ActiveURLs(l.Variants))
}

// addedLongVariants returns the destinations that a change adds, and that analytics know only by a hash.
func (p *pendingLink) addedLongVariants() (urls []string) {
	var had []*schema.Variant
	if p.before != nil {
		had = p.before.Variants
	}
	for _, v := range p.link.Variants {
		if split.Index(had, v.URL) < 0 && split.IsHashed(split.Key(v.URL)) {
			urls = append(urls, v.URL)
		}
	}
	return urls
}

// longVariantBytes returns the size of what storeLongVariants adds for a change.
func (p *pendingLink) longVariantBytes() (bytes int64) {
	for _, url := range p.addedLongVariants() {
		bytes += int64(longVariantAllowance + len(url))
	}
	return bytes
}

// storeLongVariants keeps those destinations for as long as their link, because its clicks outlast its history.
func (u *unitOfWork) storeLongVariants(ctx context.Context) error {
	var rows []database.Row
	for _, p := range u.pending {
		for _, url := range p.addedLongVariants() {
			rows = append(rows, database.Row{
				"link_id": p.link.ID, "revision": p.link.Revision, "key": split.Key(url), "url": url,
			})
		}
	}
	return u.tx.Insert(ctx, "long_variants", rows)
}

// addLongVariantBytes adds the size of each link's rows in long_variants to its entry in sizes.
func (s *Service) addLongVariantBytes(ctx context.Context, sizes map[int64]int64) error {
	ofLinks, argument := database.OneOf(s.db.Postgres(), "link_id", "$1", slices.Collect(maps.Keys(sizes)))
	rows, err := s.db.Query(ctx, `SELECT link_id, count(*), sum(octet_length(url)) FROM long_variants
		WHERE `+ofLinks+` GROUP BY link_id`, argument)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id, count, bytes int64
		if err := rows.Scan(&id, &count, &bytes); err != nil {
			return err
		}
		sizes[id] += count*longVariantAllowance + bytes
	}
	return rows.Err()
}
