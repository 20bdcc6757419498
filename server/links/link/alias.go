package link

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func spelling(code *ent.Code) shortcode.Spelling {
	return shortcode.Spelling{Text: code.Text, AnyCase: code.AnyCase}
}

// match returns the code that the address means among its family, or nil.
func match(address string, family []*ent.Code) *ent.Code {
	if i := shortcode.Match(address, family, func(c **ent.Code) shortcode.Spelling { return spelling(*c) }); i >= 0 {
		return family[i]
	}
	return nil
}

// displaced returns the codes that an alias would replace: the link's own, and
// the caller's tombstones. If any other stands in its way, the alias is taken.
func displaced(family []*ent.Code, alias shortcode.Spelling, caller account.Caller, linkID int64) (old []*ent.Code, _ error) {
	for _, code := range family {
		if !shortcode.Conflicts(alias, spelling(code)) {
			continue
		}
		if code.FormerOwnerID != caller.OwnerID() && (linkID == 0 || code.LinkID != linkID) {
			return nil, fault.At("alias", fault.Taken, "The alias “%s” is taken.", alias.Text)
		}
		old = append(old, code)
	}
	return old, nil
}

func (w *work) readFamilies(ctx context.Context, families []string) error {
	var names []string
	for _, name := range families {
		if w.families[name] == nil {
			names, w.families[name] = append(names, name), []*ent.Code{}
		}
	}
	if names == nil {
		return nil
	}
	found, err := w.tx.Code.Query().Where(database.In(entcode.FieldFamily, names)).All(ctx)
	for _, code := range found {
		w.families[code.Family] = append(w.families[code.Family], code)
	}
	return err
}

// lockAliases keeps every other owner from claiming an alias, and reads what is in the families of some.
func (w *work) lockAliases(ctx context.Context, families ...string) error {
	if len(families) == 0 {
		return nil
	}
	if err := w.tx.Lock(ctx, "aliases"); err != nil {
		return err
	}
	return w.readFamilies(ctx, families)
}

// claim makes an alias that lockAliases has seen the link's primary code.
func (w *work) claim(ctx context.Context, l *ent.Link, text string) error {
	alias, family := shortcode.Spelling{Text: text, AnyCase: true}, shortcode.Family(l.Domain, text)
	old, err := displaced(w.families[family], alias, w.caller, l.ID)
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
			w.families[family] = slices.DeleteFunc(w.families[family], func(c *ent.Code) bool { return c == code })
			if err := w.tx.Code.DeleteOneID(code.ID).Exec(ctx); err != nil {
				return err
			}
		}
	}
	if len(own) > 0 {
		// The link has the alias in another letter case, and keeps its clicks.
		return w.tx.Code.UpdateOneID(own[0].ID).SetText(text).Exec(ctx)
	}
	w.attach(l, alias)
	return nil
}

// mint returns n generated codes whose families are unused on the domain.
func (w *work) mint(ctx context.Context, domainName string, n int) (free []shortcode.Spelling, _ error) {
	for len(free) < n {
		candidates, families := make([]shortcode.Spelling, n-len(free)), make([]string, n-len(free))
		for i := range candidates {
			code, err := w.minter.Next()
			if err != nil {
				return nil, err
			}
			candidates[i], families[i] = code, shortcode.Family(domainName, code.Text)
		}
		if err := w.readFamilies(ctx, families); err != nil {
			return nil, err
		}
		for i, code := range candidates {
			if len(w.families[families[i]]) == 0 {
				free = append(free, code)
			}
		}
	}
	return free, nil
}

// supply holds generated codes by domain, so that a batch needs one query for them.
type supply map[string][]shortcode.Spelling

// mintFor returns a code for each of the links.
func (w *work) mintFor(ctx context.Context, links []*ent.Link) (minted supply, err error) {
	wanted := map[string]int{}
	for _, l := range links {
		wanted[l.Domain]++
	}
	minted = supply{}
	for name, n := range wanted {
		minted[name], err = w.mint(ctx, name, n)
		if err != nil {
			return nil, err
		}
	}
	return minted, nil
}

func (s supply) take(l *ent.Link) (code shortcode.Spelling) {
	code, s[l.Domain] = s[l.Domain][0], s[l.Domain][1:]
	return code
}

// attach adds a free code to a link, in memory.
func (w *work) attach(l *ent.Link, s shortcode.Spelling) *ent.Code {
	code := &ent.Code{Text: s.Text, Family: shortcode.Family(l.Domain, s.Text), AnyCase: s.AnyCase}
	l.Edges.Codes = append(slices.Clip(l.Edges.Codes), code)
	w.families[code.Family] = append(w.families[code.Family], code)
	return code
}

func (w *work) announce(l *ent.Link) {
	for _, code := range l.Edges.Codes {
		w.tx.Publish(database.Codes, code.Family)
	}
}

func (w *work) storeCodes(ctx context.Context) error {
	var fresh []database.Row
	for _, e := range w.entries {
		w.announce(e.link)
		for _, code := range e.link.Edges.Codes {
			if code.ID == 0 {
				fresh = append(fresh, database.Row{
					entcode.FieldLinkID:        e.link.ID,
					entcode.FieldText:          code.Text,
					entcode.FieldFamily:        code.Family,
					entcode.FieldAnyCase:       code.AnyCase,
					entcode.FieldChannel:       code.Channel,
					entcode.FieldUtmSource:     code.UtmSource,
					entcode.FieldClicks:        code.Clicks,
					entcode.FieldLastClickedAt: code.LastClickedAt,
				})
			}
		}
	}
	return w.tx.Insert(ctx, entcode.Table, fresh)
}
