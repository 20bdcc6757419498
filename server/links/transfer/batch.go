package transfer

import (
	"cmp"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// rowBatch is the rows that one transaction stores.
type rowBatch struct {
	rows []Row
	// links has each row's links: one, unless its codes are on several of our domains.
	links [][]*link.ImportRow
	// work estimates how long the transaction takes, and also bounds the batch's memory.
	work time.Duration
	tags map[string]bool
	// waiting has the rows that were read with these, but are stored later.
	waiting waitingRows
}

// A batch is full at maxBatchWork, since other accounts' writes wait for it. The rest are estimates of what its parts
// take to store on a small machine. An ordinary file gets batches of about 500 rows.
const (
	maxBatchWork = 100 * time.Millisecond

	workPerLink    = 70 * time.Microsecond
	workPerCode    = 50 * time.Microsecond
	workPerTagging = 30 * time.Microsecond
	// workPerNeighbour is for each other family that is read to check a code, such as the twins of an emoji.
	workPerNeighbour = 20 * time.Microsecond
	// workPerTag is for each different tag, which takes a statement of its own.
	workPerTag = 300 * time.Microsecond
	// workPerByte is for text that is all different, which costs the search index most.
	workPerByte = 400 * time.Nanosecond
)

// maxRowBytes bounds the text of all the links of one row, which cannot be spread over several batches.
const maxRowBytes = 512 << 10

// addWork counts a row that becomes a number of links, each with a copy of its text and tags.
func (b *rowBatch) addWork(r linkfile.Record, links, textBytes int) {
	tags := r.Tags[:min(len(r.Tags), link.MaxTags)]
	perLink := workPerLink + time.Duration(len(tags))*workPerTagging + time.Duration(textBytes)*workPerByte
	b.work += time.Duration(links)*perLink + time.Duration(max(links, len(r.Codes)))*workPerCode
	for _, code := range r.Codes {
		if shortcode.CouldBeCode(code.Text) {
			b.work += time.Duration(len(shortcode.Neighbours("", code.Text))) * workPerNeighbour
		}
	}
	if b.tags == nil {
		b.tags = map[string]bool{}
	}
	for _, tag := range tags {
		if !b.tags[tag] {
			b.tags[tag] = true
			b.work += workPerTag
		}
	}
}

func (b *rowBatch) add(row linkfile.Row, im *Import) (full bool) {
	result := Row{Line: row.Line, URL: row.Record.URL, Warnings: row.Warnings, Cells: row.Cells}
	if len(row.Record.Codes) > 0 {
		result.Code = row.Record.Codes[0].Text
	}
	var links []*link.ImportRow
	problem := row.Problem
	textBytes := 0
	for _, cell := range row.Cells {
		textBytes += len(cell)
	}
	records := splitByDomain(row.Record, im.domains)
	if len(records) > 1 && len(records)*textBytes > maxRowBytes {
		problem = cmp.Or(problem, "The row is too large for a link on each of its domains. Give each domain a row.")
		records = records[:1]
	}
	for _, record := range records {
		l, warnings, err := linkFromRecord(record, im.adminCodes)
		if err != nil {
			problem = cmp.Or(problem, im.explain(row, err))
		}
		if links != nil {
			warnings = []string{"Its codes are on different domains, and each domain gets a link of its own."}
		}
		links = append(links, &link.ImportRow{Link: l, Exported: row.Exported, PasswordLeftOut: lacksPassword(record)})
		result.Warnings = append(result.Warnings, warnings...)
	}
	if problem != "" {
		links = []*link.ImportRow{{Outcome: link.Invalid, Reason: problem}}
	} else {
		for _, l := range links {
			if err := im.importer.Validate(l); err != nil {
				l.Reason = im.explain(row, err)
			}
		}
	}
	if slices.ContainsFunc(links, (*link.ImportRow).IsFurtherCode) {
		b.waiting.add(waitingRows{rows: []Row{result}, links: [][]*link.ImportRow{links}, bytes: textBytes})
	} else {
		b.rows = append(b.rows, result)
		b.links = append(b.links, links)
	}
	b.addWork(row.Record, len(records), textBytes)
	return b.work >= maxBatchWork
}

// splitByDomain returns a record for each of our domains that the codes go on. A domain that is not ours counts as
// our default one. The first record keeps the totals and the external id.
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
			other.Domain, other.ExternalID = name, ""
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
func (b *rowBatch) results(domains *domain.Set) []Row {
	for i, links := range b.links {
		worst := slices.MaxFunc(links, func(a, b *link.ImportRow) int {
			return severity[a.Outcome] - severity[b.Outcome]
		})
		row := &b.rows[i]
		row.Outcome, row.Reason = worst.Outcome, worst.Reason
		row.StorageFull = worst.StorageFull
		if !row.Rejected() {
			row.Cells = nil
			row.Code = cmp.Or(worst.Link.PrimaryCode, row.Code)
			row.URL, row.Title = worst.Link.URL, worst.Link.Title
		}
		if worst.IsFurtherCode() {
			row.Title = ""
		}
		for _, l := range links {
			row.Warnings = append(row.Warnings, l.Warnings...)
		}
		if row.Code != "" && worst.Link != nil {
			row.ShortURL = domains.URL(worst.Link.Domain) + "/" + cmp.Or(worst.Link.PrimaryCode, row.Code)
		}
		if row.Outcome != link.New {
			row.Warnings = nil
		}
		if worst.NotesLeftOut {
			row.Warnings = []string{"You have this link, but not with these notes. An import does not edit links."}
		}
	}
	return b.rows
}
