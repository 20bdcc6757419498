package blocklist

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLineBytes = 1 << 20

// File is a blocklist file as it was read. It keeps eight bytes for each host.
type File struct {
	Path                string
	Hosts, SkippedLines int64
	LoadedAt            time.Time

	blocked, excepted hashes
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
	for lines.Scan() {
		file.add(strings.TrimSpace(lines.Text()))
	}
	file.blocked, file.excepted = file.blocked.sortedSet(), file.excepted.sortedSet()
	file.Hosts = int64(len(file.blocked))
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return nil, errors.New("a line is longer than 1 MiB; expected one host or URL on each line")
	case len(file.blocked)+len(file.excepted) == 0 && file.SkippedLines > 0:
		return nil, errors.New("no line holds a host or a URL")
	}
	return file, lines.Err()
}

// scanLine ends a line at CR as well as at LF.
func scanLine(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (f *File) add(line string) {
	line = strings.TrimPrefix(line, "\ufeff") // Concatenated files have a byte order mark in the middle.
	if line == "" || isComment(line) {
		return
	}
	into := &f.blocked
	line, isException := strings.CutPrefix(line, "@@")
	if isException {
		into = &f.excepted
	}
	understood := false
	for _, entry := range entries(line) {
		host := hostOfEntry(entry)
		switch {
		case isLocalName(host):
			understood = true
		case strings.ContainsAny(host, ".:"): // A single word, such as a heading, must not block a top-level domain.
			*into = append(*into, xxhash.Sum64String(host))
			understood = true
		}
	}
	if !understood {
		f.SkippedLines++
	}
}

func isComment(line string) bool {
	return strings.ContainsAny(line[:1], "#!;") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "[Adblock")
}

func isLocalName(host string) bool {
	return slices.Contains(localNames, host) || strings.HasPrefix(host, "ip6-") && !strings.Contains(host, ".")
}

// localNames are those that a hosts file has for the machine itself.
var localNames = []string{"localhost", "localhost.localdomain", "local", "broadcasthost", "0.0.0.0"}

// entries returns the hosts or URLs that a line names.
func entries(line string) []string {
	if rule, isRule := strings.CutPrefix(line, "||"); isRule {
		// A filter rule with a path or with conditions is not about a whole host.
		host, options, _ := strings.Cut(rule, "^")
		unconditional := slices.Contains([]string{"", "$all", "$important", "$document"}, options)
		if strings.ContainsAny(host, "/$") || !unconditional {
			return nil
		}
		return []string{host}
	}
	fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;\"", r) })
	if comment := slices.IndexFunc(fields, func(field string) bool { return field[0] == '#' }); comment >= 0 {
		fields = fields[:comment]
	}
	if len(fields) == 0 || line[0] == '<' {
		return nil
	}
	firstURL := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, "://") })
	if firstURL >= 0 && !isDomainName(fields[0]) {
		return []string{fields[firstURL]} // A URL alone, or the first in a row of a table.
	}
	if isHostsFileLine(line, fields) {
		return fields[1:]
	}
	if strings.ContainsAny(fields[0], "#=$") && !strings.Contains(fields[0], "/") {
		return nil // A filter rule that hides part of a page.
	}
	return fields[:1]
}

// isHostsFileLine reports whether a line is an IP address followed by names, and not a row of CSV.
func isHostsFileLine(line string, fields []string) bool {
	if len(fields) < 2 {
		return false
	}
	firstFieldEnd := strings.Index(line, fields[0]) + len(fields[0])
	if strings.ContainsAny(line[:firstFieldEnd+1], `,;"`) {
		return false
	}
	_, err := netip.ParseAddr(fields[0])
	return err == nil
}

// isDomainName reports whether a field is a DNS name with a dot. A line that starts with one
// blocks that name, and any URL after it is only a remark.
func isDomainName(field string) bool {
	return strings.Contains(field, ".") && isName(strings.ToLower(field))
}
