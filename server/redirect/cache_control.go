package redirect

import (
	"net/http"
	"strconv"
	"time"

	"github.com/linnetlinks/linnet/server/redirect/cache"
)

var noStore = []string{"no-store"}

// permanentLifetime bounds how long a browser may skip Linnet after a permanent
// redirect. Left unbounded, it would never see an edit.
const permanentLifetime = time.Hour

var permanentCacheControl = maxAge(permanentLifetime)

func maxAge(lifetime time.Duration) []string {
	return []string{"private, max-age=" + strconv.Itoa(int(lifetime.Seconds()))}
}

func cacheControl(target *cache.Target, now time.Time) []string {
	switch {
	case target.Status == http.StatusFound || target.Status == http.StatusTemporaryRedirect:
		return noStore
	case !target.ExpiresAt.IsZero() && target.ExpiresAt.Sub(now) < permanentLifetime:
		return maxAge(target.ExpiresAt.Sub(now))
	default:
		return permanentCacheControl
	}
}
