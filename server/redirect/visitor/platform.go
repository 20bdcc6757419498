package visitor

import "strings"

// systems lists a system before any that it also mentions: Windows Phone claims to be Android, Android mentions
// Linux, and iOS is "like Mac OS X".
var systems = nameTable{
	{"Windows", []string{"windows", "win10", "win9", "winnt"}},
	{"HarmonyOS", []string{"harmonyos", "openharmony"}},
	{"KaiOS", []string{"kaios"}},
	{"Android", []string{"android"}},
	{"iOS", []string{"iphone", "ipad", "ipod", "(ios", " ios"}},
	{"ChromeOS", []string{"cros x", "cros a", "cros i"}},
	{"macOS", []string{"macintosh", "mac os", "macos", "mac_powerpc"}},
	{"Tizen", []string{"tizen"}},
	{"webOS", []string{"web0s", "webos"}},
	{"BSD", []string{"freebsd", "openbsd", "netbsd"}},
	{"Linux", []string{"linux", "ubuntu"}},
}

// browsers has apps first, then browsers built on another, since each also mentions those below it.
var browsers = nameTable{
	{"Instagram", []string{"instagram"}},
	{"Facebook", []string{"fban/", "fbav/", "fb_iab", "metaiab"}},
	{"TikTok", []string{"musical_ly", "bytedancewebview", "tiktok"}},
	{"Snapchat", []string{"snapchat"}},
	{"LinkedIn", []string{"linkedinapp"}},
	{"Pinterest", []string{"pinterest"}},
	{"X", []string{"twitter"}},
	{"WeChat", []string{"micromessenger"}},
	{"LINE", []string{" line/"}},
	{"Google app", []string{" gsa/"}},
	{"Edge", []string{"edg/", "edge/", "edga/", "edgios/"}},
	{"Opera", []string{"opr/", "opt/", "opx/", "opios/", "opera"}},
	{"Samsung Internet", []string{"samsungbrowser"}},
	{"Yandex Browser", []string{"yabrowser", "yasearchbrowser"}},
	{"UC Browser", []string{"ucbrowser", "ucweb"}},
	{"Huawei Browser", []string{"huaweibrowser"}},
	{"Mi Browser", []string{"miuibrowser"}},
	{"QQ Browser", []string{"qqbrowser"}},
	{"DuckDuckGo", []string{"duckduckgo", "ddg/"}},
	{"Vivaldi", []string{"vivaldi"}},
	{"Brave", []string{"brave"}},
	{"Silk", []string{"silk/"}},
	{"In-app browser", []string{"; wv)", "electron/"}},
	{"Firefox", []string{"firefox/", "fxios/", "focus/"}},
	{"Internet Explorer", []string{"msie ", "trident/"}},
	{"Chrome", []string{"chrome/", "crios/", "chromium/"}},
}

// tvSubstrings include consoles and streaming sticks, which show on one.
var tvSubstrings = []string{
	"smart-tv", "smarttv", " tv ", " tv;", " tv)", "googletv", "appletv", "tvos", "hbbtv", "bravia", "vizio", "web0s",
	"roku", "crkey", "chromecast", "; aft", "playstation", "xbox", "nintendo",
}

func browserOf(ua, os string) string {
	if browser := browsers.find(ua); browser != "" {
		return browser
	}
	// Everything built on WebKit says "Safari", but on Apple's systems an app's web view leaves it out.
	switch {
	case os != "iOS" && os != "macOS":
		return ""
	case strings.Contains(ua, "safari/"):
		return "Safari"
	case strings.Contains(ua, "webkit"):
		return "In-app browser"
	}
	return ""
}

func deviceOf(ua, os string) string {
	switch {
	case containsAny(ua, tvSubstrings...):
		return "TV"
	// Internet Explorer said "Tablet PC" on any computer that could take a pen.
	case os != "Windows" && containsAny(ua, "ipad", "tablet", "kindle", "; kf", "; sm-t", "; sm-x"):
		return "Tablet"
	case containsAny(ua, "mobi", "phone", "ipod", "midp", "opera mini", "symbian", "blackberry"):
		return "Mobile"
	}
	switch os {
	case "Android":
		// Browsers on Android leave out "Mobile" on tablets. Apps do not say.
		if strings.HasPrefix(ua, "mozilla/") {
			return "Tablet"
		}
		return "Mobile"
	case "iOS":
		return "Mobile"
	case "Windows", "macOS", "Linux", "ChromeOS", "BSD":
		return "Desktop"
	}
	return ""
}
