// Package outagesnapshot keeps a copy of what a node holds in memory for visitors, so that it can start and redirect
// while its database cannot be opened. The copy is one private file in the data folder, and is replaced atomically.
package outagesnapshot

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// FileName is the snapshot in the data folder. It is gzip, whose checksum shows damage. Each line is a name, a space
// and a JSON value: first the header, and then the records, under the names of their parts.
const FileName = "outage-snapshot"

const (
	partialName = FileName + ".partial"
	headerName  = "linnet-outage-snapshot"
)

// Header says what a snapshot is a copy of.
type Header struct {
	// Version changes with the shape or meaning of any part's records.
	Version                     string
	DatabaseID, DatabaseAddress string
	// CurrentAt is when the node last knew that it agreed with the database, which can be long before the write.
	CurrentAt time.Time
}

// Part is a service with something in the snapshot.
type Part interface {
	// SaveSnapshot calls write with each record, which becomes JSON. It runs while the service is in use.
	SaveSnapshot(write func(record any) error) error
	// LoadSnapshot takes one record back, before the service is in use.
	LoadSnapshot(record []byte) error
}

// Parts has the parts by their stored names, which have no spaces.
type Parts map[string]Part

// Write replaces the snapshot in dir, or leaves it as it was. It holds one record in memory at a time. Only the holder
// of the folder's lock may call it.
func Write(ctx context.Context, dir string, header Header, parts Parts) error {
	partial := filepath.Join(dir, partialName)
	_ = os.Remove(partial) // A process that was killed may have left it. If it stays, the next call fails.
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	err = encode(ctx, file, header, parts)
	if err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	// The folder is not synced: after a power cut it has this snapshot or the one before, and either is whole.
	return os.Rename(partial, filepath.Join(dir, FileName))
}

func encode(ctx context.Context, file io.Writer, header Header, parts Parts) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	compressed, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // The level is valid.
	var line bytes.Buffer
	encoder := text.JSONEncoder(&line)
	writeLine := func(name string, value any) error {
		line.Reset()
		line.WriteString(name)
		line.WriteByte(' ')
		if err := errors.Join(ctx.Err(), encoder.Encode(value)); err != nil {
			return err
		}
		_, err := compressed.Write(line.Bytes())
		return err
	}
	if err := writeLine(headerName, header); err != nil {
		return err
	}
	for name, part := range parts {
		if err := part.SaveSnapshot(func(record any) error { return writeLine(name, record) }); err != nil {
			return err
		}
	}
	if err := compressed.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

// Remove deletes the snapshot in dir, if there is one.
func Remove(dir string) error {
	for _, name := range []string{FileName, partialName} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// reader reads a snapshot's lines.
type reader struct {
	file  *os.File
	lines *bufio.Reader
}

// open returns the header, and a reader of the records whose file the caller closes.
func open(dir string) (header Header, _ *reader, _ error) {
	file, err := os.Open(filepath.Join(dir, FileName))
	if err != nil {
		return header, nil, err
	}
	r := &reader{file: file}
	header, err = r.readHeader()
	if err != nil {
		return header, nil, errors.Join(damaged(err), file.Close())
	}
	return header, r, nil
}

func (r *reader) readHeader() (header Header, _ error) {
	plain, err := gzip.NewReader(r.file)
	if err != nil {
		return header, err
	}
	r.lines = bufio.NewReader(plain)
	name, value, err := r.readLine()
	if err != nil {
		return header, err
	}
	if name != headerName {
		return header, errors.New("no header")
	}
	return header, json.Unmarshal(value, &header)
}

func (r *reader) readLine() (name string, value []byte, _ error) {
	line, err := r.lines.ReadBytes('\n')
	before, value, _ := bytes.Cut(line, []byte(" "))
	return string(before), value, err
}

func damaged(cause error) error { return fmt.Errorf("it is damaged (%w)", cause) }

// ReadHeader returns the header of the snapshot in dir, and checks nothing after it.
func ReadHeader(dir string) (Header, error) {
	header, r, err := open(dir)
	if err != nil {
		return header, err
	}
	return header, r.file.Close()
}

// Requirements are what a snapshot must meet to be used.
type Requirements struct {
	Version, DatabaseAddress string
	MaxAge                   time.Duration
	Now                      time.Time
}

// Check reads the whole snapshot in dir. It returns the header, or says why the snapshot cannot be used.
func Check(dir string, required Requirements) (Header, error) {
	header, r, err := open(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return header, errors.New("it does not exist; a node writes it while its database is up")
	}
	if err != nil {
		return header, err
	}
	defer r.file.Close()
	if _, err := io.Copy(io.Discard, r.lines); err != nil {
		return header, damaged(err)
	}
	switch age := required.Now.Sub(header.CurrentAt); {
	case header.Version != required.Version:
		return header, fmt.Errorf("it has version %s, and this Linnet reads %s", header.Version, required.Version)
	case header.DatabaseAddress != required.DatabaseAddress:
		const message = "it belongs to the database %s, and not to %s"
		return header, fmt.Errorf(message, header.DatabaseAddress, required.DatabaseAddress)
	case age > required.MaxAge:
		const message = "it is %v old, and LINNET_SNAPSHOT_MAX_AGE allows %v"
		return header, fmt.Errorf(message, age.Round(time.Second), required.MaxAge)
	case -age > required.MaxAge:
		return header, fmt.Errorf("it is dated %v in the future; check the clock", -age.Round(time.Second))
	}
	return header, nil
}

// Load gives each part its records from a snapshot that Check has accepted. It skips those of any other part, which
// belong to a feature that is now off.
func Load(dir string, parts Parts) error {
	_, r, err := open(dir)
	if err != nil {
		return err
	}
	defer r.file.Close()
	for {
		name, record, err := r.readLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damaged(err)
		}
		if part := parts[name]; part != nil {
			if err := part.LoadSnapshot(record); err != nil {
				return fmt.Errorf("load its %s: %w", name, err)
			}
		}
	}
}
