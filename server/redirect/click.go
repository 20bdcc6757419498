package redirect

import (
	"time"

	"github.com/linnetlinks/linnet/server/clicks/counter"
	"github.com/linnetlinks/linnet/server/platform/visit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// visitorHash is the same for one address, user agent and link throughout a UTC day, on every node. It works whether
// or not visitors are counted.
func (h *Handler) visitorHash(r visitor.Request, linkID int64, now time.Time) uint64 {
	return h.Salt.Hash(now, h.Classifier.Client(r), r.Header.Last("User-Agent"), linkID)
}

// newClick returns the click for a request. It names its visitor only if that is a person, and visitors are counted.
func (h *Handler) newClick(t *cache.Target, r visitor.Request, facts visit.Facts, now time.Time) counter.Click {
	click := counter.Click{LinkID: t.LinkID, CodeID: t.CodeID, At: now, Facts: facts}
	if facts.Bot == "" && h.CountsVisitors() {
		click.Visitor = max(1, uint32(h.visitorHash(r, t.LinkID, now)))
	}
	return click
}

func (v *request) count(facts visit.Facts) {
	click := v.newClick(v.target, visitor.FromHTTP(v.r), facts, v.now)
	click.Rule, click.Variant = v.rule, v.variant
	v.Counter.Record(click)
}
