package link

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// importBatch is a unit of work that has read all that a batch of rows could conflict with.
type importBatch struct {
	*unitOfWork
	// seen has the stored links that were read and this batch's new ones. seenEarlier has a dry run's earlier batches.
	seen, seenEarlier fingerprints
	// ownLinks holds, by id, the owner's links that have a code in families. Of their fields, only Blocked, URLHash,
	// Notes and ExternalID are loaded.
	ownLinks map[int64]*ent.Link
	// storedCaseVariants counts, by family, the owner's stored codes that match only their own letter case.
	storedCaseVariants map[string]int64
	// targets has the links that this batch's new codes lead to, where no query would find them.
	targets  targets
	room     importRoom
	inserted map[*ImportRow]*ent.Link
}

func newImportBatch(u *unitOfWork, seenEarlier fingerprints) *importBatch {
	return &importBatch{
		unitOfWork:         u,
		seen:               fingerprints{},
		seenEarlier:        seenEarlier,
		ownLinks:           map[int64]*ent.Link{},
		storedCaseVariants: map[string]int64{},
		targets:            targets{},
		room:               importRoom{unit: u},
		inserted:           map[*ImportRow]*ent.Link{},
	}
}

func (b *importBatch) readConflicting(ctx context.Context, rows []*ImportRow) error {
	var codes, addresses []*ent.Code
	for _, row := range rows {
		codes = append(codes, row.Link.Edges.Codes...)
		if row.target != nil {
			addresses = append(addresses, row.target)
		}
	}
	if err := b.lockAliases(ctx, append(addresses, codes...)...); err != nil {
		return err
	}
	if err := b.readOwnLinks(ctx); err != nil {
		return err
	}
	if err := b.readHolders(ctx, rows); err != nil {
		return err
	}
	return b.countCaseVariants(ctx, codes)
}

func (b *importBatch) readOwnLinks(ctx context.Context) error {
	var ids []int64
	for _, family := range b.families {
		for _, code := range family {
			ids = append(ids, code.LinkID)
		}
	}
	links, err := b.tx.Link.Query().Where(ownedBy(b.caller), database.In(entlink.FieldID, ids)).
		Select(entlink.FieldBlocked, entlink.FieldURLHash, entlink.FieldNotes, entlink.FieldExternalID).All(ctx)
	for _, l := range links {
		b.ownLinks[l.ID] = l
	}
	return err
}

// lookUp returns the value of a fingerprint, from this batch or an earlier one.
func (b *importBatch) lookUp(key int64) (value int64, found bool) {
	if value, found := b.seen[key]; found {
		return value, true
	}
	value, found = b.seenEarlier[key]
	return value, found
}

// classify returns a valid link's outcome, with the reason if it is rejected.
func (b *importBatch) classify(l *ent.Link) (Outcome, string) {
	if l.ExternalID != "" {
		return b.classifyExternal(l)
	}
	if len(l.Edges.Codes) > 0 {
		return b.classifyCodes(l.Edges.Codes, hashText(l.URL))
	}
	if _, found := b.lookUp(settingsKey(l, l.Title)); found {
		return Existing, ""
	}
	return New, ""
}

// classifyCodes is classify for codes that are to lead to the destination with this hash.
func (b *importBatch) classifyCodes(codes []*ent.Code, urlHash int64) (Outcome, string) {
	var missing []string
	for i, code := range codes {
		repeated := slices.ContainsFunc(codes[:i], func(earlier *ent.Code) bool {
			return earlier.Family == code.Family && !shortcode.Coexist(spellingOf(earlier), spellingOf(code))
		})
		if repeated {
			return Invalid, fmt.Sprintf("The code “%s” is given twice.", code.Text)
		}
		exists, conflict := b.classifyCode(code, urlHash)
		if conflict != "" {
			return Conflict, fmt.Sprintf("The code “%s” %s.", code.Text, conflict)
		}
		if !exists {
			missing = append(missing, code.Text)
		}
	}
	switch len(missing) {
	case len(codes):
		if excess := b.addCaseVariants(codes); excess != nil {
			return Conflict, fmt.Sprintf("The code “%s” %s.", excess.Text, conflictCaseVariants)
		}
		return New, ""
	case 0:
		return Existing, ""
	default:
		return Conflict, "You have this link, but without the code “" + missing[0] + "”. " +
			"Add the code yourself, or import it in a row whose destination is the link's short URL."
	}
}

// lacksNotes reports whether a link from a file has notes that its existing counterpart does not.
func (b *importBatch) lacksNotes(l *ent.Link) bool {
	if l.Notes == "" {
		return false
	}
	key := settingsKey(l, l.Title)
	if len(l.Edges.Codes) > 0 {
		code := l.Edges.Codes[0]
		key = exactCodeKey(code)
		if own := b.ownLinkWith(code); own != nil {
			return own.Notes != l.Notes
		}
	}
	_, found := b.lookUp(notesKey(key, l.Notes))
	return !found
}

// The ways in which a code can conflict, as the end of a sentence.
const (
	conflictDestination  = "is yours already, with another destination"
	conflictLetterCase   = "differs only in letter case from one of yours"
	conflictTaken        = "is taken"
	conflictCaseVariants = "differs only in letter case from 64 of yours, which is the most that an account can have"
)

