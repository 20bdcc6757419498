package visitor

import (
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

const (
	blink      = " AppleWebKit/537.36 (KHTML, like Gecko) "
	webKit     = " AppleWebKit/605.1.15 (KHTML, like Gecko) "
	chrome     = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + blink + "Chrome/140.0.0.0 Safari/537.36"
	firefox    = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
	iPhone     = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X)" + webKit
	iPad       = "Mozilla/5.0 (iPad; CPU OS 18_5 like Mac OS X)" + webKit
	mac        = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" + webKit
	chromebook = "Mozilla/5.0 (X11; CrOS x86_64 14541.0.0)" + blink
	penPC      = "Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; .NET CLR 2.0; Tablet PC 2.0)"
)

func webView(app string) string {
	return android("Pixel 9 Build/AP4A; wv", "Mobile Safari/537.36 "+app)
}

func android(model, ending string) string {
	return "Mozilla/5.0 (Linux; Android 14; " + model + ")" + blink + "Chrome/140.0.0.0 " + ending
}

func TestPeopleAndTools(t *testing.T) {
	for _, c := range []struct{ ua, device, browser, os string }{
		{chrome, "Desktop", "Chrome", "Windows"},
		{chrome + " Edg/140.0.0.0", "Desktop", "Edge", "Windows"},
		{chrome + " OPR/120.0.0.0", "Desktop", "Opera", "Windows"},
		{firefox, "Desktop", "Firefox", "Linux"},
		{mac + "Version/18.5 Safari/605.1.15", "Desktop", "Safari", "macOS"},
		{chromebook + "Chrome/140.0.0.0 Safari/537.36", "Desktop", "Chrome", "ChromeOS"},
		{penPC, "Desktop", "Internet Explorer", "Windows"},
		{iPhone + "Version/18.5 Mobile/15E148 Safari/604.1", "Mobile", "Safari", "iOS"},
		{iPhone + "CriOS/140.0 Mobile/15E148 Safari/604.1", "Mobile", "Chrome", "iOS"},
		{iPad + "Version/18.5 Mobile/15E148 Safari/604.1", "Tablet", "Safari", "iOS"},
		{android("K", "Mobile Safari/537.36"), "Mobile", "Chrome", "Android"},
		{android("K", "Safari/537.36"), "Tablet", "Chrome", "Android"},
		{android("K", "SamsungBrowser/28.0 Mobile Safari/537.36"), "Mobile", "Samsung Internet", "Android"},
		{"Mozilla/5.0 (SMART-TV; Linux; Tizen 8.0)" + blink + "Version/8.0 TV Safari/537.36", "TV", "", "Tizen"},
		{"Lynx/2.9.2 libwww-FM/2.14", "", "", ""},

		{android("CUBOT KingKong 9", "Mobile Safari/537.36"), "Mobile", "Chrome", "Android"},
		{android("CUBOT_X30 Build/QP1A", "Mobile Safari/537.36"), "Mobile", "Chrome", "Android"},
		{android("Spider 4 Build/QP1A", "Mobile Safari/537.36"), "Mobile", "Chrome", "Android"},
		{iPhone + "Mobile/15E148", "Mobile", "In-app browser", "iOS"},
		{iPhone + "Mobile/15E148 [FBAN/FBIOS;FBAV/500.0]", "Mobile", "Facebook", "iOS"},
		{iPhone + "Mobile/15E148 [FBAN/FBIOS;FBCR/Telekom.de;FBID/phone]", "Mobile", "Facebook", "iOS"},
		{iPhone + "Mobile/15E148 [LinkedInApp]/9.31", "Mobile", "LinkedIn", "iOS"},
		{iPhone + "Mobile/15E148 Twitter for iPhone/11.0", "Mobile", "X", "iOS"},
		{webView("Instagram 390.0 Android (Google/google)"), "Mobile", "Instagram", "Android"},
		{webView("Example.com/4.1"), "Mobile", "In-app browser", "Android"},

		{"curl/8.14.1", "Tool", "curl", ""},
		{"Wget/1.25.0", "Tool", "Wget", ""},
		{"HTTPie/3.2.4", "Tool", "HTTPie", ""},
		{"Mozilla/5.0 (Windows NT; Windows NT 10.0; en-US) WindowsPowerShell/5.1.26100", "Tool", "PowerShell", ""},
		{"python-requests/2.32.4", "Tool", "python-requests", ""},
		{"Python/3.13 aiohttp/3.12", "Tool", "Python", ""},
		{"Go-http-client/1.1", "Tool", "Go-http-client", ""},
		{"node", "Tool", "Node.js", ""},
		{"undici", "Tool", "undici", ""},
		{"node-fetch/1.0 (+https://github.com/bitinn/node-fetch)", "Tool", "node-fetch", ""},
		{"okhttp/4.12.0", "Tool", "OkHttp", ""},
	} {
		if got, want := parseAgent(c.ua), (agent{device: c.device, browser: c.browser, os: c.os}); got != want {
			t.Errorf("%s: got %+v, want %+v", c.ua, got, want)
		}
	}
}

