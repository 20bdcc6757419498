package link

import (
	"context"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func spellingOf(code *ent.Code) shortcode.Spelling {
	return shortcode.Spelling{Text: code.Text, AnyCase: code.AnyCase}
}

// matchCode returns the code that the address means among its group, or nil.
func matchCode(address string, group []*ent.Code) *ent.Code {
	i := shortcode.Match(address, group, func(c **ent.Code) shortcode.Spelling { return spellingOf(*c) })
	if i >= 0 {
		return group[i]
	}
	return nil
}

// codesReplacedBy returns the codes that an alias would replace: the link's own, and the owner's tombstones. If it
// conflicts with any other code, the alias is taken. linkID is 0 for a new link.
func codesReplacedBy(alias shortcode.Spelling, family []*ent.Code, ownerID, linkID int64) ([]*ent.Code, error) {
	var replaced []*ent.Code
	for _, code := range family {
		if !shortcode.Conflicts(alias, spellingOf(code)) {
			continue
		}
		if code.FormerOwnerID != ownerID && (linkID == 0 || code.LinkID != linkID) {
			return nil, aliasTaken(alias)
		}
		replaced = append(replaced, code)
	}
	return replaced, nil
}

func aliasTaken(alias shortcode.Spelling) error {
	return fault.At("alias", fault.Taken, "The alias “%s” is taken.", alias.Text)
}

// relatedTo is the condition on the stored codes that the wanted ones could match, replace or conflict with. It keeps
// the rest of their own families, which can be large, out of memory.
func relatedTo(wanted ...*ent.Code) predicate.Code {
	families, texts := make([]string, len(wanted)), make([]string, len(wanted))
	var neighbours []string
	for i, code := range wanted {
		families[i], texts[i] = code.Family, code.Text
		neighbours = append(neighbours, neighboursOf(code)...)
	}
	related := entcode.Or(entcode.AnyCase(true), database.In(entcode.FieldText, shortcode.ExactTexts(texts...)))
	if neighbours != nil {
		related = entcode.Or(related, database.In(entcode.FieldFamily, neighbours))
	}
	return entcode.And(database.In(entcode.FieldFamily, append(families, neighbours...)), related)
}

func neighboursOf(code *ent.Code) []string {
	return shortcode.Neighbours(shortcode.DomainOf(code.Family), code.Text)
}

// conflictingNeighbours returns the codes of other families from which a new code would take an address. There are
// none if the new code replaces a code or tombstone that already has its addresses. So twins that an earlier release
// let two owners have stay usable for both.
func conflictingNeighbours(added *ent.Code, families map[string][]*ent.Code) (conflicting []*ent.Code) {
	covers := func(old *ent.Code) bool { return shortcode.Covers(spellingOf(old), spellingOf(added)) }
	if slices.ContainsFunc(families[added.Family], covers) {
		return nil
	}
	for _, family := range neighboursOf(added) {
		for _, old := range families[family] {
			if shortcode.ConflictsWithNeighbour(spellingOf(added), spellingOf(old)) {
				conflicting = append(conflicting, old)
			}
		}
	}
	return conflicting
}

// codesInGroup returns those of the codes that the address could match.
func codesInGroup(domainName, address string, codes []*ent.Code) []*ent.Code {
	group := shortcode.Group(shortcode.Family(domainName, address))
	return slices.DeleteFunc(slices.Clone(codes), func(c *ent.Code) bool { return shortcode.Group(c.Family) != group })
}

// admitAlias returns the codes that an alias would replace on a link, or the fault that keeps the link from having it.
// families must have the codes that are related to it.
func (s *Service) admitAlias(
	ctx context.Context, client *ent.Client, caller account.Caller,
	l *ent.Link, text string, families map[string][]*ent.Code,
) ([]*ent.Code, error) {
	ownerID := tombstoneOwner(caller)
	added := codeAt(l.Domain, text)
	added.AnyCase = true
	replaced, err := codesReplacedBy(spellingOf(added), families[added.Family], ownerID, l.ID)
	if err != nil {
		return nil, err
	}
	if replaced == nil {
		if err := s.checkFirstSegment(ctx, client, caller, l.Domain, text); err != nil {
			return nil, err
		}
	}
	for _, old := range conflictingNeighbours(added, families) {
		switch {
		case l.ID != 0 && old.LinkID == l.ID:
		case old.FormerOwnerID != ownerID:
			return nil, aliasTaken(spellingOf(added))
		case shortcode.Group(old.Family) == shortcode.Group(added.Family):
			replaced = append(replaced, old)
		}
	}
	return replaced, nil
}

// checkFirstSegment refuses an alias below somebody else's code or tombstone, where it would pass for theirs.
func (s *Service) checkFirstSegment(
	ctx context.Context, client *ent.Client, caller account.Caller, domainName, alias string,
) error {
	first, _, hasSegments := strings.Cut(alias, "/")
	if !hasSegments {
		return nil
	}
	// Behind a proxy that removes the base path, the alias would lose its start and lead to another code.
	if base := s.domains.ForHost(domainName).Path; base != "" && strings.HasPrefix("/"+alias, base+"/") {
		return fault.At("alias", fault.Reserved, "“%s” is one of Linnet's own addresses.", base[1:])
	}
	families := append(shortcode.Neighbours(domainName, first), shortcode.Family(domainName, first))
	codes, err := client.Code.Query().Where(database.In(entcode.FieldFamily, families)).
		Select(entcode.FieldLinkID, entcode.FieldFormerOwnerID).All(ctx)
	if err != nil {
		return err
	}
	var linkIDs []int64 // With 0 for somebody else's tombstone.
	for _, code := range codes {
		if code.FormerOwnerID != tombstoneOwner(caller) {
			linkIDs = append(linkIDs, code.LinkID)
		}
	}
	if linkIDs == nil {
		return nil
	}
	own, err := client.Link.Query().Where(database.In(entlink.FieldID, linkIDs), ownedBy(caller)).Count(ctx)
	if err == nil && own < len(distinct(linkIDs)) {
		return fault.At("alias", fault.Taken, "“%s” is somebody else's code, so no alias can start with it.", first)
	}
	return err
}

// codeAt returns a code that is not stored, for relatedTo.
func codeAt(domainName, text string) *ent.Code {
	return &ent.Code{Text: text, Family: shortcode.Family(domainName, text)}
}

const aliasesLock = "aliases"

// lockAliases keeps every other owner from claiming an alias, and loads the codes that are related to the wanted ones
// into u.families. A unit of work calls it once, before it adds any code.
func (u *unitOfWork) lockAliases(ctx context.Context, wanted ...*ent.Code) error {
	if len(wanted) == 0 {
		return nil
	}
	if err := u.tx.Lock(ctx, aliasesLock); err != nil {
		return err
	}
	found, err := u.tx.Code.Query().Where(relatedTo(wanted...)).All(ctx)
	for _, code := range found {
		u.families[code.Family] = append(u.families[code.Family], code)
	}
	return err
}

// claimAlias makes an alias the link's primary code. lockAliases must have been given it.
func (u *unitOfWork) claimAlias(ctx context.Context, l *ent.Link, text string) error {
	old, err := u.admitAlias(ctx, u.tx.Client, u.caller, l, text, u.families)
	if err != nil {
		return err
	}
	l.PrimaryCode = text
	own := slices.DeleteFunc(slices.Clone(old), func(c *ent.Code) bool { return c.LinkID == 0 })
	switch {
	case slices.ContainsFunc(own, func(c *ent.Code) bool { return c.Text == text }):
		return nil
	case len(own) == 0 && len(l.Edges.Codes) >= maxCodes:
		return tooManyCodes("alias")
	}
	for _, code := range old {
		if code.LinkID == 0 {
			isThis := func(c *ent.Code) bool { return c == code }
			u.families[code.Family] = slices.DeleteFunc(u.families[code.Family], isThis)
			u.releaseTombstone(code)
			if err := u.tx.Code.DeleteOneID(code.ID).Exec(ctx); err != nil {
				return err
			}
		}
	}
	if len(own) > 0 {
		// The link has the alias in another letter case, and keeps its clicks.
		return u.tx.Code.UpdateOneID(own[0].ID).SetText(text).Exec(ctx)
	}
	u.addCode(l, shortcode.Spelling{Text: text, AnyCase: true})
	return nil
}

// addCode adds a free code to a link, in memory.
func (u *unitOfWork) addCode(l *ent.Link, s shortcode.Spelling) *ent.Code {
	code := &ent.Code{Text: s.Text, Family: shortcode.Family(l.Domain, s.Text), AnyCase: s.AnyCase}
	l.Edges.Codes = append(slices.Clip(l.Edges.Codes), code)
	u.families[code.Family] = append(u.families[code.Family], code)
	return code
}
