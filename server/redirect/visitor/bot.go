package visitor

import "strings"

// A user agent is a bot's if it looks like no browser or app, or if it has a typical sign of a bot.
// Lists of bots go stale within weeks, so products are named here only if they show no general sign.

// botWords are parts of words by which programs describe their job.
var botWords = []string{
	"bot", "crawl", "spider", "scrap", "slurp", "fetch", "archiv", "index", "harvest", "extract", "parser",
	"preview", "thumbnail", "screenshot", "snapshot", "capture", "render", "favicon", "proxy",
	"scan", "check", "monitor", "uptime", "synthetic", "inspect", "validat", "verif", "audit", "analyz", "analys",
	"probe", "survey", "research", "insights", "optimiz", "test", "finder", "agent", "feed", "rss", "sitemap", "seo",
	"headless", "webhook", "transcoder", "aggregator", "subscribers", "google-", "-google",
}

// automationNames are programs that add only their own name to a browser's user agent.
var automationNames = []string{
	"phantomjs", "slimerjs", "selenium", "playwright", "puppeteer", "cypress/", "jsdom/", "wkhtmlto", " splash ",
	"lighthouse", "ptst/", "gtmetrix", "pingdom", "statuscake", "site24x7", "datadog", "newrelic", "catchpoint",
	"dareboost", "dejaclick", "dmbrowser", "rigor)",
	"hotjar", "silktide", "siteimprove", "linktiger", "marketgoo", "datanyze",
	"hardenize", "securityheaders", "nikto", "acunetix", "nessus", "openvas", "watchtowr",
	"googleother", "googleweblight", "google page speed", "facebookexternalhit", "mastodon/", "-user/",
}

// falsePositives belong to phones and apps, and hold one of the bot words by chance.
var falsePositives = strings.NewReplacer(
	"cubot", "", "botim", "", "fubotv", "", "abbott", "", "camscanner", "", "checkout", "",
	"seoul", "", "latest", "", "fastest", "", "testflight", "",
	"useragent", "", "user-agent", "", "user_agent", "", "mozacfetch", "", "google-tr", "",
)

func looksAutomated(ua string) bool {
	ua = withoutModel(ua)
	// The second search is there so that only an agent with a bot word pays for the replacing.
	if containsAny(ua, botWords...) && containsAny(falsePositives.Replace(ua), botWords...) {
		return true
	}
	return hasContact(ua) || claimsCompatibility(ua) || hasNameInEngine(ua) || containsAny(ua, automationNames...)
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
	// An app around a web view may well be named after its domain, and Facebook's names a carrier like Telekom.de.
	if containsAny(ua, "; wv)", "fban/") {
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
		// A name that continues is a package name or a version, such as jp.co.example or 1.0.de2.
		digitFollows := end < len(ua) && isDigit(ua[end])
		labelFollows := end+1 < len(ua) && ua[end] == '.' && isLetter(ua[end+1])
		if !digitFollows && !labelFollows && isCommonTLD(ua[dot+1:end]) {
			return true
		}
	}
	return false
}

func isCommonTLD(word string) bool {
	switch word {
	case "com", "net", "org", "edu", "gov", "info", "io", "ai", "co", "ly",
		"eu", "uk", "de", "fr", "nl", "pl", "cz", "ru", "jp":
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
	hasSecondClaim := strings.Contains(claim, "compatible; ") && !strings.Contains(claim, "compatible; msie")
	return hasSecondClaim || !startsWithAny(claim, compatibleBrowsers...)
}

var compatibleBrowsers = []string{
	"msie ", "konqueror", "icab", "netpositive", "opera", "omniweb", "abrowse", "polaris", "teleca", "ms-office",
}

// hasNameInEngine finds a name inserted into "(KHTML, like Gecko)", which browsers leave as it is.
func hasNameInEngine(ua string) bool {
	_, rest, found := strings.Cut(ua, "khtml, like gecko")
	return found && startsWithAny(rest, ";", ",") && !startsWithAny(strings.TrimLeft(rest, ";, "), "safari", "like ")
}

// looksLikeBrowserOrApp reports whether a user agent looks like a browser's or an app's at all.
func looksLikeBrowserOrApp(ua string) bool {
	switch {
	// WhatsApp makes its previews on the sender's phone, and opens links in a browser.
	case strings.HasPrefix(ua, "whatsapp"):
		return false
	// A real Chrome always names its engine.
	case strings.Contains(ua, " chrome/") && !strings.Contains(ua, "webkit"):
		return false
	case onPersonalDevice(ua) || startsWithAny(ua, simpleBrowsers...):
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

// personalDevices are platforms that people use, and that do not run in data centres.
var personalDevices = []string{
	"android", "iphone", "ipad", "(ios", " ios", "/ios", "windows phone", "cfnetwork/", "midp", "symbian", "blackberry",
	"nokia", "docomo/", "up.browser", "ucweb", "netfront", "opera mini", "amiga", "morphos", "sonos/",
}

func onPersonalDevice(ua string) bool {
	return containsAny(ua, personalDevices...) || containsAny(ua, tvSubstrings...)
}

// simpleBrowsers are used by people, though they neither start with "Mozilla" nor always name a platform.
var simpleBrowsers = []string{
	"opera/", "lynx", "links ", "elinks", "w3m/", "dillo/", "netsurf/", "midori/", "mozacfetch/", "microsoft office/",
}
