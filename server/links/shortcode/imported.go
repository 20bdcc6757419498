package shortcode

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const maxImportedBytes = 400

const needsAdmin = "Only an admin can import it, in the app or with the command, and not with an API token."

// ParseImported returns a code from another shortener as it will be stored.
//
// If anyCase is nil, a code with capitals is case-sensitive, so that aB3 and Ab3
// can both be imported. Only a privileged caller may import a code that ends in
// punctuation or a plus, because that address would otherwise lead to another code,
// or a code below .well-known, where other services look for what speaks for the whole domain.
func ParseImported(code string, anyCase *bool, privileged bool) (Spelling, error) {
	invalid := func(format string, args ...any) (Spelling, error) {
		return Spelling{}, fault.At("code", fault.Invalid, format, args...)
	}
	if len(code) > maxImportedBytes || !hasFamily(code) {
		return invalid("A code needs more than punctuation, and at most %d bytes of UTF-8.", maxImportedBytes)
	}
	code = norm.NFC.String(code)
	if i := strings.IndexFunc(code, forbiddenInCode); i >= 0 {
		return invalid("The code “%s” contains %+q, which an address cannot carry.", code, []rune(code[i:])[0])
	}
	slashed := "/" + code + "/"
	if code[0] == '/' || strings.Contains(slashed, "/./") || strings.Contains(slashed, "/../") {
		return invalid("The code “%s” has a slash or dots that browsers would remove.", code)
	}
	if Reserved(code) {
		return Spelling{}, fault.At("code", fault.Reserved, "“%s” is one of Linnet's own addresses.", code)
	}
	if err := checkWellKnown(code, privileged); err != nil {
		return Spelling{}, err
	}
	if trimPunctuation(code) != code || strings.HasSuffix(code, "+") {
		if !privileged {
			return invalid("The code “%s” ends in punctuation or a plus. %s", code, needsAdmin)
		}
		return Spelling{Text: code}, nil
	}
	if anyCase == nil {
		anyCase = new(code == strings.ToLower(code))
	}
	return Spelling{Text: code, AnyCase: *anyCase}, nil
}

// checkWellKnown goes by the code's family, so that it covers every spelling that reaches the same addresses.
func checkWellKnown(code string, privileged bool) error {
	// Proxies may merge slashes.
	segments := strings.FieldsFunc(Family("", code), func(r rune) bool { return r == '/' })
	switch {
	case len(segments) == 0 || segments[0] != ".well-known":
		return nil
	case len(segments) > 1 && segments[1] == "acme-challenge":
		return fault.At("code", fault.Reserved,
			"“%s” cannot be a code, because whoever answers there can get a certificate for the domain.", code)
	case !privileged:
		return fault.At("code", fault.Invalid, "The code “%s” is below .well-known. %s", code, needsAdmin)
	default:
		return nil
	}
}

func forbiddenInCode(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`?#%\"<>`, r)
}
