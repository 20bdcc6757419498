package linkfile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// maxKeyBytes is the longest key that becomes a column.
const maxKeyBytes = 200

const jsonOpening = `(\{\s*["}]|\[\s*([{"\]]|\[\s*"))`

var (
	jsonStart = regexp.MustCompile(`^` + jsonOpening)
	// wrappedJSON has comments or a code fence above it.
	wrappedJSON = regexp.MustCompile("^(((?s:/\\*.*?\\*/)|(//|/\\*|#|```)[^\r\n]*)\\s+)+" + jsonOpening)
)

// jsonTable reads objects as rows. Their keys are the columns, those of inner objects as "outer.inner".
type jsonTable struct {
	source
	columns map[string]int
}

// jsonFormat is a JSON document, or JSON Lines.
type jsonFormat struct{}

func (jsonFormat) recognises(in *input) bool { return jsonStart.Match(in.head) }

func (jsonFormat) open(in *input) (*source, error) {
	t := &jsonTable{source: source{syntax: "JSON", verbatim: true}, columns: map[string]int{}}
	read := t.readDocument
	if isJSONLines(in.head) {
		t.syntax = "JSON Lines"
		read = t.readLines
	}
	t.entries = func(yield func(entry, error) bool) { read(in.text, yield) }
	return &t.source, nil
}

// isJSONLines also looks at the second line, so that a broken first one is just an invalid row.
func isJSONLines(head []byte) bool {
	lines := bytes.FieldsFunc(head, isLineEnd)
	for _, line := range lines[:min(2, len(lines))] {
		line = bytes.TrimSpace(line)
		if !bytes.HasPrefix(line, []byte("{")) || bytes.HasSuffix(line, []byte("[")) {
			return false
		}
		if validJSON(string(line)) {
			object := gjson.ParseBytes(line)
			isLink := len(lines) > 1 || !isKeyedByCode(object) && !hasOnlyLinks(object)
			object.ForEach(func(key, value gjson.Result) bool {
				isLink = isLink && (!holdsLinks(key.Str) || value.Type != gjson.JSON)
				return isLink
			})
			return isLink
		}
	}
	return false
}

// validJSON bounds the nesting first, because gjson follows it by recursion.
func validJSON(s string) bool {
	return strings.Count(s, "[")+strings.Count(s, "{") <= 50_000 && gjson.Valid(s)
}

func (t *jsonTable) readLines(text textFile, yield func(entry, error) bool) {
	for e, err := range lines(text.open()) {
		if err == nil && e.problem == "" {
			line := strings.TrimPrefix(e.cells[0], byteOrderMark)
			if validJSON(line) {
				e, err = t.entry(e.line, line)
			} else {
				e.problem = "The line is not valid JSON."
			}
		}
		if !yield(e, err) || err != nil {
			return
		}
	}
}

// entry makes a row of valid JSON.
func (t *jsonTable) entry(line int, raw string) (entry, error) {
	e := entry{line: line, cells: make([]string, len(t.headers))}
	switch value := gjson.Parse(raw); {
	case value.IsObject():
		t.flatten(&e, "", value)
	case value.Type == gjson.String:
		t.set(&e, string(FieldURL), value.Str)
	case value.IsArray() && value.Get("0").Type == gjson.String: // Such as an old address and its destination.
		value.ForEach(func(position, cell gjson.Result) bool {
			t.set(&e, strconv.Itoa(int(position.Int())+1), cell.String())
			return position.Int() < maxColumns
		})
	default:
		e.cells = []string{raw}
		e.problem = "The entry is not a JSON object."
	}
	i, ok := t.columns[versionKey]
	if ok && e.problem == "" && e.cells[i] != "" && e.cells[i] != version {
		return entry{}, invalid("Line %d has version %s of Linnet's format, but this Linnet reads version %s. "+
			"Import it with a newer Linnet.", line, quote(e.cells[i]), version)
	}
	return e, nil
}

// wholeKeys have values that stay in one cell, even if they are objects.
var wholeKeys = []string{string(FieldRules), string(FieldVariants), "geo"}

func (t *jsonTable) flatten(e *entry, prefix string, object gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		switch {
		case len(key.Str) > maxKeyBytes: // As a prefix, it would be copied for each inner key.
		case prefix == "" && value.IsObject() && !slices.Contains(wholeKeys, key.Str):
			t.flatten(e, key.Str+".", value)
		case value.Type == gjson.String:
			t.set(e, prefix+key.Str, value.Str)
		case value.Type == gjson.Null:
			t.set(e, prefix+key.Str, "")
		default:
			t.set(e, prefix+key.Str, value.Raw)
		}
		return true
	})
}

func (t *jsonTable) set(e *entry, key, value string) {
	i, known := t.columns[key]
	if !known {
		// Keys can be data, such as countries. Once half the columns are taken, only known keys are added.
		if len(t.headers) >= maxColumns/2 && knownHeaders[normalise(key)].field == "" || len(key) > maxKeyBytes {
			return
		}
		if len(t.headers) == maxColumns {
			e.problem = tooManyColumns
			return
		}
		i = len(t.headers)
		key = strings.Clone(key)
		t.columns[key] = i
		t.headers = append(t.headers, key)
		e.cells = append(e.cells, "")
	}
	e.cells[i] = value
}

var listKeys = []string{
	"data", "links", "shorturls", "shortlinks", "urls", "items", "results", "rows", "records", "entries", "redirects",
	"redirections", "hosting",
}

// holdsLinks reports whether a key is one that APIs put their lists under. YOURLS numbers its links.
func holdsLinks(key string) bool {
	return slices.Contains(listKeys, normalise(key)) || strings.HasPrefix(key, "link_")
}

// hasOnlyLinks reports whether an object has one member, which holds links under a key that is not a usual one.
func hasOnlyLinks(object gjson.Result) bool {
	members, holds := 0, false
	object.ForEach(func(key, value gjson.Result) bool {
		members++
		// A site's configuration has these beside its redirects, in the same shape.
		isSetting := oneOf(key.Str, "rewrites", "headers", "routes", "groups")
		holds = !isSetting && (value.IsArray() && value.Get("0").IsObject() || isKeyedByCode(value))
		return members == 1
	})
	return members == 1 && holds
}