func TestBots(t *testing.T) {
	for _, c := range []struct{ ua, bot string }{
		{"", "No user agent"},
		{"Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)", "Slackbot"},
		{"http.rb/5.2.0 (Mastodon/4.3.0; +https://social.example/)", "Mastodon"},
		{"Mastodon/4.4.0 (http.rb/5.3.1; +https://social.example/)", "Mastodon"},
		{"facebookexternalhit/1.1", "Facebook"},
		{"TelegramBot (like TwitterBot)", "Telegram"},
		{"WhatsApp/2.25.1 Android/14", "WhatsApp"},
		{android("Nexus 5X Build/MMB29P", "Mobile Safari/537.36 (compatible; Googlebot/2.1)"), "Googlebot"},
		{strings.Replace(chrome, "Chrome", "HeadlessChrome", 1), "Headless browser"},

		// One for each general sign.
		{chrome + " NewCrawler/1.0", unknownBot},
		{android("CUBOT X30", "Mobile Safari/537.36 NewBot/1.0"), unknownBot},
		{chrome + " (+https://192.0.2.1/about)", unknownBot},
		{chrome + " someone@example.org", unknownBot},
		{chrome + " (compatible; Novelty/1.0)", unknownBot},
		{strings.Replace(chrome, "Gecko", "Gecko; Novelty", 1), unknownBot},
		{"python-requests/2.32.4 NewBot/1.0", unknownBot},
		{"Novelty/1.0", unknownBot},
		{"Mozilla/5.0", unknownBot},
		{"Mozilla/4.0 (Novelty)", unknownBot},
		{"\xff\x00", unknownBot},
	} {
		if got := parseAgent(c.ua); got != (agent{bot: c.bot}) {
			t.Errorf("%q: got %+v, want the bot %s", c.ua, got, c.bot)
		}
	}
}

func TestDescribe(t *testing.T) {
	for ua, want := range map[string]string{
		firefox: "Firefox on Linux", "curl/8.14.1": "curl", "Novelty/1.0": "", "": "",
	} {
		if got := Describe(ua); got != want {
			t.Errorf("%q: got %q, want %q", ua, got, want)
		}
	}
}

func TestPublicLists(t *testing.T) {
	for _, list := range []struct {
		file        string
		least, most float64
	}{{"bot-agents.json", 97, 100}, {"people-agents.json", 0, 2}} {
		t.Run(list.file, func(t *testing.T) {
			var agents []string
			needs.Data(t, list.file, &agents)
			bots := 0
			for _, ua := range agents {
				if parseAgent(ua).bot != "" {
					bots++
				}
			}
			percent := 100 * float64(bots) / float64(len(agents))
			t.Logf("%d of %d are taken for bots: %.1f%%", bots, len(agents), percent)
			if len(agents) == 0 || percent < list.least || percent > list.most {
				t.Errorf("want %v%% to %v%%", list.least, list.most)
			}
		})
	}
}
