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

// A backup is JSON Lines in gzip: a header; for each table a heading, and an
// array for each row; and last the SHA-256 of all the lines before.
const (
	version     = 1
	headerStart = `{"linnetBackup":`
	sumStart    = `{"sha256":`
)

type header struct {
	// Version is that of this layout, and Format the database's last migration.
	Version int       `json:"linnetBackup"`
	Format  int64     `json:"format"`
	Taken   time.Time `json:"taken"`
}

type heading struct {
	Table   string   `json:"table"`
	Columns []column `json:"columns"`
	LastID  int64    `json:"lastId,omitempty"`
}

func sumLine(sum hash.Hash) []byte { return fmt.Appendf(nil, "%s\"%x\"}\n", sumStart, sum.Sum(nil)) }

type writer struct {
	file    *bufio.Writer
	packed  *gzip.Writer
	sum     hash.Hash
	encoder *json.Encoder
}

func newWriter(out io.Writer) *writer {
	w := &writer{file: bufio.NewWriterSize(out, 256<<10), sum: sha256.New()}
	// The fastest level keeps the snapshot short, during which the database cannot tidy up.
	w.packed, _ = gzip.NewWriterLevel(w.file, gzip.BestSpeed) // It fails only for an unknown level.
	w.encoder = json.NewEncoder(io.MultiWriter(w.packed, w.sum))
	w.encoder.SetEscapeHTML(false)
	return w
}

func (w *writer) line(value any) error { return w.encoder.Encode(value) }

func (w *writer) finish() error {
	_, err := w.packed.Write(sumLine(w.sum))
	return errors.Join(err, w.packed.Close(), w.file.Flush())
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
	foreign := fmt.Errorf("%s is not a Linnet backup, or is damaged at its start; files of links go to \"linnet import\"", r.Name())
	unpacked, err := gzip.NewReader(bufio.NewReaderSize(r.File, 256<<10))
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return err
	}
	if err != nil {
		return foreign
	}
	r.lines = bufio.NewReaderSize(unpacked, 256<<10)
	if start, _ := r.lines.Peek(len(headerStart)); string(start) != headerStart {
		return foreign
	}
	line, err := r.line()
	if err != nil {
		return err
	}
	if err := json.Unmarshal(line, &r.header); err != nil {
		return r.damaged(err)
	}
	if r.header.Version > version {
		return fmt.Errorf("%s is a backup of version %d, but this Linnet reads version %d: restore it with a newer Linnet", r.Name(), r.header.Version, version)
	}
	return nil
}

func (r *reader) damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it ends early")
	}
	return fmt.Errorf("%s is damaged: %w", r.Name(), cause)
}

// line returns io.EOF only at the end of a file that is whole.
func (r *reader) line() ([]byte, error) {
	line, err := r.lines.ReadBytes('\n')
	if err != nil {
		return nil, r.damaged(err)
	}
	if !bytes.HasPrefix(line, []byte(sumStart)) {
		r.sum.Write(line)
		return line, nil
	}
	if !bytes.Equal(line, sumLine(r.sum)) {
		return nil, r.damaged(errors.New("its checksum is wrong"))
	}
	if _, err := r.lines.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, r.damaged(errors.New("its end is wrong"))
	}
	return nil, io.EOF
}

func (r *reader) heading() (h heading, _ error) {
	line, err := r.line()
	if err != nil {
		return h, err
	}
	if err := json.Unmarshal(line, &h); err != nil {
		return h, r.damaged(err)
	}
	return h, nil
}

// atRow reports whether the table has another row. An error shows when the next heading is read.
func (r *reader) atRow() bool {
	next, _ := r.lines.Peek(1)
	return string(next) == "["
}

func (r *reader) row(columns []column, into []any, postgres bool) error {
	line, err := r.line()
	if err != nil {
		return err
	}
	values := gjson.ParseBytes(line).Array()
	if len(values) != len(columns) {
		return r.damaged(fmt.Errorf("a row has %d values for %d columns", len(values), len(columns)))
	}
	for i, value := range values {
		into[i], err = columns[i].Kind.argument(value, postgres)
		if err != nil {
			return r.damaged(err)
		}
	}
	return nil
}

// verify reads the whole file.
func verify(ctx context.Context, path string) (header, error) {
	r, err := openReader(path)
	if err != nil {
		return header{}, err
	}
	defer r.Close()
	for ctx.Err() == nil {
		if _, err := r.line(); errors.Is(err, io.EOF) {
			return r.header, nil
		} else if err != nil {
			return header{}, err
		}
	}
	return header{}, ctx.Err()
}
