package linkfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/tidwall/gjson"
)

var (
	errStopped  = errors.New("the reader of the rows has stopped")
	errTooLarge = errors.New("a value is too large")
)

// maxWrappers is how many objects may stand around a list of links.
const maxWrappers = 4

// document walks JSON whose links stand in a list or under their codes, holding one of them at a time.
// Several documents may follow each other, as when the pages of an API were appended.
type document struct {
	table   *jsonTable
	decoder *json.Decoder
	input   *jsonInput
	yield   func(entry, error) bool
	// rows counts the rows read. reportedTotal is the account's number of links, if the file gives it.
	rows, reportedTotal int64
	// incomplete is set if the last document says that another page follows.
	incomplete bool
}

func (t *jsonTable) readDocument(text textFile, yield func(entry, error) bool) {
	d := &document{table: t, input: &jsonInput{r: text.open(), line: 1}, yield: yield}
	d.decoder = json.NewDecoder(d.input)
	var err error
	for err == nil && d.decoder.More() {
		err = d.walk(0)
	}
	if err == nil {
		_, err = d.decoder.Token()
		if errors.Is(err, io.EOF) {
			d.warnOfPages()
			return
		}
	}
	if !errors.Is(err, errStopped) {
		yield(entry{}, d.explain(err))
	}
}

func (d *document) warnOfPages() {
	const advice = "Import the other pages too."
	switch {
	case d.reportedTotal > d.rows:
		d.table.warnOnce(fmt.Sprintf("The file holds %d of %d links. %s", d.rows, d.reportedTotal, advice))
	case d.incomplete:
		d.table.warnOnce("The file holds only one page of the links. " + advice)
	}
}

func (d *document) explain(err error) error {
	line := d.line()
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		return invalid("The JSON is broken in or after line %d: %v.", line, err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return invalid("The JSON breaks off in or after line %d. Export or download it again.", line)
	case errors.Is(err, errTooLarge):
		return invalid("The entry at line %d is larger than the limit of 1 MiB.", line)
	default:
		return err
	}
}

// line returns the line number of the next value.
func (d *document) line() int { return d.input.lineAt(d.decoder.InputOffset()) }

// ahead returns the next value without reading it. A large one is cut short.
func (d *document) ahead() gjson.Result { return d.input.valueAt(d.decoder.InputOffset()) }

// walk reads a list of links, links under their codes, an object that holds either, or a link.
func (d *document) walk(depth int) error {
	line, value := d.line(), d.ahead()
	// Each of several documents is a link or a page, whatever its keys are.
	alone := depth > 0 || d.rows == 0 && !d.input.hasValueAfter(value)
	token, err := d.decoder.Token()
	switch {
	case err != nil:
		return err
	case token == json.Delim('[') && isPHPMyAdmin(value):
		err = d.phpMyAdmin()
	case token == json.Delim('[') && isListByCode(value):
		err = d.objects(func() error { return d.keyedByCode(keyHeader, string(FieldURL)) })
	case token == json.Delim('['):
		err = d.list()
	case token == json.Delim('{') && alone && isKeyedByCode(value):
		err = d.keyedByCode(keyedHeaders(value))
	case token == json.Delim('{'):
		err = d.object(line, depth, hasOnlyLinks(value))
	case depth == 0:
		return invalid("Line %d has a value that is neither a link nor a list of links.", line)
	default:
		return nil
	}
	if err == nil {
		_, err = d.decoder.Token()
	}
	return err
}

// objects opens each item of an open list, and calls read to consume its members.
func (d *document) objects(read func() error) error {
	for d.decoder.More() {
		token, err := d.decoder.Token()
		if err != nil {
			return err
		}
		if token != json.Delim('{') {
			return invalid("Line %d has an item that is not an object, as the others are. Remove it.", d.line())
		}
		if err := read(); err != nil {
			return err
		}
		if _, err := d.decoder.Token(); err != nil {
			return err
		}
	}
	return nil
}

// members calls read with each key of an object that has been opened. read must consume the key's value.
func (d *document) members(read func(key string) error) error {
	for d.decoder.More() {
		token, err := d.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if err := read(key); err != nil {
			return err
		}
	}
	return nil
}

// skip passes over a value of any size.
func (d *document) skip() error {
	const maxNesting = 10_000
	for depth := 0; depth < maxNesting; {
		token, err := d.decoder.Token()
		if err != nil {
			return err
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		d.line() // This releases what has been read.
		if depth == 0 {
			return nil
		}
	}
	return errTooLarge
}

func (d *document) list() error {
	var raw json.RawMessage
	for d.decoder.More() {
		if err := d.decoder.Decode(&raw); err != nil {
			return err
		}
		if err := d.emit(d.input.lineAt(d.decoder.InputOffset()-int64(len(raw))), raw); err != nil {
			return err
		}
	}
	return nil
}

// object reads a link, or an object around links. With onlyLinks, its first member holds them whatever its key.
func (d *document) object(line, depth int, onlyLinks bool) error {
	rest := []byte("{") // The members that are not lists of links.
	wrapper := false
	err := d.members(func(key string) error {
		value := d.ahead()
		isList := holdsLinks(key) && (value.Type == gjson.JSON || value.Type == gjson.Null)
		if (isList || onlyLinks && !wrapper) && depth < maxWrappers {
			wrapper = true
			return d.walk(depth + 1)
		}
		if wrapper && key != "groups" && len(value.Raw) > lookaheadBytes/2 { // Such as WordPress's logs.
			return d.skip()
		}
		var raw json.RawMessage
		if err := d.decoder.Decode(&raw); err != nil {
			return err
		}
		name, _ := json.Marshal(key) // A string always encodes.
		rest = fmt.Appendf(rest, "%s:%s,", name, raw)
		if len(rest) > maxRowBytes {
			return errTooLarge
		}
		return nil
	})
	if err != nil {
		return err
	}
	rest = append(bytes.TrimSuffix(rest, []byte(",")), '}')
	if !wrapper {
		return d.emit(line, rest)
	}
	d.readWrapper(gjson.ParseBytes(rest))
	return nil
}

// readWrapper notes what the members beside a list say about its links.
func (d *document) readWrapper(wrapper gjson.Result) {
	d.reportedTotal = max(d.reportedTotal, wrapper.Get("total").Int(), wrapper.Get("pagination.totalItems").Int())
	if complete := wrapper.Get("list_complete"); complete.IsBool() {
		d.incomplete = !complete.Bool()
	}
	if groups := wrapper.Get("groups"); groups.IsArray() {
		d.table.disabledGroups = disabledGroups(groups)
	}
}

func (d *document) emit(line int, raw []byte) error {
	e, err := d.table.entry(line, string(raw))
	if err != nil {
		return err
	}
	return d.emitEntry(e)
}

func (d *document) emitEntry(e entry) error {
	d.rows++
	if !d.yield(e, nil) {
		return errStopped
	}
	return nil
}
