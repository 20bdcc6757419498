package visitor

import (
	"strings"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

const officeBot = "Microsoft Office"

// WithLinkCheckAsBot returns a bot's facts if the user agent is Microsoft Office's, and otherwise the same facts.
//
// Office requests a clicked link itself, often several times, and then has a browser open the address at which it
// ended. After a redirect that is the destination, so its request stands for the person. But where it gets a page
// instead, the browser opens the short link.
func WithLinkCheckAsBot(facts visit.Facts, userAgent string) visit.Facts {
	if facts.Bot != "" || !isOffice(lowerASCII(truncate(userAgent))) {
		return facts
	}
	return visit.Facts{Bot: officeBot, Referrer: facts.Referrer, Country: facts.Country}
}

func isOffice(ua string) bool {
	// Some versions do not name themselves, and use Windows' own Internet Explorer, which then claims to be version 7.
	embedsExplorer := strings.Contains(ua, "msie 7.0") && strings.Contains(ua, "trident/")
	return embedsExplorer ||
		containsAny(ua, "ms-office", "msoffice", "microsoft office", "microsoft outlook") ||
		startsWithAny(ua, "outlook", "word/", "excel/", "powerpoint/", "onenote/", "microsoft%20")
}
