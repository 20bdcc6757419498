package transfer

import (
	"cmp"
	"slices"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
)

// batch is rows on their way into one transaction.
type batch struct {
	rows []Row
	// arrivals has each row's links: one, unless its codes are on several of our domains.
	arrivals [][]*link.ImportRow
	// weight counts kilobytes and codes, so that long rows make short batches.
	weight int
}

func (b *batch) add(row linkfile.Row, im *Import) (full bool) {
	result := Row{Line: row.Line, URL: row.Record.URL, Warnings: row.Warnings, Cells: row.Cells}
	if len(row.Record.Codes) > 0 {
		result.Code = row.Record.Codes[0].Text
	}
	var arrivals []*link.ImportRow
	problem := row.Problem
	for _, record := range byDomain(row.Record, im.domains) {
		l, warnings, err := linkOf(record, im.privileged)
		if err != nil {
			problem = cmp.Or(problem, err.Error())
		}
		if arrivals != nil {
			warnings = []string{"Its codes are on different domains, and each domain gets a link of its own."}
		}
		arrivals, result.Warnings = append(arrivals, &link.ImportRow{Link: l}), append(result.Warnings, warnings...)
	}
	if problem != "" {
		arrivals = []*link.ImportRow{{Outcome: link.Invalid, Reason: problem}}
	} else {
		for _, a := range arrivals {
			im.importer.Check(a)
		}
	}
	b.rows, b.arrivals = append(b.rows, result), append(b.arrivals, arrivals)
	b.weight += len(row.Record.Codes)
	for _, cell := range row.Cells {
		b.weight += len(cell) >> 10
	}
	return len(b.rows) == link.MaxBatch || b.weight > 4*link.MaxBatch
}

// byDomain returns a record for each of our domains that the codes go on, with its name
// as the domain. Somebody else's means our default one. The first record keeps the totals.
func byDomain(r linkfile.Record, domains *domain.Set) []linkfile.Record {
	first := r
	first.Domain, first.Codes = domains.ForHost(r.Domain).Name, nil
	records := []linkfile.Record{first}
	for _, code := range r.Codes {
		name := domains.ForHost(cmp.Or(code.Domain, r.Domain)).Name
		i := slices.IndexFunc(records, func(record linkfile.Record) bool { return record.Domain == name })
		if i < 0 {
			other := first
			other.Domain, other.Clicks, other.BotClicks, other.LastClickedAt = name, 0, 0, nil
			i, records = len(records), append(records, other)
		}
		records[i].Codes = append(records[i].Codes, code)
		if i > 0 {
			records[i].Clicks, records[0].Clicks = records[i].Clicks+code.Clicks, max(0, records[0].Clicks-code.Clicks)
		}
	}
	return records
}

var gravity = map[link.Outcome]int{link.Existing: 0, link.New: 1, link.Conflict: 2, link.Invalid: 3}

func (b *batch) results() []Row {
	for i, arrivals := range b.arrivals {
		row, a := &b.rows[i], slices.MaxFunc(arrivals, func(a, b *link.ImportRow) int { return gravity[a.Outcome] - gravity[b.Outcome] })
		row.Outcome, row.Reason = a.Outcome, a.Reason
		if !row.Rejected() {
			row.Cells, row.Code, row.URL, row.Title = nil, cmp.Or(a.Link.PrimaryCode, row.Code), a.Link.URL, a.Link.Title
		}
		if row.Outcome != link.New {
			row.Warnings = nil
		}
	}
	return b.rows
}
