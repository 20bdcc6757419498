package search

import (
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent/predicate"
)

// Result describes the links that have all the words. A link that another node has just purged may be among
// them, but only as a trashed one.
type Result struct {
	// IDs lists the links, unless there are more than the search's maxIDs. Then it has maxIDs+1 of them.
	IDs []int64
	// Count is how many of the links are outside the trash, and ArchivedCount how many of those are archived.
	Count, ArchivedCount int

	words               []string
	maxIDs              int
	lowestID, highestID int64
}

// addIfMatching adds the document's link if its text has all the words.
func (r *Result) addIfMatching(d Document) {
	for _, word := range r.words {
		if !strings.Contains(d.Text, word) {
			return
		}
	}
	r.add(d)
}

func (r *Result) add(d Document) {
	if r.IDs == nil {
		r.lowestID = d.LinkID
	}
	if len(r.IDs) <= r.maxIDs {
		r.IDs = append(r.IDs, d.LinkID)
	}
	r.lowestID = min(r.lowestID, d.LinkID)
	r.highestID = max(r.highestID, d.LinkID)
	if d.Trashed {
		return
	}
	r.Count++
	if d.Archived {
		r.ArchivedCount++
	}
}

// Condition selects the links when there are too many to list. It includes their range of ids, so that the
// database need not look up the text of any link outside it.
func (r *Result) Condition() predicate.Link {
	return func(links *entsql.Selector) {
		links.Where(entsql.P(func(b *entsql.Builder) {
			if b.Dialect() != dialect.Postgres {
				b.WriteString("+") // Keeps SQLite on the index of the list's order.
			}
			b.Ident(links.C("id")).WriteString(" BETWEEN ").Arg(r.lowestID).WriteString(" AND ").Arg(r.highestID)
		}))
		HasWords(r.words...)(links)
	}
}
