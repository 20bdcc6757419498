package link

import (
	"testing"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestCodesReplacedByAnAlias(t *testing.T) {
	const owner, ownLink, otherLink = 1, 10, 20
	for name, c := range map[string]struct {
		old      ent.Code
		linkID   int64
		replaced int
		taken    bool
	}{
		"another link's alias":            {old: ent.Code{Text: "SALE", AnyCase: true, LinkID: otherLink}, taken: true},
		"another link's exact code":       {old: ent.Code{Text: "sale", LinkID: otherLink}, taken: true},
		"an exact code in another case":   {old: ent.Code{Text: "Sale", LinkID: otherLink}},
		"somebody else's tombstone":       {old: ent.Code{Text: "sale", FormerOwnerID: 2}, taken: true},
		"the tombstone of a blocked link": {old: ent.Code{Text: "sale"}, taken: true},
		"the owner's tombstone":           {old: ent.Code{Text: "sale", FormerOwnerID: owner}, replaced: 1},
		"the link's own alias": {
			old: ent.Code{Text: "SALE", AnyCase: true, LinkID: ownLink}, linkID: ownLink, replaced: 1,
		},
		"a tombstone, for a stored link": {old: ent.Code{Text: "sale"}, linkID: ownLink, taken: true},
	} {
		alias := shortcode.Spelling{Text: "sale", AnyCase: true}
		replaced, err := codesReplacedBy(alias, []*ent.Code{&c.old}, owner, c.linkID)
		if len(replaced) != c.replaced || fault.Is(err, fault.Taken) != c.taken {
			t.Errorf("%s: got %v, %v", name, replaced, err)
		}
	}
}
