package linkfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

var (
	errOldPattern = errors.New("is a pattern, which cannot be imported. Add a link for each address that is in use")
	errOldQuery   = errors.New("has a query or a fragment, which a code cannot have. " +
		"Remove it if the path alone should lead to the destination")
	errOldRoot = errors.New("is the root of a site, and has no path to become a code")
)

var (
	// pathPattern finds a wildcard, a named part such as /:id, {id} or /[id], or a piece of a regular expression.
	pathPattern = regexp.MustCompile(
		`\*|^[\^~]|\$$|/:\pL|\{.*\}|/\[|\[\^|\][+?]|\\[.dw/?-]|\.\+|\(\?|\(.*\|.*\)|[/)]\?$`)
	// codePattern is narrower, because shorteners allow such characters in a bare code.
	codePattern = regexp.MustCompile(`^\^|^\*$|[./]\*|\*/|/:\pL|\(\.\+\)|\\[.dw]`)
)

// checkOldAddresses returns why a cell of column i cannot give the codes that its visitors come to.
func (c *converter) checkOldAddresses(i int, cell string) error {
	if c.exact || c.Columns[i].Field == FieldCodeDetails || isList(cell) {
		return nil
	}
	code := parseShortURL(cell)
	isBare := code.Domain == "" && !strings.HasPrefix(cell, "/")
	address, query, hasQuery := strings.Cut(strings.Replace(cell, "#", "?", 1), "?")
	switch {
	case strings.ContainsAny(cell, `*^$:{[\+(?`) && isPatternAddress(cell, address, isBare, c.namesOld[i]),
		slices.ContainsFunc(c.matchColumns, c.saysPattern):
		return errOldPattern
	case isBare && c.Columns[i].Field == FieldShortURL && c.profiles[i].most(c.profiles[i].withPath) && isURL(address):
		return errOldRoot
	case isBare && !strings.Contains(query, "="):
		return nil
	// A shortener ignores the query of its own URLs, which at most says how the visitor came.
	case hasQuery && query != "" && (code.Domain == "" || code.Text == "" || !c.namesShort[i]):
		return errOldQuery
	case code.Text == "":
		return errOldRoot
	default:
		return nil
	}
}

func isPatternAddress(cell, beforeQuery string, isBare, isOld bool) bool {
	if isBare && !isOld {
		return codePattern.MatchString(cell)
	}
	// Most cells are URLs whose only such character is the scheme's colon.
	_, rest, _ := strings.Cut(cell, ":")
	if strings.HasPrefix(cell, "http") && rest != "" && !strings.ContainsAny(rest, `*$:{[\+(?`) {
		return false
	}
	if strings.Contains(cell[len(beforeQuery):], "=") {
		return pathPattern.MatchString(beforeQuery)
	}
	return pathPattern.MatchString(cell)
}

// findMatchColumns returns the columns that may say how a site's redirect matched its old address.
func findMatchColumns(columns []Column) (found []int) {
	for i, column := range columns {
		name := normalise(column.Header)
		says := oneOf(name, "matching", "match", "matchtype", "comparison", "format", "type")
		if (says || oneOf(name, patternFlags...)) && column.Field == "" {
			found = append(found, i)
		}
	}
	return found
}

var patternFlags = []string{"regex", "regexp", "isregex", "wildcard", "iswildcard"}

// saysPattern reports whether column i says that the row's old address stood for many.
func (c *converter) saysPattern(i int) bool {
	cell := trim(c.row.Cells[i])
	if on, isFlag := parseFlag(cell); isFlag {
		return on && oneOf(normalise(c.Columns[i].Header), patternFlags...)
	}
	return oneOf(cell, "regex", "regexp", "regexmatch", "wildcard", "prefix", "start", "end", "contains")
}

// codeHeaders says of each column whether its header names a shortener's URLs, and whether a site's old addresses.
func codeHeaders(columns []Column) (namesShort, namesOld []bool) {
	for _, column := range columns {
		name, s := normalise(column.Header), hintOf(column.Header).side()
		short := s == sideShort || knownHeaders[name].field == FieldShortURL || strings.HasPrefix(name, "custom")
		namesShort = append(namesShort, short || name == "link")
		namesOld = append(namesOld, s == sideOld)
	}
	return namesShort, namesOld
}

// isOldToNew reports whether the file is a table of redirects, and not a list of links whose codes are optional.
func (c *converter) isOldToNew() bool {
	to := c.columnOf(FieldURL)
	found := false
	for i, column := range c.Columns {
		if !column.givesCodes() {
			continue
		}
		if to < 0 || c.namesShort[i] || knownHeaders[normalise(column.Header)].field == FieldCode {
			return false
		}
		found = found || i < to && (c.namesOld[i] || c.profiles[i].holdsAddresses()) ||
			c.namesOld[i] && hintOf(c.Columns[to].Header).side() > sideUnknown
	}
	return found
}
