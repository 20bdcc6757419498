package link

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// landing is work that has read all that a batch of arrivals could collide with.
type landing struct {
	*work
	rehearsed, marks marks
	own              map[int64]*ent.Link // The caller's links that have one of the families, by id.
	stored           map[*ImportRow]*ent.Link
}

func (l *landing) read(ctx context.Context, arrivals []*ImportRow) error {
	var (
		families    []string
		hashes, ids []int64
	)
	for _, a := range arrivals {
		if len(a.Link.Edges.Codes) == 0 {
			hashes = append(hashes, urlHash(a.Link.URL))
		}
		for _, code := range a.Link.Edges.Codes {
			families = append(families, code.Family)
		}
	}
	if err := l.lockAliases(ctx, families...); err != nil {
		return err
	}
	for _, family := range l.families {
		for _, code := range family {
			ids = append(ids, code.LinkID)
		}
	}
	for column, values := range map[string][]int64{entlink.FieldID: ids, entlink.FieldURLHash: hashes} {
		links, err := l.tx.Link.Query().Where(ownedBy(l.caller), database.In(column, values)).All(ctx)
		if err != nil {
			return err
		}
		for _, found := range links {
			l.own[found.ID] = found
			l.marks.add(found)
		}
	}
	return nil
}

func (l *landing) marked(mark int64) (url int64, ok bool) {
	url, ok = l.marks[mark]
	if !ok {
		url, ok = l.rehearsed[mark]
	}
	return url, ok
}

func (l *landing) judge(arriving *ent.Link) (Outcome, string) {
	if len(arriving.Edges.Codes) == 0 {
		if _, there := l.marked(likeness(arriving, arriving.Title)); there {
			return Existing, ""
		}
	}
	var lacking []string
	for i, code := range arriving.Edges.Codes {
		there, conflict := l.judgeCode(code, urlHash(arriving.URL))
		if slices.ContainsFunc(arriving.Edges.Codes[:i], func(c *ent.Code) bool {
			return c.Family == code.Family && !shortcode.Coexist(spelling(c), spelling(code))
		}) {
			return Invalid, fmt.Sprintf("The code “%s” is given twice.", code.Text)
		}
		if conflict != "" {
			return Conflict, fmt.Sprintf("The code “%s” %s.", code.Text, conflict)
		}
		if !there {
			lacking = append(lacking, code.Text)
		}
	}
	switch len(lacking) {
	case len(arriving.Edges.Codes):
		return New, ""
	case 0:
		return Existing, ""
	default:
		return Conflict, "You have this link, but without the code “" + lacking[0] + "”. An import changes no link: add the code yourself, or import it alone."
	}
}

// judgeCode says whether the caller has the code for this destination already, or else what stands in its way.
func (l *landing) judgeCode(code *ent.Code, url int64) (there bool, conflict string) {
	const elsewhere, otherCase = "is yours already, with another destination", "differs only in letter case from one of yours"
	if other, ok := l.marked(exactMark(code)); ok && other == url {
		return true, ""
	} else if ok {
		return false, elsewhere
	}
	for _, old := range l.families[code.Family] {
		if own := l.own[old.LinkID]; own != nil && old.Text == code.Text {
			if urlHash(own.URL) == url {
				return true, ""
			}
			return false, elsewhere
		}
	}
	if _, ok := l.marked(anyCaseMark(code)); ok && code.AnyCase {
		return false, otherCase
	}
	for _, old := range l.families[code.Family] {
		switch own := l.own[old.LinkID]; {
		case own != nil && !own.Blocked && !shortcode.Coexist(spelling(code), spelling(old)):
			return false, otherCase
		case (own == nil || own.Blocked) && old.FormerOwnerID != l.caller.OwnerID() && shortcode.Conflicts(spelling(code), spelling(old)):
			return false, "is taken"
		}
	}
	return false, ""
}

// enter works on copies, since a transaction may have to start again.
func (l *landing) enter(ctx context.Context, arrivals []*ImportRow) error {
	var (
		tags       []string
		tombstones []int64
		unnamed    []*ent.Link
	)
	l.stored = map[*ImportRow]*ent.Link{}
	for _, a := range arrivals {
		tags = append(tags, a.Link.TagNames...)
		if len(a.Link.Edges.Codes) == 0 {
			unnamed = append(unnamed, a.Link)
		}
		for _, code := range a.Link.Edges.Codes {
			for _, old := range l.families[code.Family] {
				if old.FormerOwnerID == l.caller.OwnerID() && !shortcode.Coexist(spelling(code), spelling(old)) {
					tombstones = append(tombstones, old.ID)
				}
			}
			l.families[code.Family] = append(l.families[code.Family], code)
		}
	}
	if _, err := l.tx.Code.Delete().Where(database.In(entcode.FieldID, tombstones)).Exec(ctx); err != nil {
		return err
	}
	if err := l.readTags(ctx, tags); err != nil {
		return err
	}
	minted, err := l.mintFor(ctx, unnamed)
	for i := 0; i < len(arrivals) && err == nil; i++ {
		fresh := new(*arrivals[i].Link)
		if len(fresh.Edges.Codes) == 0 {
			code := l.attach(fresh, minted.take(fresh))
			code.Clicks, code.LastClickedAt = fresh.Clicks, database.NilIfNever(fresh.LastClickedAt)
		}
		fresh.PrimaryCode, l.stored[arrivals[i]] = cmp.Or(fresh.PrimaryCode, fresh.Edges.Codes[0].Text), fresh
		err = l.enterNew(ctx, fresh)
	}
	return err
}
