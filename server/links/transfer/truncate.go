package transfer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// truncateLine returns s without control characters, and cut to fit.
func truncateLine(s string, limit int) (_ string, cut bool) {
	return truncate(replaceBySpaces(s, unicode.IsControl), limit)
}

// truncateLines is truncateLine for a text that keeps its tabs and lines.
func truncateLines(s string, limit int) (_ string, cut bool) {
	return truncate(replaceBySpaces(strings.ReplaceAll(s, "\r\n", "\n"), text.IsControl), limit)
}

func replaceBySpaces(s string, unwanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "\ufffd"), unwanted), " ")
}

// truncate cuts s between whole characters as people see them.
func truncate(s string, limit int) (_ string, cut bool) {
	if utf8.RuneCountInString(s) <= limit {
		return s, false
	}
	end := 0
	for each := graphemes.FromString(s); each.Next(); end = each.End() {
		limit -= utf8.RuneCountInString(each.Value())
		if limit < 0 {
			break
		}
	}
	return s[:end], true
}
