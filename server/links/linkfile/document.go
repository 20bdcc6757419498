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

// document walks JSON whose links stand in a list, holding one of them at a time.
// Several documents may follow each other, as when the pages of an API were appended.
type document struct {
	table   *jsonTable
	decoder *json.Decoder
	input   *lineCounter
	yield   func(entry, error) bool
	// rows counts the rows read. reportedTotal is the account's number of links, if the file gives it.
	rows, reportedTotal int64
}

func (t *jsonTable) readDocument(text textFile, yield func(entry, error) bool) {
	d := &document{table: t, input: &lineCounter{r: text.open(), line: 1}, yield: yield}
	d.decoder = json.NewDecoder(d.input)
	var err error
	for err == nil && d.decoder.More() {
		err = d.walk(0)
	}
	if err == nil {
		_, err = d.decoder.Token()
		if errors.Is(err, io.EOF) {
			if t.warnings == nil && d.reportedTotal > d.rows {
				const format = "The file holds %d of %d links. Import the other pages too."
				t.warnings = []string{fmt.Sprintf(format, d.rows, d.reportedTotal)}
			}
			return
		}
	}
	if !errors.Is(err, errStopped) {
		yield(entry{}, d.explain(err))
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

// walk reads a list of links, an object that holds one, or a link.
func (d *document) walk(depth int) error {
	line := d.line()
	token, err := d.decoder.Token()
	switch {
	case err != nil:
		return err
	case token == json.Delim('['):
		err = d.list()
	case token == json.Delim('{'):
		err = d.object(line, depth)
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

func (d *document) object(line, depth int) error {
	rest := []byte("{") // The members that are not lists of links.
	wrapper := false
	for d.decoder.More() {
		token, err := d.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if holdsLinks(key) && depth < 4 {
			if err := d.walk(depth + 1); err != nil {
				return err
			}
			wrapper = true
			continue
		}
		var value json.RawMessage
		if err := d.decoder.Decode(&value); err != nil {
			return err
		}
		name, _ := json.Marshal(key) // A string always encodes.
		rest = fmt.Appendf(rest, "%s:%s,", name, value)
		if len(rest) > maxRowBytes {
			return errTooLarge
		}
	}
	rest = append(bytes.TrimSuffix(rest, []byte(",")), '}')
	if !wrapper {
		return d.emit(line, rest)
	}
	for _, total := range gjson.GetManyBytes(rest, "total", "pagination.totalItems") {
		d.reportedTotal = max(d.reportedTotal, total.Int())
	}
	return nil
}

func (d *document) emit(line int, raw []byte) error {
	e, err := d.table.entry(line, string(raw))
	if err != nil {
		return err
	}
	d.rows++
	if !d.yield(e, nil) {
		return errStopped
	}
	return nil
}

// lineCounter turns a decoder's offsets into lines, and limits how much the decoder can read for one value.
type lineCounter struct {
	r       io.Reader
	pending []byte // What has been read from offset on.
	offset  int64
	line    int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	const step = 32 << 10
	if len(c.pending) > maxRowBytes+step {
		return 0, errTooLarge
	}
	n, err := c.r.Read(p[:min(len(p), step)])
	c.pending = append(c.pending, p[:n]...)
	return n, err
}

// lineAt takes offsets in rising order.
func (c *lineCounter) lineAt(offset int64) int {
	passed := c.pending[:max(0, offset-c.offset)]
	c.line += countLines(passed)
	c.pending = c.pending[len(passed):]
	c.offset += int64(len(passed))
	return c.line
}
