package blocklist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// This file reads the rules of ad blockers: Adblock Plus, uBlock Origin and AdGuard.

var (
	filterListHeading = regexp.MustCompile(`(?i)^(\[(adblock|ublock|adguard)|! ?title:)`)
	// cosmeticMarker follows the sites on whose pages a rule hides or changes something: ##, #@#, #?#, $$ and so on.
	cosmeticMarker = regexp.MustCompile(`[^\s#](#@?[$?%]{0,2}#|\$@?\$)`)
	optionName     = regexp.MustCompile(`^~?([a-z0-9-]+)([=,]|$)`)
)

var (
	// documentOptions apply a rule to the page that a person opens, which is what a short link leads to.
	documentOptions = []string{"all", "doc", "document"}
	// otherTypeOptions apply it to other requests. Next to a document option, they only widen the rule.
	otherTypeOptions = []string{
		"css", "font", "frame", "image", "inline-font", "inline-script", "media", "object", "other", "ping", "popunder",
		"popup", "script", "stylesheet", "subdocument", "websocket", "xhr", "xmlhttprequest",
	}
	// neutralOptions do not change which hosts a rule blocks.
	neutralOptions = []string{"important", "match-case", "reason"}
	// narrowingOptions are the common ones that add a condition, or do something other than block.
	narrowingOptions = []string{
		"1p", "3p", "badfilter", "csp", "denyallow", "domain", "elemhide", "first-party", "from", "generichide",
		"redirect", "removeparam", "third-party", "to",
	}
	knownOptions = slices.Concat(documentOptions, otherTypeOptions, neutralOptions, narrowingOptions)
)

// parseRule takes in a rule that starts with "||", if it is about every visit to a host.
func (p *parser) parseRule(rule string, exception bool) error {
	pattern, optionList, _ := strings.Cut(strings.TrimSpace(withoutRemark(rule[len("||"):])), "$")
	pattern = strings.TrimSuffix(strings.TrimSuffix(pattern, "^|"), "^")
	host := hostOfPattern(strings.TrimPrefix(pattern, "*."))

	options := strings.FieldsFunc(strings.ToLower(optionList), func(r rune) bool { return r == ',' })
	cancels := slices.Contains(options, "badfilter")
	options = slices.DeleteFunc(options, func(option string) bool { return option == "badfilter" })
	if host == "" || !appliesToVisits(options) {
		return errPartialRule
	}

	slices.Sort(options)
	identity := host + "$" + strings.Join(options, ",")
	if exception {
		identity = "@@" + identity
	}
	id := xxhash.Sum64String(identity)
	if cancels {
		p.cancelled[id] = true
		return nil
	}
	return p.add(mention{host: host, asDomain: true, ruleID: id}, exception)
}

// appliesToVisits reports whether a rule with these options holds whenever somebody opens a page.
func appliesToVisits(options []string) bool {
	var namesDocuments, namesOtherTypes bool
	for _, option := range options {
		name, _, _ := strings.Cut(option, "=")
		switch {
		case slices.Contains(documentOptions, name):
			namesDocuments = true
		case slices.Contains(otherTypeOptions, strings.TrimPrefix(name, "~")):
			namesOtherTypes = true
		case !slices.Contains(neutralOptions, name):
			return false
		}
	}
	return namesDocuments || !namesOtherTypes
}

// hostOfPattern returns the host if the pattern is a whole name or an IP address, and otherwise "".
func hostOfPattern(pattern string) string {
	if isIP(strings.Trim(pattern, "[]")) {
		return plainHost(pattern)
	}
	host := plainHost(pattern)
	if strings.Trim(pattern, ".-_") != pattern || strings.Contains(pattern, ":") || isIP(host) {
		return ""
	}
	return host
}

// looksLikeRule recognises a filter rule in a file that has no heading to say that it is a filter list.
func looksLikeRule(line string) bool {
	if line[0] == '"' {
		return false
	}
	if line[0] == '|' || strings.ContainsAny(line[len(line)-1:], "^|*") {
		return true
	}
	// A URL may hold a marker by chance. A cosmetic rule has no URL in front of its marker.
	beforeURL, _, _ := strings.Cut(line, "://")
	if cosmeticMarker.MatchString(beforeURL) {
		return true
	}
	for _, afterDollar := range strings.Split(line, "$")[1:] {
		match := optionName.FindStringSubmatch(afterDollar)
		if match != nil && slices.Contains(knownOptions, match[1]) {
			return true
		}
	}
	return false
}
