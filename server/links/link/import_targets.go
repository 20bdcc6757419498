package link

import (
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// A row whose destination is one of the server's short URLs is a further code. Its target is the link at that address.

// target is what an import must know of a link to give it a further code. A dry run keeps one for each new code.
type target struct {
	// id is the link's, or a hash if a dry run would have made it.
	id, urlHash int64
	// codes does not count those that the batch, or the dry run, has added.
	codes, redirectStatus          int16
	forwardQuery, trashed, blocked bool
}

func targetOf(l *ent.Link, id int64) target {
	return target{
		id: id, urlHash: hashText(l.URL), codes: int16(len(l.Edges.Codes)), redirectStatus: int16(l.RedirectStatus),
		forwardQuery: l.ForwardQuery, trashed: isTrashed(l), blocked: l.Blocked,
	}
}

// targets holds links by the targetKey of each of their codes.
type targets map[int64]target

func (t targets) add(codes []*ent.Code, to target) {
	for _, code := range codes {
		t[targetKey(code)] = to
	}
}

func targetKey(code *ent.Code) int64 {
	if code.AnyCase {
		return anyCaseCodeKey(code)
	}
	return exactCodeKey(code)
}

// keysReaching returns the targetKey of each code that could answer at an address, the best match first.
func keysReaching(address *ent.Code) (keys []int64) {
	for _, text := range shortcode.ExactTexts(address.Text) {
		keys = append(keys, exactCodeKey(&ent.Code{Family: address.Family, Text: text}))
	}
	return append(keys, anyCaseCodeKey(address))
}

// targetAddress returns the short URL that a row with codes leads to, as a code that is not stored, or else nil.
func (s *Service) targetAddress(row *ImportRow) *ent.Code {
	if len(row.Link.Edges.Codes) == 0 {
		return nil
	}
	short := s.parseShortURL(strings.TrimSpace(row.Link.URL))
	// An earlier release took a www. name for another site's, and its exports must open whole.
	if short == nil || short.afterWWW && row.Exported {
		return nil
	}
	if !shortcode.CouldBeCode(short.address) || shortcode.Reserved(short.address) {
		return nil
	}
	return codeAt(short.domainName, short.address)
}

// OrderChains returns the indexes of further codes, so that each comes after the one that it leads to. It marks those
// that lead into a loop.
func OrderChains(rows []*ImportRow) (order []int) {
	byKey := map[int64]int{}
	for i, row := range slices.Backward(rows) { // Of two rows with one code, the first gets it.
		for _, code := range row.Link.Edges.Codes {
			byKey[targetKey(code)] = i
		}
	}
	next := func(i int) int {
		for _, key := range keysReaching(rows[i].target) {
			if j, found := byKey[key]; found {
				return j
			}
		}
		return -1
	}
	visited := make([]bool, len(rows))
	for start := range rows {
		var chain []int
		end := start
		for ; end >= 0 && !visited[end]; end = next(end) {
			visited[end] = true
			chain = append(chain, end)
		}
		loops := end >= 0 && (rows[end].loops || slices.Contains(chain, end))
		for _, i := range slices.Backward(chain) {
			rows[i].loops = loops
			order = append(order, i)
		}
	}
	return order
}
