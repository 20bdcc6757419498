package backup

import (
	"bufio"
	"bytes"
	"cmp"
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

	"github.com/linnetlinks/linnet/server/platform/text"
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
	w.encoder = text.JSONEncoder(io.MultiWriter(w.compressed, w.sum))
	return w
}

func (w *writer) writeLine(value any) error { return w.encoder.Encode(value) }

func (w *writer) finish() error {
	_, err := w.compressed.Write(checksumLine(w.sum))
	return cmp.Or(err, w.compressed.Close(), w.file.Flush()) // After a failure, each returns the same error.
}

type reader struct {
	// name is what messages call the backup.
	name   string
	header header
	lines  *bufio.Reader
	sum    hash.Hash
}

// newReader reads up to the first table.
func newReader(name string, in io.Reader) (*reader, error) {
	r := &reader{name: name, sum: sha256.New()}
	return r, r.readHeader(in)
}

func (r *reader) readHeader(in io.Reader) error {
	const hint = `files of links go to "linnet import"`
	notBackup := fmt.Errorf("%s is not a Linnet backup, or is damaged at its start; %s", r.name, hint)
	decompressed, err := gzip.NewReader(bufio.NewReaderSize(in, 256<<10))
	if errors.Is(err, io.EOF) {
		return r.damaged(errors.New("it is empty"))
	}
	var start []byte
	if err == nil {
		r.lines = bufio.NewReaderSize(decompressed, 256<<10)
		start, err = r.lines.Peek(len(headerStart))
	}
	if isFileError(err) {
		return err
	}
	if string(start) != headerStart {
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
		return fmt.Errorf(message, r.name, r.header.Version, version)
	}
	return nil
}

// isFileError reports whether the system has failed, which says nothing about the backup.
func isFileError(err error) bool {
	_, is := errors.AsType[*fs.PathError](err)
	return is
}

func (r *reader) damaged(cause error) error {
	if isFileError(cause) {
		return cause
	}
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it ends early")
	}
	return fmt.Errorf("%s is damaged: %w", r.name, cause)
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
	_, err = r.lines.ReadByte()
	switch {
	case errors.Is(err, io.EOF):
		return nil, io.EOF
	case isFileError(err):
		return nil, err
	default:
		return nil, r.damaged(errors.New("its end is wrong"))
	}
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

func verifyFile(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = verify(ctx, path, file)
	return err
}

// verify reads a whole backup, to check its checksum.
func verify(ctx context.Context, name string, in io.Reader) (header, error) {
	r, err := newReader(name, in)
	if err != nil {
		return header{}, err
	}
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
