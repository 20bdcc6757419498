package visitor

import "strings"

// maxAgent bounds the work for one user agent, and its size in the cache. Real ones say who they are well before it.
const maxAgent = 512

// agent is the verdict on a user agent. Its strings are constants, never parts of the input.
type agent struct{ bot, device, browser, os string }

func parseAgent(userAgent string) agent {
	ua := strings.Trim(lowerASCII(clip(userAgent)), " \t\"'")
	if ua == "" || ua == "-" {
		return agent{bot: noUserAgent}
	}
	if tool, rest := toolOf(ua); tool != "" {
		if hasBotSign(rest) {
			return agent{bot: botName(ua)}
		}
		return agent{device: "Tool", browser: tool}
	}
	if !shapedForPeople(ua) || hasBotSign(ua) {
		return agent{bot: botName(ua)}
	}
	os := systems.find(ua)
	return agent{device: deviceOf(ua, os), browser: browserOf(ua, os), os: os}
}

func clip(s string) string {
	return s[:min(len(s), maxAgent)]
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

// names gives each name the marks that stand for it. The first row with a mark in the text wins.
type names []struct {
	name  string
	marks []string
}

func (n names) find(text string) string {
	for _, row := range n {
		if containsAny(text, row.marks...) {
			return row.name
		}
	}
	return ""
}

func containsAny(text string, marks ...string) bool {
	for _, mark := range marks {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

func startsWithAny(text string, marks ...string) bool {
	for _, mark := range marks {
		if strings.HasPrefix(text, mark) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