// classifyCode says whether the owner already has the code with this destination, or else what it conflicts with.
func (b *importBatch) classifyCode(code *ent.Code, urlHash int64) (exists bool, conflict string) {
	if ownHash, found := b.ownDestination(code); found {
		if ownHash != urlHash {
			return false, conflictDestination
		}
		return true, ""
	}
	if _, found := b.lookUp(anyCaseCodeKey(code)); found && code.AnyCase {
		return false, conflictLetterCase
	}
	for _, old := range b.families[code.Family] {
		// A blocked link's codes are treated like somebody else's, so that no import can get round the block.
		if own := b.ownLinks[old.LinkID]; own != nil && !own.Blocked {
			if !shortcode.Coexist(spellingOf(code), spellingOf(old)) {
				return false, conflictLetterCase
			}
		} else if old.FormerOwnerID != b.caller.OwnerID() && shortcode.Conflicts(spellingOf(code), spellingOf(old)) {
			return false, conflictTaken
		}
	}
	// The owner's own twins can be imported, since an export can hold them.
	for _, old := range conflictingNeighbours(code, b.families) {
		own := b.ownLinks[old.LinkID]
		if (own == nil || own.Blocked) && old.FormerOwnerID != b.caller.OwnerID() {
			return false, conflictTaken
		}
	}
	return false, ""
}

// ownDestination returns the hash of the destination of the owner's link that has exactly this code.
func (b *importBatch) ownDestination(code *ent.Code) (urlHash int64, found bool) {
	if urlHash, found := b.lookUp(exactCodeKey(code)); found {
		return urlHash, true
	}
	if own := b.ownLinkWith(code); own != nil {
		return own.URLHash, true
	}
	return 0, false
}

// ownLinkWith returns the owner's stored link that has exactly this code, or nil.
func (b *importBatch) ownLinkWith(code *ent.Code) *ent.Link {
	for _, old := range b.families[code.Family] {
		if own := b.ownLinks[old.LinkID]; own != nil && old.Text == code.Text {
			return own
		}
	}
	return nil
}

// replaceTombstones puts the rows' codes among the families, and deletes the owner's tombstones that they replace.
func (b *importBatch) replaceTombstones(ctx context.Context, rows []*ImportRow) error {
	var tombstones []int64
	for _, row := range rows {
		for _, code := range row.Link.Edges.Codes {
			for _, old := range b.families[code.Family] {
				if old.FormerOwnerID == b.caller.OwnerID() && !shortcode.Coexist(spellingOf(code), spellingOf(old)) {
					tombstones = append(tombstones, old.ID)
					b.releaseTombstone(old)
				}
			}
			b.families[code.Family] = append(b.families[code.Family], code)
		}
	}
	if tombstones == nil {
		return nil
	}
	_, err := b.tx.Code.Delete().Where(database.In(entcode.FieldID, tombstones)).Exec(ctx)
	return err
}

// insert queues the rows' links.
func (b *importBatch) insert(ctx context.Context, rows []*ImportRow) error {
	var (
		tags        []string
		withoutCode []*ent.Link
	)
	for _, row := range rows {
		tags = append(tags, row.Link.TagNames...)
		if len(row.Link.Edges.Codes) == 0 {
			withoutCode = append(withoutCode, row.Link)
		}
	}
	if err := b.replaceTombstones(ctx, rows); err != nil {
		return err
	}
	if err := b.readTags(ctx, tags); err != nil {
		return err
	}
	generated, err := b.generateCodesFor(ctx, withoutCode)
	if err != nil {
		return err
	}
	for _, row := range rows {
		l := new(*row.Link) // A copy, since the transaction may have to run again.
		if len(l.Edges.Codes) == 0 {
			code := b.addCode(l, generated.take(l))
			code.Clicks = l.Clicks
			code.LastClickedAt = database.NilIfNever(l.LastClickedAt)
		}
		l.PrimaryCode = cmp.Or(l.PrimaryCode, l.Edges.Codes[0].Text)
		b.inserted[row] = l
		if err := b.completeNew(ctx, l); err != nil {
			return err
		}
		b.queue(b.creationOfRow(row, l))
	}
	return nil
}

// measureAhead measures the creation of a valid row's link, if it has its codes. That is slow, and in the transaction
// it would hold up the next batch and other writers.
func (im *Importer) measureAhead(row *ImportRow) {
	if im.isDryRun() || row.target != nil || len(row.Link.Edges.Codes) == 0 {
		return
	}
	l := new(*row.Link)
	l.PrimaryCode = cmp.Or(l.PrimaryCode, l.Edges.Codes[0].Text)
	row.creation = (&unitOfWork{caller: im.caller}).creationOf(l, row.changes()...)
}

// creationOfRow is creationOf for l, a copy of the row's link. What was measured ahead holds unless the owner has one
// of its tags in another letter case.
func (u *unitOfWork) creationOfRow(row *ImportRow, l *ent.Link) *pendingLink {
	if row.creation == nil || !slices.Equal(l.TagNames, row.creation.link.TagNames) {
		return u.creationOf(l, row.changes()...)
	}
	p := new(*row.creation)
	p.link = l
	return p
}

// changes returns what the event of a row's creation records beyond the link's settings. A password that was left out
// is recorded as removed, which is how the app knows to warn of it.
func (row *ImportRow) changes() []schema.Change {
	if !row.PasswordLeftOut {
		return nil
	}
	return []schema.Change{{Field: "password", Before: passwordSet}}
}
