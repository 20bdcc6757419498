package linkfile

import (
	"bytes"
	"io"

	"github.com/tidwall/gjson"
)

// lookaheadBytes is how much of a value can be looked at before it is read.
const lookaheadBytes = 64 << 10

// jsonInput is what a JSON decoder reads from. It turns the decoder's offsets into lines, shows the value that
// comes next, and limits how much the decoder can read for one value. It takes offsets in rising order.
type jsonInput struct {
	r io.Reader
	// pending is the text from offset on, of which the decoder has the first served bytes.
	pending []byte
	served  int
	offset  int64
	line    int
	// err is what ended the text after pending.
	err error
}

// fill reads until n bytes are pending, or the text has ended.
func (in *jsonInput) fill(n int) {
	if len(in.pending) >= n || in.err != nil {
		return
	}
	buffer := bytes.NewBuffer(in.pending)
	_, in.err = io.CopyN(buffer, in.r, int64(max(n-len(in.pending), lookaheadBytes/2)))
	in.pending = buffer.Bytes()
}

func (in *jsonInput) Read(p []byte) (int, error) {
	const step = 32 << 10
	if in.served > maxRowBytes+step {
		return 0, errTooLarge
	}
	in.fill(in.served + 1)
	if in.served == len(in.pending) {
		return 0, in.err
	}
	n := copy(p[:min(len(p), step)], in.pending[in.served:])
	in.served += n
	return n, nil
}

func (in *jsonInput) lineAt(offset int64) int {
	passed := in.pending[:max(0, offset-in.offset)]
	in.line += countLines(passed)
	in.pending = in.pending[len(passed):]
	in.served -= len(passed)
	in.offset += int64(len(passed))
	return in.line
}

// valueAt returns the first value from offset on, as far as it lies within the lookahead. It has not been validated.
func (in *jsonInput) valueAt(offset int64) gjson.Result {
	in.lineAt(offset)
	in.fill(lookaheadBytes)
	return gjson.GetBytes(in.lookahead(), "..0")
}

// hasValueAfter reports whether the lookahead has more than the value that valueAt has just returned.
func (in *jsonInput) hasValueAfter(value gjson.Result) bool {
	return len(bytes.TrimSpace(in.lookahead())) > len(value.Raw)
}

func (in *jsonInput) lookahead() []byte { return in.pending[:min(len(in.pending), lookaheadBytes)] }
