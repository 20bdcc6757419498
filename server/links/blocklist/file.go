package blocklist

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes     = 1 << 20
	maxExamples      = 10
	maxExampleLength = 200
)

var errNoHosts = errors.New("no line holds a host or a URL")

// File is a blocklist file as it was read. It keeps eight bytes for each host.
type File struct {
	Path                string
	Hosts, SkippedLines int64
	// SkippedExamples are the first lines that were not understood.
	SkippedExamples []*SkippedLine
	LoadedAt        time.Time

	blocked, excepted hashes
}

// SkippedLine is a line that was not understood, and so blocks nothing.
type SkippedLine struct {
	Number       int64
	Text, Reason string
}

// isUseless reports whether the file has lines, but none that blocks or excepts a host.
func (f *File) isUseless() bool { return len(f.blocked)+len(f.excepted) == 0 && f.SkippedLines > 0 }

func (f *File) skip(number int64, line string, reason error) {
	f.SkippedLines++
	if len(f.SkippedExamples) < maxExamples {
		start := strings.ToValidUTF8(fmt.Sprintf("%.*s", maxExampleLength, line), "\ufffd")
		f.SkippedExamples = append(f.SkippedExamples, &SkippedLine{number, start, reason.Error()})
	}
}

// hashes is sorted, without duplicates. With a million entries, one lookup in 10^13 is a false match.
type hashes []uint64

func (h hashes) has(hash uint64) bool {
	_, found := slices.BinarySearch(h, hash)
	return found
}

func (h hashes) sortedSet() hashes {
	slices.Sort(h)
	return slices.Clone(slices.Compact(h))
}

func readFile(path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	file, err := read(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file.Path, file.LoadedAt = path, time.Now()
	return file, nil
}

func read(source io.Reader) (*File, error) {
	buffered := bufio.NewReader(source)
	start, _ := buffered.Peek(4) // The scanner below reports a read error.
	if bytes.HasPrefix(start, []byte("\x1f\x8b")) || bytes.HasPrefix(start, []byte("PK\x03\x04")) {
		return nil, errors.New("the file is compressed; unpack it first")
	}
	lines := bufio.NewScanner(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLine)
	file := &File{}
	p := &parser{cancelled: map[uint64]bool{}}
	knownFormat := false
	for number := int64(1); lines.Scan(); number++ {
		// Concatenated files have a byte order mark in the middle.
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if err := p.parse(line); err != nil {
			file.skip(number, line, err)
			knownFormat = knownFormat || !errors.Is(err, errUnknownFormat)
		}
	}
	file.blocked, file.excepted = p.result()
	file.Hosts = int64(len(file.blocked))
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return nil, errors.New("a line is longer than 1 MiB; expected one host or URL on each line")
	case file.isUseless() && !knownFormat:
		return nil, errNoHosts
	}
	return file, lines.Err()
}

// scanLine ends a line at CR, LF or both.
func scanLine(data []byte, atEOF bool) (int, []byte, error) {
	i := bytes.IndexAny(data, "\r\n")
	switch {
	case i < 0 || string(data[i:]) == "\r":
		return bufio.ScanLines(data, atEOF)
	case bytes.HasPrefix(data[i:], []byte("\r\n")):
		return i + 2, data[:i], nil
	default:
		return i + 1, data[:i], nil
	}
}
