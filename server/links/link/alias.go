package link

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func spellingOf(code *ent.Code) shortcode.Spelling {
	return shortcode.Spelling{Text: code.Text, AnyCase: code.AnyCase}
}

// matchCode returns the code that the address means among its family, or nil.
func matchCode(address string, family []*ent.Code) *ent.Code {
	i := shortcode.Match(address, family, func(c **ent.Code) shortcode.Spelling { return spellingOf(*c) })
	if i >= 0 {
		return family[i]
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
			return nil, fault.At("alias", fault.Taken, "The alias “%s” is taken.", alias.Text)
		}
		replaced = append(replaced, code)
	}
	return replaced, nil
}

// relatedTo is the condition on the stored codes that the wanted ones could match, replace or conflict with. It keeps
// the rest of their families, which can be large, out of memory.
func relatedTo(wanted ...*ent.Code) predicate.Code {
	families, texts := make([]string, len(wanted)), make([]string, len(wanted))
	for i, code := range wanted {
		families[i], texts[i] = code.Family, code.Text
	}
	hasText := database.In(entcode.FieldText, shortcode.ExactTexts(texts...))
	return entcode.And(database.In(entcode.FieldFamily, families), entcode.Or(entcode.AnyCase(true), hasText))
}

// codeAt returns a code that is not stored, for relatedTo.
func codeAt(domainName, text string) *ent.Code {
	return &ent.Code{Text: text, Family: shortcode.Family(domainName, text)}
}

// lockAliases keeps every other owner from claiming an alias, and loads the codes that are related to the wanted ones
// into u.families. A unit of work calls it once, before it adds any code.
func (u *unitOfWork) lockAliases(ctx context.Context, wanted ...*ent.Code) error {
	if len(wanted) == 0 {
		return nil
	}
	if err := u.tx.Lock(ctx, "aliases"); err != nil {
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
	alias, family := shortcode.Spelling{Text: text, AnyCase: true}, shortcode.Family(l.Domain, text)
	old, err := codesReplacedBy(alias, u.families[family], u.caller.OwnerID(), l.ID)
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
			u.families[family] = slices.DeleteFunc(u.families[family], func(c *ent.Code) bool { return c == code })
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
	u.addCode(l, alias)
	return nil
}

// addCode adds a free code to a link, in memory.
func (u *unitOfWork) addCode(l *ent.Link, s shortcode.Spelling) *ent.Code {
	code := &ent.Code{Text: s.Text, Family: shortcode.Family(l.Domain, s.Text), AnyCase: s.AnyCase}
	l.Edges.Codes = append(slices.Clip(l.Edges.Codes), code)
	u.families[code.Family] = append(u.families[code.Family], code)
	return code
}

// publishCodes tells every node's cache to load the link again.
func (u *unitOfWork) publishCodes(l *ent.Link) {
	for _, code := range l.Edges.Codes {
		u.tx.Publish(database.Codes, code.Family)
	}
}
