package link

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/linnetlinks/linnet/ent"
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
	Outcome  Outcome
	// Reason explains a conflict or an invalid link.
	Reason string
	// StorageFull is true for a row that is invalid only because the account has no room for it.
	StorageFull bool
	// NotesLeftOut is true for a row whose link exists, but without the row's notes.
	NotesLeftOut bool

	valid bool
}

// Importer adds links and never changes one, so that an import can be run again.
type Importer struct {
	service *Service
	caller  account.Caller
	// dryRunLinks holds what a dry run would have stored so far. It is nil for a real import.
	dryRunLinks fingerprints
	// forgetful is set once dryRunLinks can grow no further.
	forgetful bool
	// dryRunBytes is the size of those links, if the account has a storage limit.
	dryRunBytes int64
}

// A dry run remembers about four fingerprints for each row. Only the command's has no limit.
const (
	maxFingerprints  = 800_000
	fingerprintBytes = 40
)

// NewImporter returns an importer into the caller's account. In a dry run it stores nothing.
func (s *Service) NewImporter(caller account.Caller, dryRun bool) (*Importer, error) {
	importer := &Importer{service: s, caller: caller}
	if dryRun {
		importer.dryRunLinks = fingerprints{}
	}
	return importer, caller.RequireScope(account.Write)
}

// Validate puts a row's link into its stored form, or marks the row as invalid and returns the fault. It needs no
// database, and may run while Add stores other rows.
func (im *Importer) Validate(row *ImportRow) error {
	err := im.service.validateImported(row.Link, row.Exported)
	if err != nil {
		row.Outcome, row.Reason = Invalid, err.Error()
	}
	row.valid = err == nil
	return err
}

func (s *Service) validateImported(l *ent.Link, exported bool) error {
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
		if code.Channel != nil {
			name, err := parseChannel(*code.Channel)
			if err != nil {
				return err
			}
			code.Channel = &name
		}
	}
	if exported {
		return s.validate(l, s.storedDestinations(l))
	}
	return s.validate(l, nil)
}

// storedDestinations returns those that an earlier release could have stored, so that its exports open whole.
func (s *Service) storedDestinations(l *ent.Link) []string {
	if slices.Contains(l.Rules, nil) {
		return nil
	}
	return slices.DeleteFunc(Destinations(l), func(url string) bool {
		location, err := s.destinations.ForStored().Parse(url)
		return err != nil || location != url || s.blocklist.Reason(url) != ""
	})
}

// Add sets the outcome of the rows that passed Validate, and stores the new ones in one transaction.
func (im *Importer) Add(ctx context.Context, rows []*ImportRow) error {
	valid := slices.DeleteFunc(slices.Clone(rows), func(row *ImportRow) bool { return !row.valid })
	if len(valid) == 0 {
		return nil
	}
	importCtx := ctx
	ctx, releaseMemory := fair.OpenMemoryScope(ctx)
	defer releaseMemory()
	matches := newStoredMatches(valid)
	if err := matches.read(ctx, im.service.db.Read, im.caller); err != nil {
		return err
	}
	dryRun := im.dryRunLinks != nil
	var (
		b    *importBatch
		room importRoom
	)
	err := im.service.write(ctx, im.caller, func(u *unitOfWork) error {
		b = newImportBatch(u, im.dryRunLinks)
		if err := b.readConflicting(ctx, valid); err != nil {
			return err
		}
		if err := matches.read(ctx, u.tx.Client, im.caller); err != nil {
			return err
		}
		maps.Copy(b.seen, matches.found)
		room = importRoom{unit: u, taken: im.dryRunBytes}
		var added []*ImportRow
		for _, row := range valid {
			row.Outcome, row.Reason = b.classify(row.Link)
			row.NotesLeftOut = row.Outcome == Existing && b.lacksNotes(row.Link)
			if err := room.admit(ctx, row); err != nil {
				return err
			}
			if row.Outcome == New {
				b.seen.add(row.Link)
				added = append(added, row)
			}
		}
		if dryRun {
			return nil
		}
		return b.insert(ctx, added)
	})
	if err != nil {
		return err
	}
	if dryRun {
		im.remember(importCtx, b.seen)
		im.dryRunBytes = room.taken
	}
	for row, l := range b.inserted {
		row.Link = l
	}
	return nil
}

// remember keeps a batch's fingerprints for the rest of a dry run, while there is memory for them.
func (im *Importer) remember(ctx context.Context, seen fingerprints) {
	tooMany := len(im.dryRunLinks)+len(seen) > maxFingerprints && !im.caller.Operator
	if im.forgetful || tooMany || fair.ChargeMemory(ctx, int64(len(seen))*fingerprintBytes) != nil {
		im.forgetful = true
		return
	}
	maps.Copy(im.dryRunLinks, seen)
}

// RemembersAll reports whether a repeat of any row so far would be found. Only a very large dry run forgets rows.
func (im *Importer) RemembersAll() bool { return !im.forgetful }

// fingerprints remembers links in a few bytes each, so that a dry run can find its own repeats. A key is
// the hash of a code or of a link's settings, and its value the hash of the link's destination.
type fingerprints map[int64]int64

func exactCodeKey(code *ent.Code) int64   { return hashText("code " + code.Family + " " + code.Text) }
func anyCaseCodeKey(code *ent.Code) int64 { return hashText("any case " + code.Family) }

// settingsKey covers all that tells apart the links which come without a code.
func settingsKey(l *ent.Link, title string) int64 {
	return hashText(fmt.Sprintf("link %s %q %s", l.URL, title, visitorBehaviour(l)))
}

// notesKey says that a link with the key of a code or of settings has these notes.
func notesKey(linkKey int64, notes string) int64 {
	return hashText(fmt.Sprintf("notes %d %s", linkKey, notes))
}

// set remembers a link under a key, with its notes.
func (f fingerprints) set(key, urlHash int64, notes string) {
	f[key] = urlHash
	if notes != "" {
		f[notesKey(key, notes)] = urlHash
	}
}

func (f fingerprints) add(l *ent.Link) {
	urlHash := hashText(l.URL)
	f.set(settingsKey(l, l.Title), urlHash, l.Notes)
	f.set(settingsKey(l, ""), urlHash, l.Notes) // A row without a title matches a link with any.
	for _, code := range l.Edges.Codes {
		f.set(exactCodeKey(code), urlHash, l.Notes)
		if code.AnyCase {
			f[anyCaseCodeKey(code)] = urlHash
		}
	}
}
