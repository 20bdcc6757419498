package linkfile

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// The columns of an object's keys: where they are the codes, and where the links name other codes.
const (
	keyHeader = "short code"
	idHeader  = "entry"
)

// isKeyedByCode reports whether an object's keys are codes or short URLs, and not the fields of one link or of
// an object around links. A code can be any word, also "url" or "links", so the majority decides.
func isKeyedByCode(object gjson.Result) bool {
	if !object.IsObject() {
		return false
	}
	var members, links, fields, named, withDestination int
	wrapper := false
	object.ForEach(func(key, value gjson.Result) bool {
		members++
		name := normalise(key.Str)
		field := knownHeaders[name].field
		withDestination += oneIf(hasMember(value, namesDestination))
		switch {
		case key.Str == "$schema", field == "" && (value.Raw == `""` || value.Raw == "null"):
			members--
		case holdsLinks(key.Str) && value.Type == gjson.JSON:
			wrapper = !hasMember(value, namesDestination) || !isLinkObject(value)
		case isAddress(value.Str) && (field == FieldURL || field == FieldShortURL) && !oneOf(name, "website", "links"):
			fields++
			named += oneIf(name != "link")
		case isAddress(value.Str), isLinkObject(value),
			value.Type == gjson.String && (isAddress(key.Str) || strings.Contains(key.Str, "/")):
			links++
			named += oneIf(field != "" || !hintOf(key.Str).isPlain() || value.Type != gjson.String)
		case field != "":
			named++
		}
		return !wrapper && members < sampleRows
	})
	// Two members have no majority. They are codes if neither key surely names a field, or if both are links.
	twoCodes := members == 2 && (links == 1 && named == 0 || withDestination == 2)
	return !wrapper && (twoCodes || 2*(links+fields) > members && links > min(fields, 1))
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

// keyedHeaders returns the columns of a keyed object's keys, and of its values that are not objects.
func keyedHeaders(keyed gjson.Result) (keys, values string) {
	byDestination := !hasMember(keyed, func(key string, value gjson.Result) bool {
		return !strings.Contains(key, "://") || value.Str == "" || strings.ContainsAny(value.Str, "/.:")
	})
	if byDestination {
		return string(FieldURL), keyHeader
	}
	// A URL that stands alone shares the column of the objects' destinations.
	name := string(FieldURL)
	hasMember(keyed, func(_ string, link gjson.Result) bool {
		return hasMember(link, func(key string, value gjson.Result) bool {
			if namesDestination(key, value) {
				name = key
			}
			return namesDestination(key, value)
		})
	})
	return keyHeader, name
}

// isListByCode reports whether a list's items are each one code with its URL, as in [{"a": URL}, {"b": URL}].
func isListByCode(list gjson.Result) bool {
	first, second := list.Get("0").Map(), list.Get("1").Map()
	for key := range first {
		if len(first) > 1 || len(second) != 1 || second[key].Exists() {
			return false
		}
	}
	return isKeyedByCode(list.Get("0")) && isKeyedByCode(list.Get("1"))
}

// keyedByCode reads the members of an open object. Each is a code with a URL, or with a link's fields.
// It takes the columns that keyedHeaders returns.
func (d *document) keyedByCode(keys, values string) error {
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
			repeated := hasMember(value, func(name string, own gjson.Result) bool {
				return namesOwnCode(name, own) && parseShortURL(own.Str).Text == key
			})
			d.table.set(&e, idHeader, "")
			if !repeated {
				d.table.set(&e, idHeader, key)
			}
		} else {
			d.table.set(&e, keys, key)
		}
		switch {
		case value.IsObject():
			d.table.flatten(&e, "", value)
		case value.Type == gjson.String:
			d.table.set(&e, values, value.Str)
		default:
			d.table.set(&e, values, value.Raw)
			e.problem = "The value " + quote(value.Raw) + " of " + quote(key) + " is neither a URL nor an object."
		}
		switch {
		case trim(key) == "":
			e.problem = "The key is empty, so the link has no code."
		case isURL(key) && isURL(value.Str) && strings.Contains(key, "?"):
			e.problem = "The key " + quote(key) + " " + errOldQuery.Error() + "."
		}
		return d.emitEntry(e)
	})
}

// namesOwnCode leaves out the names that often mean something else, such as "code" for an HTTP status.
func namesOwnCode(key string, value gjson.Result) bool {
	isCode := oneOf(normalise(key), "shortcode", "slug", "keyword", "shorturl", "shortlink", "short", "shortid")
	return value.Str != "" && (isCode || oneOf(key, "code") && !numberLike.MatchString(value.Str))
}
