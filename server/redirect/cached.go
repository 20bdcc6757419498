package redirect

import (
	"strings"

	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// CachedRedirect is a redirect that has been counted, and is yet to be sent. Its texts have no line ends.
type CachedRedirect struct {
	Status                 int
	Location, CacheControl string
}

// RedirectFromCache answers a GET or HEAD request for a cached, working link that has no controls. It does not
// allocate or keep its arguments. For any other request it counts nothing and reports false: use ServeHTTP then.
func (h *Handler) RedirectFromCache(host, path string, r visitor.Request) (_ CachedRedirect, ok bool) {
	now := h.Now()
	on := h.Domains.ForHost(host)
	t, _ := h.Resolver.Cached(on.Name, codeInPath(path, on))
	if t == nil || !t.Enabled || t.Controls != nil || on.Retired || expired(t, now) || h.blocked(t) {
		return CachedRedirect{}, false
	}
	if strings.ContainsAny(t.Location[0], "\r\n") { // Only an edit of the database could store that.
		return CachedRedirect{}, false
	}
	r = h.Classifier.WithClient(r)
	h.Counter.Record(h.newClick(t, r, h.Classifier.Classify(r), now))
	h.observe(t.Status, now)
	return CachedRedirect{Status: t.Status, Location: t.Location[0], CacheControl: cacheControl(t, now)[0]}, true
}
