package link

import (
	"fmt"

	"github.com/linnetlinks/linnet/ent"
)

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
	f.addCodes(l.Edges.Codes, urlHash, l.Notes)
}

func (f fingerprints) addCodes(codes []*ent.Code, urlHash int64, notes string) {
	for _, code := range codes {
		f.set(exactCodeKey(code), urlHash, notes)
		if code.AnyCase {
			f[anyCaseCodeKey(code)] = urlHash
		}
	}
}
