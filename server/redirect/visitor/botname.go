package visitor

import "cmp"

const (
	unknownBot  = "Unknown bot"
	noUserAgent = "No user agent"
)

// botName names what is already known to be a bot. Names come from a fixed list and never from the user
// agent, or anyone could fill the database with them.
func botName(ua string) string {
	return cmp.Or(botNames.find(ua), unknownBot)
}

// botNames lists a bot that mentions another, as in "like TwitterBot", before the one that it mentions.
var botNames = nameTable{
	{"iMessage", []string{"facebot twitterbot"}},
	{"Telegram", []string{"telegrambot"}},
	{"Slackbot", []string{"slack"}},
	{"Discord", []string{"discord"}},
	{"WhatsApp", []string{"whatsapp"}},
	{"Mastodon", []string{"mastodon"}},
	{"Fediverse", []string{"pleroma", "akkoma", "misskey", "friendica", "gotosocial", "lemmy"}},
	{"Bluesky", []string{"bluesky"}},
	{"Matrix", []string{"synapse"}},
	{"Mattermost", []string{"mattermost"}},
	{"Microsoft Teams", []string{"skypeuripreview", "microsoftpreview"}},
	{officeBot, []string{"ms-office", "microsoft office"}},
	{"LinkedIn", []string{"linkedin"}},
	{"Pinterest", []string{"pinterest"}},
	{"Reddit", []string{"reddit"}},
	{"Snapchat", []string{"snapchat"}},
	{"Viber", []string{"viber"}},
	{"Facebook", []string{"facebook", "meta-external"}},
	{"Twitterbot", []string{"twitterbot"}},
	{"GPTBot", []string{"gptbot"}},
	{"ChatGPT", []string{"chatgpt", "oai-searchbot"}},
	{"ClaudeBot", []string{"claude", "anthropic"}},
	{"PerplexityBot", []string{"perplexity"}},
	{"Bytespider", []string{"bytespider"}},
	{"Common Crawl", []string{"ccbot"}},
	{"Amazonbot", []string{"amazonbot"}},
	{"Applebot", []string{"applebot"}},
	{"Bingbot", []string{"bingbot", "bingpreview", "msnbot"}},
	{"DuckDuckBot", []string{"duckduck"}},
	{"YandexBot", []string{"yandex"}},
	{"Baiduspider", []string{"baidu"}},
	{"PetalBot", []string{"petalbot"}},
	{"Yahoo", []string{"yahoo"}},
	{"AhrefsBot", []string{"ahrefs"}},
	{"SemrushBot", []string{"semrush"}},
	{"Internet Archive", []string{"archive.org"}},
	{"UptimeRobot", []string{"uptimerobot"}},
	{"Uptime Kuma", []string{"uptime-kuma"}},
	{"Pingdom", []string{"pingdom"}},
	{"Lighthouse", []string{"lighthouse"}},
	{"Googlebot", []string{"googlebot"}},
	{"Google", []string{"google"}},
	{"Headless browser", []string{"headless", "phantomjs", "selenium", "playwright", "puppeteer"}},
}
