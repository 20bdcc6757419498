package link

import (
	"strings"

	"github.com/linnetlinks/linnet/server/links/destination"
)

// maxOriginBytes is more than a scheme, a host and a port can have. It bounds the slow, case-insensitive search.
const maxOriginBytes = 512

// applyTo returns the destination with the text replaced. A result that is too long to be accepted is not built whole.
func (r Replacement) applyTo(location string) string {
	var origin int
	if r.IgnoreHostCase {
		origin = originLength(location)
	}
	for _, find := range destination.Spellings(r.Find) {
		if replaced, found := replaceText(location, find, r.Replace, origin); found {
			return replaced
		}
	}
	return location
}

// originLength returns the length of a destination's scheme, host and port. It is 0 if there is no host, or if a
// username stands in between, whose letter case matters.
func originLength(location string) int {
	scheme, rest, _ := strings.Cut(location, ":")
	rest, hasHost := strings.CutPrefix(rest, "//")
	host := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		host = rest[:end]
	}
	length := len(scheme) + len("://") + len(host)
	if !hasHost || strings.Contains(host, "@") || length > maxOriginBytes {
		return 0
	}
	return length
}

// replaceText replaces each occurrence of find in s. The first foldedBytes of s match in any letter case.
func replaceText(s, find, replacement string, foldedBytes int) (_ string, found bool) {
	var out strings.Builder
	for out.Len() <= maxReplaceBytes {
		i := indexFolded(s, find, foldedBytes)
		if i < 0 {
			break
		}
		found = true
		out.WriteString(s[:i])
		out.WriteString(replacement)
		s = s[i+len(find):]
		foldedBytes = max(0, foldedBytes-i-len(find))
	}
	if !found {
		return s, false
	}
	return out.String() + s, true
}

// indexFolded is strings.Index, except that the first foldedBytes of s match in any letter case.
func indexFolded(s, find string, foldedBytes int) int {
	for i := 0; i < foldedBytes && i+len(find) <= len(s); i++ {
		candidate := s[i : i+len(find)]
		folded := min(len(find), foldedBytes-i)
		if strings.EqualFold(candidate[:folded], find[:folded]) && candidate[folded:] == find[folded:] {
			return i
		}
	}
	if i := strings.Index(s[foldedBytes:], find); i >= 0 {
		return foldedBytes + i
	}
	return -1
}
