package visitor

import "strings"

// A user agent is a bot's if it is shaped like no browser or app, or if it has a sign of one.
// Lists of bots go stale within weeks, so products are named here only if they show no general sign.

// botWords are parts of words by which programs describe their job.
var botWords = []string{
	"bot", "crawl", "spider", "scrap", "slurp", "fetch", "archiv", "index", "harvest", "extract", "parser",
	"preview", "thumbnail", "screenshot", "snapshot", "capture", "render", "favicon", "proxy",
	"scan", "check", "monitor", "uptime", "synthetic", "inspect", "validat", "verif", "audit", "analyz", "analys",
	"probe", "survey", "research", "insights", "optimiz", "test", "finder", "agent", "feed", "rss", "sitemap", "seo",
	"headless", "webhook", "transcoder", "aggregator", "subscribers", "google-", "-google",
}

// posers add nothing but their own name to a browser's user agent.
var posers = []string{
	"phantomjs", "slimerjs", "selenium", "playwright", "puppeteer", "cypress/", "jsdom/", "wkhtmlto", " splash ",
	"lighthouse", "ptst/", "gtmetrix", "pingdom", "statuscake", "site24x7", "datadog", "newrelic", "catchpoint",
	"dareboost", "dejaclick", "dmbrowser", "rigor)", "hotjar", "silktide", "siteimprove", "linktiger", "marketgoo", "datanyze",
	"hardenize", "securityheaders", "nikto", "acunetix", "nessus", "openvas", "watchtowr",
	"googleother", "googleweblight", "google page speed", "facebookexternalhit", "mastodon/", "-user/",
}

// innocentWords belong to phones and apps, and hold one of the bot words by chance.
var innocentWords = strings.NewReplacer(
	"cubot", "", "botim", "", "fubotv", "", "abbott", "", "camscanner", "", "checkout", "", "seoul", "", "latest", "", "fastest", "", "testflight", "",
	"useragent", "", "user-agent", "", "user_agent", "", "mozacfetch", "", "google-tr", "",
)

func hasBotSign(ua string) bool {
	ua = withoutModel(ua)
	// The second search is there so that only an agent with a bot word pays for the replacing.
	if containsAny(ua, botWords...) && containsAny(innocentWords.Replace(ua), botWords...) {
		return true
	}
	return hasContact(ua) || claimsCompatibility(ua) || signsInEngine(ua) || containsAny(ua, posers...)
}

// withoutModel drops the "MODEL Build/ID" of an Android device, since makers call their phones anything.
func withoutModel(ua string) string {
	before, after, found := strings.Cut(ua, " build/")
	start, end := strings.LastIndexAny(before, ";("), strings.IndexAny(after, ";)")
	if !found || start < 0 || end < 0 {
		return ua
	}
	return before[:start+1] + after[end:]
}

// hasContact finds the URL, e-mail address or bare domain with which a polite bot says who runs it.
func hasContact(ua string) bool {
	if containsAny(ua, "://", "www.", "mailto:", "[at]", "(at)") {
		return true
	}
	// An app around a web view may well be named after its domain.
	if strings.Contains(ua, "; wv)") {
		return false
	}
	for dot := 1; dot < len(ua); dot++ {
		if ua[dot] != '.' || (!isLetter(ua[dot-1]) && !isDigit(ua[dot-1])) {
			continue
		}
		end := dot + 1
		for end < len(ua) && isLetter(ua[end]) {
			end++
		}
		// What goes on is a package name or a version, such as jp.co.example or 1.0.de2.
		goesOn := end < len(ua) && (isDigit(ua[end]) || (ua[end] == '.' && end+1 < len(ua) && isLetter(ua[end+1])))
		if !goesOn && isCommonTLD(ua[dot+1:end]) {
			return true
		}
	}
	return false
}

func isCommonTLD(word string) bool {
	switch word {
	case "com", "net", "org", "edu", "gov", "info", "io", "ai", "co", "ly", "eu", "uk", "de", "fr", "nl", "pl", "cz", "ru", "jp":
		return true
	}
	return false
}

// claimsCompatibility finds "(compatible; Name)". Only a few old browsers write that,
// and Microsoft Office, which follows a clicked link itself before it hands over to a browser.
func claimsCompatibility(ua string) bool {
	_, claim, found := strings.Cut(ua, "compatible")
	if !found {
		return false
	}
	claim = strings.TrimPrefix(strings.TrimLeft(claim, ";, "), "u; ")
	return !startsWithAny(claim, "msie ", "konqueror", "icab", "netpositive", "opera", "omniweb", "abrowse", "polaris", "teleca", "ms-office") ||
		strings.Contains(claim, "compatible; ") && !strings.Contains(claim, "compatible; msie")
}

// signsInEngine finds a name slipped into "(KHTML, like Gecko)", which browsers leave as it is.
func signsInEngine(ua string) bool {
	_, rest, found := strings.Cut(ua, "khtml, like gecko")
	return found && startsWithAny(rest, ";", ",") && !startsWithAny(strings.TrimLeft(rest, ";, "), "safari", "like ")
}

// shapedForPeople reports whether a user agent looks like a browser's or an app's at all.
func shapedForPeople(ua string) bool {
	switch {
	// WhatsApp makes its previews on the sender's phone, and opens links in a browser.
	case strings.HasPrefix(ua, "whatsapp"):
		return false
	// No real Chrome forgets its engine.
	case strings.Contains(ua, " chrome/") && !strings.Contains(ua, "webkit"):
		return false
	case onPersonalDevice(ua) || startsWithAny(ua, plainClients...):
		return true
	}
	_, details, found := strings.Cut(ua, "(")
	if !found {
		return false
	}
	onDesktop := containsAny(details, "windows", "win10", "macintosh", "mac ", "macos", "x11")
	if !strings.HasPrefix(ua, "mozilla/") {
		return onDesktop || containsAny(ua, "browser", "webkit/")
	}
	// Only the oldest browsers stop after the brackets without naming an engine or themselves.
	_, products, _ := strings.Cut(details, ")")
	return containsAny(details, "gecko", "webkit", "msie", "trident/", "presto/", "browser") ||
		(onDesktop && strings.Contains(products, "/")) ||
		(startsWithAny(ua, "mozilla/2", "mozilla/3", "mozilla/4") && strings.Contains(details, ";"))
}

// onPersonalDevice finds platforms that are in people's hands and homes, and not in data centres.
func onPersonalDevice(ua string) bool {
	return containsAny(ua, "android", "iphone", "ipad", "(ios", " ios", "/ios", "windows phone", "cfnetwork/", "midp", "symbian", "blackberry",
		"nokia", "docomo/", "up.browser", "ucweb", "netfront", "opera mini", "amiga", "morphos", "sonos/") || containsAny(ua, televisions...)
}

// plainClients are used by people, though they neither start with "Mozilla" nor always name a platform.
var plainClients = []string{
	"opera/", "lynx", "links ", "elinks", "w3m/", "dillo/", "netsurf/", "midori/", "mozacfetch/", "microsoft office/",
}
