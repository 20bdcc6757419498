package linkfile

import (
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

var errRelative = errors.New("is relative, and not a whole URL. " +
	"Give the address that it is relative to as the base URL")

// fileExtensions end the names of pages and downloads. None is a top-level domain.
var fileExtensions = strings.Fields("html htm shtml xhtml php php3 php4 php5 phtml asp aspx ashx jsp jspx jsf cfm " +
	"cgi action mdx rst adoc txt xml json rss atom csv ics pdf epub rtf doc docx xls xlsx ppt pptx odt ods odp " +
	"jpg jpeg png gif svg webp avif ico css js mp3 mp4 m4a wav webm avi swf exe msi dmg apk gz tgz tar rar 7z")

func checkBaseURL(base string) error {
	if base == "" {
		return nil
	}
	parsed, err := url.Parse(base)
	if err != nil || !oneOf(parsed.Scheme, "http", "https") || parsed.Hostname() == "" {
		return fault.At("baseUrl", fault.Invalid,
			"The base URL is a whole address such as https://example.com/, not %s.", quote(base))
	}
	return nil
}

// holdsDestinations reports whether a field's values may be relative. In Linnet's own files none is.
func (f *File) holdsDestinations(field Field) bool {
	return !f.exact && (field == FieldURL || field == FieldFallbackURL)
}

// isRelative reports whether a destination needs a base URL: /menu, docs/menu and menu.html do, example.com/menu
// does not. Text that is no address at all is not relative either.
func isRelative(destination string) bool {
	if destination == "" || strings.HasPrefix(destination, "http://") || strings.HasPrefix(destination, "https://") {
		return false
	}
	first := destination
	if end := strings.IndexAny(destination, "/?#"); end >= 0 {
		first = destination[:end]
	}
	if strings.Trim(first, ".") == "" {
		return !slices.Contains(sheetErrors, destination)
	}
	if strings.ContainsAny(first, ":@\\") || isNullWord(destination) {
		return false
	}
	if dot := strings.LastIndexByte(first, '.'); dot >= 0 {
		_, notIP := netip.ParseAddr(first)
		ending := first[dot+1:]
		isVersion := first != destination && ending != "" && strings.Trim(ending, "0123456789") == ""
		// These two are also top-level domains, but far more often files.
		isFile := oneOf(ending, "md", "zip") && !strings.HasPrefix(destination[len(first):], "/")
		return isFile || oneOf(ending, fileExtensions...) || isVersion && notIP != nil
	}
	return !strings.ContainsFunc(first, func(r rune) bool { return r <= ' ' }) && !oneOf(first, "localhost")
}

// resolve returns a destination as it is, or if it is relative, as a browser on the page base would read it.
func resolve(destination, base string) (string, error) {
	if !isRelative(destination) {
		return destination, nil
	}
	if base == "" {
		return destination, errRelative
	}
	resolved, err := whatwg.ParseRef(base, destination)
	if err != nil {
		return destination, errors.New("does not make a URL with the base URL")
	}
	return resolved.String(), nil
}
