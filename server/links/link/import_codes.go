package link

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// IsFurtherCode reports whether the row passed Validate, and is for AddCodes because it leads to a short link.
func (row *ImportRow) IsFurtherCode() bool { return row.valid && row.target != nil }

// AddCodes is Add for further codes, which must be in the order of OrderChains. The links that they lead to must have
// been added. It takes several transactions if those links are large.
func (im *Importer) AddCodes(ctx context.Context, rows []*ImportRow) error {
	for len(rows) > 0 {
		var done int
		err := im.inBatch(ctx, func(ctx context.Context, b *importBatch) (err error) {
			done, err = newCodeBatch(b, im).add(ctx, rows)
			return err
		})
		if err != nil {
			return err
		}
		rows = rows[done:]
	}
	return nil
}

// codeBatch is an importBatch that adds further codes.
type codeBatch struct {
	*importBatch
	importer *Importer
	// storedLinkIDs has anybody's links, by the targetKey of the codes that were read.
	storedLinkIDs map[int64]int64
	// loaded has the stored links that rows lead to, by id. cost is what writing them again takes.
	loaded map[int64]*ent.Link
	cost   int64
}

func newCodeBatch(b *importBatch, im *Importer) *codeBatch {
	return &codeBatch{importBatch: b, importer: im, storedLinkIDs: map[int64]int64{}, loaded: map[int64]*ent.Link{}}
}

// add handles as many of the leading rows as fit in one transaction, and returns their number.
func (b *codeBatch) add(ctx context.Context, rows []*ImportRow) (done int, _ error) {
	if err := b.readConflicting(ctx, rows); err != nil {
		return 0, err
	}
	for _, family := range b.families {
		for _, code := range family {
			b.storedLinkIDs[targetKey(code)] = code.LinkID
		}
	}
	added := map[int64][]*ImportRow{}
	for ; done < len(rows) && b.cost < maxPartCost; done++ {
		row := rows[done]
		to, err := b.decide(ctx, row)
		if err != nil {
			return 0, err
		}
		if row.Outcome == New {
			added[to.id] = append(added[to.id], row)
		}
	}
	if b.importer.isDryRun() {
		return done, nil
	}
	b.tally.exempt = true // Each row was given its room.
	for _, id := range slices.Sorted(maps.Keys(added)) {
		if err := b.queueCodes(ctx, b.loaded[id], added[id]); err != nil {
			return 0, err
		}
	}
	return done, nil
}

// decide sets a row's outcome, and returns its target.
func (b *codeBatch) decide(ctx context.Context, row *ImportRow) (target, error) {
	row.Warnings, row.StorageFull = nil, false // The transaction may be running again.
	to, missing, err := b.findTarget(ctx, row)
	if err != nil {
		return to, err
	}
	refuse := func(cause string) {
		row.Outcome, row.Reason = Invalid, fmt.Sprintf("The destination “%.200s” %s.", row.Link.URL, cause)
	}
	if missing != "" {
		refuse(missing)
		return to, nil
	}
	codes := row.Link.Edges.Codes
	countKey := hashText(fmt.Sprint("further codes ", to.id))
	further, _ := b.lookUp(countKey)
	further += int64(len(codes))
	row.Outcome, row.Reason = b.classifyCodes(codes, to.urlHash)
	switch {
	case row.Outcome != New:
	case to.blocked:
		refuse("is a blocked link, which gets no further code")
	case to.trashed:
		refuse("is a link in your trash. Restore it, and import this row again")
	case int64(to.codes)+further > maxCodes:
		refuse(fmt.Sprintf("is a link that has no room for a further code: it can have at most %d", maxCodes))
	}
	if err := b.refuseIfReserved(ctx, row); err != nil {
		return to, err
	}
	if err := b.room.admit(ctx, row); err != nil || row.Outcome != New {
		return to, err
	}
	row.Warnings = append(lossWarnings(row, to), b.addressWarnings(codes, to.id, b.importer.newestCodeID)...)
	b.seen[countKey] = further
	b.seen.addCodes(codes, to.urlHash, "")
	b.targets.add(codes, to)
	return to, nil
}

// findTarget returns the owner's link that a row leads to, or else why there is none, as the end of a sentence.
func (b *codeBatch) findTarget(ctx context.Context, row *ImportRow) (_ target, missing string, _ error) {
	for _, key := range keysReaching(row.target) {
		for _, known := range []targets{b.targets, b.importer.dryRunTargets} {
			if to, found := known[key]; found {
				return to, "", nil
			}
		}
		id := b.storedLinkIDs[key]
		if id == 0 {
			continue
		}
		if b.ownLinks[id] == nil {
			return target{}, "is somebody else's short link. Give the row that link's own destination", nil
		}
		to, err := b.loadTarget(ctx, id)
		return to, "", err
	}
	if row.loops {
		return target{}, "leads into a loop of short links in this file", nil
	}
	return target{}, "is an address of this server that has no link. Import that link, then this row", nil
}

func (b *codeBatch) loadTarget(ctx context.Context, id int64) (target, error) {
	if b.loaded[id] == nil {
		l, err := b.tx.Link.Query().Where(entlink.ID(id)).WithCodes(oldestFirst).Only(ctx)
		if err != nil {
			return target{}, err
		}
		b.loaded[id] = l
		b.cost += estimateSize(l).cost() + rowCost*int64(len(l.Edges.Codes))
	}
	return targetOf(b.loaded[id], id), nil
}

// queueCodes gives a link the rows' codes, and adds their clicks to its totals.
func (b *codeBatch) queueCodes(ctx context.Context, before *ent.Link, rows []*ImportRow) error {
	if err := b.replaceTombstones(ctx, rows); err != nil {
		return err
	}
	var (
		codes        []*ent.Code
		clicks, bots int64
	)
	lastClick := before.LastClickedAt
	for _, row := range rows {
		codes = append(codes, row.Link.Edges.Codes...)
		clicks += row.Link.Clicks
		bots += row.Link.BotClicks
		if row.Link.LastClickedAt.After(lastClick) {
			lastClick = row.Link.LastClickedAt
		}
	}
	_, err := b.editLink(ctx, before, CodesAdded, func(_ *unitOfWork, l *ent.Link) error {
		l.Edges.Codes = slices.Concat(l.Edges.Codes, codes)
		return nil
	})
	if err != nil {
		return err
	}
	b.tx.Publish(database.Totals, strconv.FormatInt(before.ID, 10))
	// Batches of clicks write the totals without the owner's lock, so no value that was read is written back.
	if clicks+bots > 0 {
		err = b.tx.Link.Update().Where(entlink.ID(before.ID)).AddClicks(clicks).AddBotClicks(bots).Exec(ctx)
	}
	if err == nil && lastClick.After(before.LastClickedAt) {
		err = b.tx.Link.Update().Where(entlink.ID(before.ID), entlink.LastClickedAtLT(lastClick)).
			SetLastClickedAt(lastClick).Exec(ctx)
	}
	return err
}
