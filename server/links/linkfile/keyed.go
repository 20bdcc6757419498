package linkfile

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// keyHeader is the column of the keys of JSON that is keyed by code.
const keyHeader = "short code"

// isKeyedByCode reports whether an object's keys are codes or short URLs, and not the fields of one link or of
// an object around links. A code can be any word, also "url" or "links", so the majority decides.
func isKeyedByCode(object gjson.Result) bool {
	if !object.IsObject() {
		return false
	}
	var members, links, fields int
	wrapper := false
	object.ForEach(func(key, value gjson.Result) bool {
		members++
		field := knownHeaders[normalise(key.Str)].field
		switch {
		case key.Str == "$schema":
			members--
		case holdsLinks(key.Str) && value.Type == gjson.JSON:
			wrapper = !hasMember(value, namesDestination) || !isLinkObject(value)
		case isAddress(value.Str) && (field == FieldURL || field == FieldShortURL):
			fields++
		case isAddress(value.Str), value.Type == gjson.String && isAddress(key.Str), isLinkObject(value):
			links++
		}
		return !wrapper && members < sampleRows
	})
	return !wrapper && 2*(links+fields) > members && links > min(fields, 1)
}

func isAddress(s string) bool { return strings.HasPrefix(s, "/") || isURL(s) }

func namesDestination(key string, value gjson.Result) bool {
	return knownHeaders[normalise(key)].field == FieldURL && value.Type == gjson.String
}

// isLinkObject reports whether an object has a destination, and is not itself made of URLs under their codes.
func isLinkObject(object gjson.Result) bool {
	if !object.IsObject() {
		return false
	}
	var destinations, urls, others int
	object.ForEach(func(key, value gjson.Result) bool {
		switch {
		case namesDestination(key.Str, value):
			destinations++
		case strings.Contains(value.Str, "://"):
			urls++
		default:
			others++
		}
		return true
	})
	return destinations+urls > 0 && (urls < 2 || destinations > 0 && others >= urls/2)
}

func hasMember(object gjson.Result, matches func(key string, value gjson.Result) bool) (found bool) {
	if object.IsObject() {
		object.ForEach(func(key, value gjson.Result) bool {
			found = matches(key.Str, value)
			return !found
		})
	}
	return found
}

// keyedByCode reads the members of an open object. Each is a code with a URL, or with a link's fields.
func (d *document) keyedByCode() error {
	return d.members(func(key string) error {
		if key == "$schema" {
			return d.skip()
		}
		line := d.line()
		var raw json.RawMessage
		if err := d.decoder.Decode(&raw); err != nil {
			return err
		}
		value := gjson.ParseBytes(raw)
		e := entry{line: line, cells: make([]string, len(d.table.headers))}
		if !isAddress(key) && hasMember(value, namesOwnCode) {
			d.table.set(&e, "entry", key) // The key is only an id, as in a Firebase database.
		} else {
			d.table.set(&e, keyHeader, key)
		}
		switch {
		case value.IsObject():
			d.table.flatten(&e, "", value)
		case value.Type == gjson.String:
			d.table.set(&e, string(FieldURL), value.Str)
		default:
			d.table.set(&e, string(FieldURL), value.Raw)
			e.problem = "The value " + quote(value.Raw) + " of " + quote(key) + " is neither a URL nor an object."
		}
		if trim(key) == "" {
			e.problem = "The key is empty, so the link has no code."
		}
		return d.emitEntry(e)
	})
}

// namesOwnCode leaves out the names that often mean something else, such as "code" for an HTTP status.
func namesOwnCode(key string, value gjson.Result) bool {
	isCode := oneOf(normalise(key), "shortcode", "slug", "keyword", "shorturl", "shortlink", "short", "shortid")
	return value.Str != "" && (isCode || oneOf(key, "code") && !numberLike.MatchString(value.Str))
}
