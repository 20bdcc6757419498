package transfer

import (
	"cmp"
	"slices"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
)

// rowBatch is the rows that one transaction stores.
type rowBatch struct {
	rows []Row
	// links has each row's links: one, unless its codes are on several of our domains.
	links [][]*link.ImportRow
	// weight counts kilobytes and codes, so that long rows make short batches.
	weight int
}

func (b *rowBatch) add(row linkfile.Row, im *Import) (full bool) {
	result := Row{Line: row.Line, URL: row.Record.URL, Warnings: row.Warnings, Cells: row.Cells}
	if len(row.Record.Codes) > 0 {
		result.Code = row.Record.Codes[0].Text
	}
	var links []*link.ImportRow
	problem := row.Problem
	for _, record := range splitByDomain(row.Record, im.domains) {
		l, warnings, err := linkFromRecord(record, im.privileged)
		if err != nil {
			problem = cmp.Or(problem, err.Error())
		}
		if links != nil {
			warnings = []string{"Its codes are on different domains, and each domain gets a link of its own."}
		}
		links = append(links, &link.ImportRow{Link: l})
		result.Warnings = append(result.Warnings, warnings...)
	}
	if problem != "" {
		links = []*link.ImportRow{{Outcome: link.Invalid, Reason: problem}}
	} else {
		for _, l := range links {
			im.importer.Validate(l)
		}
	}
	b.rows = append(b.rows, result)
	b.links = append(b.links, links)
	b.weight += len(row.Record.Codes)
	for _, cell := range row.Cells {
		b.weight += len(cell) >> 10
	}
	return len(b.rows) == link.MaxBatch || b.weight > 4*link.MaxBatch
}

// splitByDomain returns a record for each of our domains that the codes go on. A domain that is not ours counts as
// our default one. The first record keeps the totals.
func splitByDomain(r linkfile.Record, domains *domain.Set) []linkfile.Record {
	first := r
	first.Domain = domains.ForHost(r.Domain).Name
	first.Codes = nil
	records := []linkfile.Record{first}
	for _, code := range r.Codes {
		name := domains.ForHost(cmp.Or(code.Domain, r.Domain)).Name
		i := slices.IndexFunc(records, func(record linkfile.Record) bool { return record.Domain == name })
		if i < 0 {
			other := first
			other.Domain = name
			other.Clicks, other.BotClicks, other.LastClickedAt = 0, 0, nil
			i = len(records)
			records = append(records, other)
		}
		records[i].Codes = append(records[i].Codes, code)
		if i > 0 {
			records[i].Clicks += code.Clicks
			records[0].Clicks = max(0, records[0].Clicks-code.Clicks)
		}
	}
	return records
}

var severity = map[link.Outcome]int{link.Existing: 0, link.New: 1, link.Conflict: 2, link.Invalid: 3}

// results gives each row the worst outcome of its links.
func (b *rowBatch) results() []Row {
	for i, links := range b.links {
		worst := slices.MaxFunc(links, func(a, b *link.ImportRow) int {
			return severity[a.Outcome] - severity[b.Outcome]
		})
		row := &b.rows[i]
		row.Outcome, row.Reason = worst.Outcome, worst.Reason
		if !row.Rejected() {
			row.Cells = nil
			row.Code = cmp.Or(worst.Link.PrimaryCode, row.Code)
			row.URL, row.Title = worst.Link.URL, worst.Link.Title
		}
		if row.Outcome != link.New {
			row.Warnings = nil
		}
	}
	return b.rows
}
