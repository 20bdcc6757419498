package visitor

import "strings"

// tools are command-line programs and plain HTTP libraries, by the first word of their default user agent.
var tools = map[string]string{
	"curl": "curl", "libcurl": "curl", "libcurl-agent": "curl", "pycurl": "curl",
	"wget": "Wget", "wget2": "Wget", "httpie": "HTTPie", "xh": "xh", "aria2": "aria2", "hurl": "Hurl",
	"postmanruntime": "Postman", "insomnia": "Insomnia", "bruno-runtime": "Bruno",
	"python-requests": "python-requests", "python-httpx": "HTTPX", "python": "Python", "aiohttp": "Python",
	"python-urllib": "Python", "python-urllib3": "Python", "python-httplib2": "Python",
	"go-http-client": "Go-http-client", "go-resty": "Resty", "fasthttp": "fasthttp",
	"node": "Node.js", "node.js": "Node.js", "node-fetch": "node-fetch", "undici": "undici", "axios": "axios",
	"got": "got", "node-superagent": "SuperAgent", "deno": "Deno", "bun": "Bun",
	"okhttp": "OkHttp", "java": "Java", "java-http-client": "Java", "apache-httpclient": "Apache HttpClient",
	"ahc": "Java", "reactornetty": "Java", "jetty": "Java", "ktor-client": "Ktor",
	"ruby": "Ruby", "faraday": "Ruby", "http.rb": "Ruby", "rest-client": "Ruby", "typhoeus": "Ruby", "excon": "Ruby",
	"php": "PHP", "guzzlehttp": "PHP", "symfony": "PHP",
	"libwww-perl": "Perl", "lwp-request": "Perl", "lwp-trivial": "Perl", "http-tiny": "Perl", "mojolicious": "Perl",
	"dart": "Dart", "reqwest": "Rust", "ureq": "Rust", "hackney": "Erlang", "restsharp": "RestSharp",
	"winhttp": "WinHTTP", "lua-resty-http": "Lua",
}

// toolOf names the tool behind a user agent, or returns "". The rest is what the agent says besides:
// a bot that is built on a library often gives its own name there.
func toolOf(ua string) (tool, rest string) {
	// Only PowerShell begins like a browser.
	if _, rest, found := strings.Cut(ua, "powershell/"); found {
		return "PowerShell", rest
	}
	first := ua
	if end := strings.IndexAny(ua, "/ "); end >= 0 {
		first, rest = ua[:end], ua[end:]
	}
	// Some libraries give their own repository, which must not be taken for a bot's contact address.
	before, repository, found := strings.Cut(rest, "https://github.com/")
	if found && strings.HasSuffix(strings.TrimRight(repository, ")"), "/"+strings.TrimPrefix(first, "go-")) {
		rest = before
	}
	return tools[first], rest
}
