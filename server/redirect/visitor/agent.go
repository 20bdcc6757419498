package visitor

import "strings"

// maxAgentBytes bounds the work for one user agent, and its size in the cache.
// Real ones identify themselves in far fewer bytes.
const maxAgentBytes = 512

// agent is a parsed user agent. Its strings are constants, never parts of the input.
type agent struct{ bot, device, browser, os string }

func parseAgent(userAgent string) agent {
	ua := strings.Trim(lowerASCII(truncate(userAgent)), " \t\"'")
	if ua == "" || ua == "-" {
		return agent{bot: noUserAgent}
	}
	if tool, rest := toolOf(ua); tool != "" {
		if looksAutomated(rest) {
			return agent{bot: botName(ua)}
		}
		return agent{device: "Tool", browser: tool}
	}
	if !looksLikeBrowserOrApp(ua) || looksAutomated(ua) {
		return agent{bot: botName(ua)}
	}
	return parseBrowser(ua)
}

func parseBrowser(ua string) agent {
	os := systems.find(ua)
	return agent{device: deviceOf(ua, os), browser: browserOf(ua, os), os: os}
}

func truncate(s string) string {
	return s[:min(len(s), maxAgentBytes)]
}

// lowerASCII leaves other bytes alone. strings.ToLower is slow on them, and triples each invalid one.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// nameTable maps substrings to names. The first row with a substring in the text wins.
type nameTable []struct {
	name       string
	substrings []string
}

func (n nameTable) find(text string) string {
	for _, row := range n {
		if containsAny(text, row.substrings...) {
			return row.name
		}
	}
	return ""
}

func containsAny(text string, substrings ...string) bool {
	for _, substring := range substrings {
		if strings.Contains(text, substring) {
			return true
		}
	}
	return false
}

func startsWithAny(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
