package link

import (
	"context"
	"maps"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Outcome is what an import does with a link.
type Outcome string

// The outcomes. They are part of the API.
const (
	New      Outcome = "new"
	Existing Outcome = "existing"
	Conflict Outcome = "conflict"
	Invalid  Outcome = "invalid"
)

// ImportRow is a link from a file, and what became of it.
type ImportRow struct {
	// Link starts with unchecked settings. Its Edges.Codes must have passed shortcode.ParseImported.
	Link *ent.Link
	// Exported is true for a link from one of Linnet's own files.
	Exported bool
	// PasswordLeftOut is true for a link that had a password, which the file does not hold.
	PasswordLeftOut bool

	Outcome Outcome
	// Reason explains a conflict or an invalid link.
	Reason string
	// StorageFull is true for a row that is invalid only because the account has no room for it.
	StorageFull bool
	// NotesLeftOut is true for a row whose link exists, but without the row's notes.
	NotesLeftOut bool
	// Warnings concern a new row.
	Warnings []string

	valid bool
	// creation is nil unless the link could be measured before its transaction.
	creation *pendingLink
	// target is the short URL that a further code leads to, and loops says that it leads into a loop of such rows.
	target *ent.Code
	loops  bool
}

// Importer adds links and codes, and changes no link's settings, so that an import can be run again.
type Importer struct {
	service *Service
	caller  account.Caller
	// dryRunLinks holds what a dry run would have stored so far. It is nil for a real import.
	dryRunLinks fingerprints
	// dryRunTargets has those links as further codes need them.
	dryRunTargets targets
	// dryRunFull is set once dryRunLinks can grow no further.
	dryRunFull bool
	// dryRunBytes is the size of those links, if the account has a storage limit.
	dryRunBytes int64
	// newestCodeID tells the codes from before the import from its own. It is -1 until the first batch.
	newestCodeID int64
}

// A dry run remembers about six fingerprints for each row, where a target counts as two. The limit does not hold for
// the operator's command.
const (
	maxFingerprints  = 1_200_000
	fingerprintBytes = 40
)

// MayImport returns the fault with which NewImporter would refuse the caller.
func MayImport(caller account.Caller) error {
	return caller.RequireWholeWorkspace(account.Write, "import a file. It can create up to 1,000 links in one call")
}

// NewImporter returns an importer into the caller's account. In a dry run it stores nothing.
func (s *Service) NewImporter(caller account.Caller, dryRun bool) (*Importer, error) {
	importer := &Importer{service: s, caller: caller, newestCodeID: -1}
	if dryRun {
		importer.dryRunLinks, importer.dryRunTargets = fingerprints{}, targets{}
	}
	return importer, MayImport(caller)
}

// Validate puts a row's link into its stored form, or marks the row as invalid and returns the fault. It needs no
// database, and may run while Add stores other rows.
func (im *Importer) Validate(row *ImportRow) error {
	row.target = im.service.targetAddress(row)
	if err := im.service.validateImported(row); err != nil {
		row.Outcome, row.Reason = Invalid, err.Error()
		return err
	}
	row.valid = true
	im.measureAhead(row)
	return nil
}

func (s *Service) validateImported(row *ImportRow) error {
	l := row.Link
	if _, err := s.domainForNew(l.Domain); err != nil {
		return err
	}
	if l.PasswordHash != "" && !password.IsHash(l.PasswordHash) {
		return fault.At("passwordHash", fault.Invalid, "The password's hash is not one that Linnet makes.")
	}
	if len(l.Edges.Codes) > maxCodes {
		return tooManyCodes("codes")
	}
	for _, code := range l.Edges.Codes {
		code.Family = shortcode.Family(l.Domain, code.Text)
	}
	if err := validateImportedChannels(l); err != nil {
		return err
	}
	if row.target != nil {
		return refuseFurtherCode(row)
	}
	if row.Exported {
		return s.validate(l, s.storedDestinations(l))
	}
	return s.validate(l, nil)
}

// storedDestinations returns those that an earlier release could have stored, so that its exports open whole.
func (s *Service) storedDestinations(l *ent.Link) []string {
	if slices.Contains(l.Rules, nil) || slices.Contains(l.Variants, nil) {
		return nil
	}
	return slices.DeleteFunc(Destinations(l), func(url string) bool {
		location, err := s.destinations.ForStored().Parse(url)
		return err != nil || location != url || s.blocklist.Reason(url) != ""
	})
}

func (im *Importer) isDryRun() bool { return im.dryRunLinks != nil }

// Add sets the outcome of the rows that passed Validate, and stores the new ones in one transaction. None may be a
// further code.
func (im *Importer) Add(ctx context.Context, rows []*ImportRow) error {
	valid := slices.DeleteFunc(slices.Clone(rows), func(row *ImportRow) bool { return !row.valid })
	if len(valid) == 0 {
		return nil
	}
	matches := newStoredMatches(valid)
	err := inMemoryScope(ctx, func(ctx context.Context) error {
		return matches.read(ctx, im.service.db.Read, im.caller)
	})
	if err != nil {
		return err
	}
	// Only a row without a code is found by its settings, which are slow to hash. A dry run may meet one later.
	comparesSettings := matches.urlHashes != nil || im.isDryRun()
	return im.inBatch(ctx, func(ctx context.Context, b *importBatch) error {
		if err := b.readConflicting(ctx, valid); err != nil {
			return err
		}
		if err := matches.read(ctx, b.tx.Client, im.caller); err != nil {
			return err
		}
		maps.Copy(b.seen, matches.found)
		var added []*ImportRow
		for _, row := range valid {
			row.Outcome, row.Reason = b.classify(row.Link)
			if err := b.refuseIfReserved(ctx, row); err != nil {
				return err
			}
			row.NotesLeftOut = row.Outcome == Existing && b.lacksNotes(row.Link)
			if err := b.room.admit(ctx, row); err != nil {
				return err
			}
			if row.Outcome != New {
				continue
			}
			codes := row.Link.Edges.Codes
			row.Warnings = b.addressWarnings(codes, 0, im.newestCodeID)
			if comparesSettings {
				b.seen.add(row.Link)
			} else {
				b.seen.addCodes(codes, hashText(row.Link.URL), row.Link.Notes)
			}
			b.seen.addExternalID(row.Link)
			added = append(added, row)
			if im.isDryRun() && len(codes) > 0 {
				b.targets.add(codes, targetOf(row.Link, exactCodeKey(codes[0])))
			}
		}
		if im.isDryRun() {
			return nil
		}
		return b.insert(ctx, added)
	})
}

// inBatch runs do in a transaction, and keeps what later batches must know of it.
func (im *Importer) inBatch(ctx context.Context, do func(context.Context, *importBatch) error) error {
	if im.newestCodeID < 0 {
		id, err := im.service.db.Read.Code.Query().Order(entcode.ByID(entsql.OrderDesc())).FirstID(ctx)
		if ent.MaskNotFound(err) != nil {
			return err
		}
		im.newestCodeID = id
	}
	batchCtx, releaseMemory := fair.OpenMemoryScope(ctx)
	defer releaseMemory()
	var b *importBatch
	err := im.service.write(batchCtx, im.caller, func(u *unitOfWork) error {
		b = newImportBatch(u, im.dryRunLinks)
		b.room.taken = im.dryRunBytes
		return do(batchCtx, b)
	})
	if err != nil {
		return err
	}
	if im.isDryRun() {
		im.remember(ctx, b.seen, b.targets)
		im.dryRunBytes = b.room.taken
	}
	for row, l := range b.inserted {
		row.Link = l
	}
	return nil
}

// remember keeps a batch's fingerprints and targets for the rest of a dry run, while there is memory for them.
func (im *Importer) remember(ctx context.Context, seen fingerprints, made targets) {
	added := len(seen) + 2*len(made)
	tooMany := len(im.dryRunLinks)+2*len(im.dryRunTargets)+added > maxFingerprints && !im.caller.Operator
	if im.dryRunFull || tooMany || fair.ChargeMemory(ctx, int64(added)*fingerprintBytes) != nil {
		im.dryRunFull = true
		return
	}
	maps.Copy(im.dryRunLinks, seen)
	maps.Copy(im.dryRunTargets, made)
}

// RemembersAll reports whether a repeat of any row so far would be found. Only a very large dry run forgets rows.
func (im *Importer) RemembersAll() bool { return !im.dryRunFull }
