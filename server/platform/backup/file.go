package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/tidwall/gjson"
)

// A backup is JSON Lines in gzip: a header; for each table a table header, and an
// array for each row; and last the SHA-256 of all the lines before.
const (
	version       = 1
	headerStart   = `{"linnetBackup":`
	checksumStart = `{"sha256":`
)

type header struct {
	// Version is that of this layout, and Format the database's last migration.
	Version int       `json:"linnetBackup"`
	Format  int64     `json:"format"`
	Taken   time.Time `json:"taken"`
}

type tableHeader struct {
	Table   string   `json:"table"`
	Columns []column `json:"columns"`
	LastID  int64    `json:"lastId,omitempty"`
}

func checksumLine(sum hash.Hash) []byte {
	return fmt.Appendf(nil, "%s\"%x\"}\n", checksumStart, sum.Sum(nil))
}

type writer struct {
	file       *bufio.Writer
	compressed *gzip.Writer
	sum        hash.Hash
	encoder    *json.Encoder
}

func newWriter(out io.Writer) *writer {
	w := &writer{file: bufio.NewWriterSize(out, 256<<10), sum: sha256.New()}
	// The fastest level keeps the snapshot short, during which the database cannot checkpoint or vacuum.
	w.compressed, _ = gzip.NewWriterLevel(w.file, gzip.BestSpeed) // It fails only for an unknown level.
	w.encoder = json.NewEncoder(io.MultiWriter(w.compressed, w.sum))
	w.encoder.SetEscapeHTML(false)
	return w
}

func (w *writer) writeLine(value any) error { return w.encoder.Encode(value) }

func (w *writer) finish() error {
	_, err := w.compressed.Write(checksumLine(w.sum))
	return errors.Join(err, w.compressed.Close(), w.file.Flush())
}

type reader struct {
	*os.File
	header header
	lines  *bufio.Reader
	sum    hash.Hash
}

// openReader reads up to the first table.
func openReader(path string) (*reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &reader{File: file, sum: sha256.New()}
	if err := r.readHeader(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return r, nil
}

func (r *reader) readHeader() error {
	const hint = `files of links go to "linnet import"`
	notBackup := fmt.Errorf("%s is not a Linnet backup, or is damaged at its start; %s", r.Name(), hint)
	decompressed, err := gzip.NewReader(bufio.NewReaderSize(r.File, 256<<10))
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return err
	}
	if err != nil {
		return notBackup
	}
	r.lines = bufio.NewReaderSize(decompressed, 256<<10)
	if start, _ := r.lines.Peek(len(headerStart)); string(start) != headerStart {
		return notBackup
	}
	line, err := r.readLine()
	if err != nil {
		return err
	}
	if err := json.Unmarshal(line, &r.header); err != nil {
		return r.damaged(err)
	}
	if r.header.Version > version {
		const message = "%s is a backup of version %d, but this Linnet reads version %d: restore it with a newer Linnet"
		return fmt.Errorf(message, r.Name(), r.header.Version, version)
	}
	return nil
}

func (r *reader) damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it ends early")
	}
	return fmt.Errorf("%s is damaged: %w", r.Name(), cause)
}

// readLine returns io.EOF only at the end of a file whose checksum is right.
func (r *reader) readLine() ([]byte, error) {
	line, err := r.lines.ReadBytes('\n')
	if err != nil {
		return nil, r.damaged(err)
	}
	if !bytes.HasPrefix(line, []byte(checksumStart)) {
		r.sum.Write(line)
		return line, nil
	}
	if !bytes.Equal(line, checksumLine(r.sum)) {
		return nil, r.damaged(errors.New("its checksum is wrong"))
	}
	if _, err := r.lines.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, r.damaged(errors.New("its end is wrong"))
	}
	return nil, io.EOF
}

func (r *reader) readTableHeader() (h tableHeader, _ error) {
	line, err := r.readLine()
	if err != nil {
		return h, err
	}
	if err := json.Unmarshal(line, &h); err != nil {
		return h, r.damaged(err)
	}
	return h, nil
}

// atRow reports whether the table has another row. An error shows when the next table header is read.
func (r *reader) atRow() bool {
	next, _ := r.lines.Peek(1)
	return string(next) == "["
}

func (r *reader) readRow(columns []column, into []any, postgres bool) error {
	line, err := r.readLine()
	if err != nil {
		return err
	}
	values := gjson.ParseBytes(line).Array()
	if len(values) != len(columns) {
		return r.damaged(fmt.Errorf("a row has %d values for %d columns", len(values), len(columns)))
	}
	for i, value := range values {
		into[i], err = columns[i].Kind.driverValue(value, postgres)
		if err != nil {
			return r.damaged(err)
		}
	}
	return nil
}

// verify reads the whole file, to check its checksum.
func verify(ctx context.Context, path string) (header, error) {
	r, err := openReader(path)
	if err != nil {
		return header{}, err
	}
	defer r.Close()
	for ctx.Err() == nil {
		_, err := r.readLine()
		if errors.Is(err, io.EOF) {
			return r.header, nil
		}
		if err != nil {
			return header{}, err
		}
	}
	return header{}, ctx.Err()
}
