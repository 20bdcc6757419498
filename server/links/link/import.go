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

// ImportRow is a link that a file brings, and what became of it.
type ImportRow struct {
	// Link has unchecked settings, and in Edges.Codes codes that passed shortcode.ParseImported.
	Link    *ent.Link
	Outcome Outcome
	// Reason explains a conflict or an invalid link.
	Reason string

	checked bool
}

// Importer adds links and never changes one, so that an import can be run again.
type Importer struct {
	service *Service
	caller  account.Caller
	// rehearsed holds what a dry run would have stored so far. It is nil for a real import.
	rehearsed marks
}

// NewImporter returns an importer into the caller's account. In a dry run it stores nothing.
func (s *Service) NewImporter(caller account.Caller, dryRun bool) (*Importer, error) {
	importer := &Importer{service: s, caller: caller}
	if dryRun {
		importer.rehearsed = marks{}
	}
	return importer, caller.RequireScope(account.Write)
}

// marks stand for links in a few bytes each: they map the hash of a link's code or
// likeness to the hash of its destination.
type marks map[int64]int64

func exactMark(code *ent.Code) int64 { return urlHash("code " + code.Family + " " + code.Text) }

func anyCaseMark(code *ent.Code) int64 { return urlHash("any case " + code.Family) }

// likeness is all that tells apart links which come without a code.
func likeness(l *ent.Link, title string) int64 {
	return urlHash(fmt.Sprintf("link %s %q %s", l.URL, title, forVisitors(l)))
}

func (m marks) add(l *ent.Link) {
	url := urlHash(l.URL)
	m[likeness(l, "")], m[likeness(l, l.Title)] = url, url
	for _, code := range l.Edges.Codes {
		m[exactMark(code)] = url
		if code.AnyCase {
			m[anyCaseMark(code)] = url
		}
	}
}

// Check finds out whether an arrival is invalid. It needs no database, and may run beside Add.
func (im *Importer) Check(a *ImportRow) {
	if err := im.service.checkArrival(a.Link); err != nil {
		a.Outcome, a.Reason = Invalid, err.Error()
	}
	a.checked = a.Outcome == ""
}

// Add decides on the arrivals that passed Check, and stores the new ones in one transaction.
func (im *Importer) Add(ctx context.Context, arrivals []*ImportRow) error {
	open := slices.DeleteFunc(slices.Clone(arrivals), func(a *ImportRow) bool { return !a.checked })
	var landed *landing
	err := im.service.write(ctx, im.caller, func(w *work) error {
		landed = &landing{work: w, rehearsed: im.rehearsed, marks: marks{}, own: map[int64]*ent.Link{}}
		if err := landed.read(ctx, open); err != nil {
			return err
		}
		for _, a := range open {
			a.Outcome, a.Reason = landed.judge(a.Link)
			if a.Outcome == New {
				landed.marks.add(a.Link)
			}
		}
		if im.rehearsed != nil {
			return nil
		}
		return landed.enter(ctx, slices.DeleteFunc(slices.Clone(open), func(a *ImportRow) bool { return a.Outcome != New }))
	})
	switch {
	case err != nil:
	case im.rehearsed != nil:
		maps.Copy(im.rehearsed, landed.marks)
	default:
		for a, l := range landed.stored {
			a.Link = l
		}
	}
	return err
}

// checkArrival passes a link's settings through the checks of any edit.
func (s *Service) checkArrival(l *ent.Link) error {
	given := *l
	l.URL, l.FallbackURL, l.Rules = "", "", nil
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
	return s.apply(l, allOf(&given))
}
