package link

import (
	"cmp"
	"context"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// importRoom decides which new rows of an import fit. It estimates their sizes before they have codes, in the same way
// for a dry run and a real one, so that a dry run says what will happen.
type importRoom struct {
	unit *unitOfWork
	// taken is the size of the rows that were let in and are not stored yet.
	taken int64
}

// admit takes room for a classified row that is new, or marks it as invalid.
func (r *importRoom) admit(ctx context.Context, row *ImportRow) error {
	row.StorageFull = false // The transaction may be running again.
	if row.Outcome != New {
		return nil
	}
	usage, err := r.unit.usage(ctx)
	if err != nil || usage.Limit == 0 {
		return err
	}
	row.StorageFull = usage.Used+r.taken >= usage.Limit
	switch {
	case !row.StorageFull:
		r.taken += r.estimate(row)
	case usage.Used >= usage.Limit:
		row.Outcome, row.Reason = Invalid, storageFull(usage).Error()
	default:
		row.Outcome = Invalid
		row.Reason = "The rows before this one fill " + usage.Subject() + ". Without them, " + usage.Describe() + ". " +
			storageAdvice
	}
	return nil
}

func (r *importRoom) estimate(row *ImportRow) int64 {
	if row.target != nil {
		return estimateFurtherCodes(row.Link.Edges.Codes)
	}
	l := new(*row.Link)
	if len(l.Edges.Codes) == 0 {
		text := strings.Repeat("x", r.unit.codeLength)
		l.Edges.Codes = []*ent.Code{{Text: text, Family: shortcode.Family(l.Domain, text)}}
	}
	l.PrimaryCode = cmp.Or(l.PrimaryCode, l.Edges.Codes[0].Text)
	return r.unit.creationOfRow(row, l).growth
}

func estimateFurtherCodes(codes []*ent.Code) int64 {
	const eventTexts = 50 // Who did it, and the JSON around the codes.
	growth := int64(eventAllowance + eventTexts)
	for _, code := range codes {
		growth += tombstoneBytes(code) + 2*int64(len(code.Text)) // The event and the search text have it too.
	}
	return growth
}
