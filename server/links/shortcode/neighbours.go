package shortcode

import (
	"slices"

	"golang.org/x/text/unicode/norm"
)

// Neighbours returns the families, other than a code's own, whose codes its address reaches while it does not exist.
func Neighbours(domain, code string) (families []string) {
	own := Family(domain, code)
	for _, address := range append(Alternatives(code), code) {
		for _, family := range FamiliesIn(Group(Family(domain, address))) {
			if family != own && !slices.Contains(families, family) {
				families = append(families, family)
			}
		}
	}
	return families
}

// ConflictsWithNeighbour is Conflicts for an old code in one of the new code's Neighbours.
func ConflictsWithNeighbour(added, old Spelling) bool {
	plain := func(s string) string { return trimPunctuation(norm.NFC.String(withoutSelectors(s))) }
	reachesOld := func(address string) bool { return plain(address) == plain(old.Text) }
	addresses := append(Alternatives(added.Text), added.Text)
	return added.AnyCase || old.AnyCase || slices.ContainsFunc(addresses, reachesOld)
}

// Covers reports whether an old code of the same family already has the addresses of a new one, which then takes none
// from a neighbour.
func Covers(old, added Spelling) bool { return old.AnyCase || old == added }
