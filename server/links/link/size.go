package link

import (
	"context"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Work on many links is cut into parts, each of which is one transaction or one page in memory. A cost is a number of
// bytes, and a row costs as many bytes as take equally long to write.
const (
	maxPartCost = 2 << 20
	linkCost    = 1024
	// rowCost is for a code, or for a tag on a link.
	rowCost = 512
)

// size is what decides how much work and memory a link takes.
type size struct {
	ID int64 `json:"id"`
	// Bytes counts the fields that can be long, and Rows the codes and tags.
	Bytes int64 `json:"bytes"`
	Rows  int64 `json:"row_count"`
}

func (s size) cost() int64 { return linkCost + s.Bytes + rowCost*s.Rows }

// memory is about how many bytes the loaded link takes.
func (s size) memory() int64 { return 512 + s.Bytes + 128*s.Rows }

// estimateSize works out a link's size without a query. It counts one code.
func estimateSize(l *ent.Link) size {
	bytes := settingsBytes(l)
	for _, code := range l.Edges.Codes {
		bytes += len(encodeUTM(code.Utm))
	}
	return size{Bytes: int64(bytes), Rows: int64(1 + len(l.TagNames) + aliasRows(l) + cardImageRows(l))}
}

// aliasRows is how many rows take as long to write as it takes to check a new link's alias beyond its own family.
func aliasRows(l *ent.Link) int {
	const segmentRows = 8 // Two queries.
	rows := len(shortcode.Neighbours(l.Domain, l.PrimaryCode))
	if strings.Contains(l.PrimaryCode, "/") {
		rows += segmentRows
	}
	return rows
}

// byteCount returns the expression for size.Bytes. Both engines know a text's length without reading it.
func byteCount(postgres bool) string {
	rules := "rules"
	if postgres {
		rules = "rules::text"
	}
	return "octet_length(url) + octet_length(title) + octet_length(notes) + " +
		"coalesce(octet_length(external_id), 0) + coalesce(octet_length(CAST(social_card AS text)), 0) + " +
		"coalesce(octet_length(CAST(variants AS text)), 0) + " +
		"coalesce(octet_length(fallback_url), 0) + coalesce(octet_length(" + rules + "), 0)"
}

// readSizes returns the sizes of those links that exist and match, by id.
func (s *Service) readSizes(
	ctx context.Context, client *ent.Client, ids []int64, which ...predicate.Link,
) (map[int64]size, error) {
	const rowCount = `(SELECT count(*) FROM codes WHERE link_id = links.id) +
		(SELECT count(*) FROM taggings WHERE link_id = links.id)`
	const utmBytes = ` + (SELECT coalesce(sum(octet_length(CAST(utm AS text))), 0) FROM codes WHERE link_id = links.id)`
	var sizes []size
	err := client.Link.Query().Where(database.In(entlink.FieldID, ids)).Where(which...).
		Modify(func(links *entsql.Selector) {
			links.Select(links.C(entlink.FieldID)).
				AppendSelectExprAs(entsql.Raw(byteCount(s.db.Postgres())+utmBytes), "bytes").
				AppendSelectExprAs(entsql.Raw(rowCount), "row_count")
		}).Scan(ctx, &sizes)
	byID := make(map[int64]size, len(sizes))
	for _, one := range sizes {
		byID[one.ID] = one
	}
	return byID, err
}

// splitByCost cuts items into parts of at most maxPartCost, in order. An item that costs more is a part by itself.
func splitByCost[T any](items []T, cost func(T) int64) (parts [][]T) {
	var (
		start int
		total int64
	)
	for i, item := range items {
		itemCost := cost(item)
		if total+itemCost > maxPartCost && i > start {
			parts = append(parts, items[start:i])
			start = i
			total = 0
		}
		total += itemCost
	}
	if start < len(items) {
		parts = append(parts, items[start:])
	}
	return parts
}

// firstPart returns as many of the leading ids as fit in one part, if each link costs extra more than its size. It
// measures a few links at first, and more each time, so that it does not measure many large ones in vain.
func (s *Service) firstPart(ctx context.Context, client *ent.Client, ids []int64, extra int64) ([]int64, error) {
	ids = ids[:min(len(ids), MaxBatch)]
	if len(ids) <= 1 {
		return ids, nil
	}
	var total int64
	for start := 0; start < len(ids); {
		next := ids[start:min(len(ids), 64+4*start)]
		sizes, err := s.readSizes(ctx, client, next)
		if err != nil {
			return nil, err
		}
		for i, id := range next {
			total += sizes[id].cost() + extra
			if total > maxPartCost {
				return ids[:max(1, start+i)], nil
			}
		}
		start += len(next)
	}
	return ids, nil
}

// distinct returns the values without repeats, in the order of their first appearance.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}
