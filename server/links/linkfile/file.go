package linkfile

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// The limits keep memory bounded whatever a file holds.
const (
	maxRowBytes = 1 << 20
	maxColumns  = 256
)

const (
	rowTooLong     = "The row is larger than the limit of 1 MiB."
	tooManyColumns = "The row has more than the limit of 256 columns."
)

// Options supply what cannot be detected from a file.
type Options struct {
	// Columns maps by position, where "" ignores a column. Without any, they are recognised.
	Columns []Field
	// DateOrder is "dmy" or "mdy", or "" to let the file's other dates decide.
	DateOrder string
	// TimeZone applies to times that have no zone. Nil is UTC.
	TimeZone *time.Location
	// Encoding is a label of the WHATWG Encoding Standard, such as "gbk", for text without a byte order mark.
	Encoding string
	// BaseURL is what relative destinations are resolved against. Without it, their rows are invalid.
	BaseURL string
	// TempDir is where a workbook is unpacked. Empty is the system's temporary folder.
	TempDir string
	Limits  Limits
}

// Column is one column of a table, or one key of JSON objects.
type Column struct {
	// Header is empty in a file that has none.
	Header string
	// Field is empty for a column that is ignored.
	Field Field
	// Sample is its first value.
	Sample string
}

func (c Column) givesCodes() bool { return c.Field.givesCodes() }

// File is an open file of links.
type File struct {
	// Format names the source and the syntax for people, such as "Bitly CSV".
	Format  string
	Columns []Column
	// Total is the number of rows, invalid ones included.
	Total int
	// AmbiguousDates says that some rows are invalid because Options.DateOrder is not set.
	AmbiguousDates bool
	// RelativeDestinations says that some rows are invalid because Options.BaseURL is not set.
	RelativeDestinations bool
	// Warnings concern the whole file, such as that it holds only one page of an account's links.
	Warnings []string
	// Question is nil if the file has one reading.
	Question *Question
	// Separator is the one between the cells of delimited text, and otherwise empty.
	Separator string
	// Encoding is the standard name of the one that was used, such as "utf-8". It is empty for a workbook.
	Encoding string

	source   *source
	profiles []profile // By column.
	origin   origin
	hosts    []columnHosts // By column.
	// matchColumns may say that a row's old address is a pattern.
	matchColumns []int
	// exact is set for Linnet's own files, whose values need no interpreting.
	exact   bool
	baseURL string
	zone    *time.Location
	orders  []dateOrder // By column.
}

// Open reads the file once to detect its layout. It returns a fault if the file or
// the options are invalid. The caller keeps r open until it is done with the File.
// All reading, also that of Rows, fails once ctx has ended.
func Open(ctx context.Context, r io.ReaderAt, size int64, o Options) (*File, error) {
	order, known := dateOrders[o.DateOrder]
	if !known {
		return nil, fault.At("dateOrder", fault.Invalid, "The date order is dmy or mdy, not %s.", quote(o.DateOrder))
	}
	if err := checkMapping(o.Columns); err != nil {
		return nil, err
	}
	if err := checkBaseURL(o.BaseURL); err != nil {
		return nil, err
	}
	if err := checkEncoding(o.Encoding); err != nil {
		return nil, err
	}
	src, err := openSource(ctx, io.NewSectionReader(contextReaderAt{ctx, r}, 0, size), o)
	if err != nil {
		return nil, err
	}
	f := &File{source: src, baseURL: o.BaseURL, zone: o.TimeZone}
	if f.zone == nil {
		f.zone = time.UTC
	}
	if err := f.analyse(o.Columns, order, o.Limits.Rows); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// analyse counts the rows, maps the columns, and detects the order of day and month in each.
func (f *File) analyse(mapping []Field, order dateOrder, maxRows int) error {
	var dates []dateEvidence
	widen := func(width int) {
		for len(f.Columns) < width {
			f.Columns = append(f.Columns, Column{})
			dates = append(dates, dateEvidence{})
			f.profiles = append(f.profiles, profile{})
		}
	}
	for e, err := range f.source.entries {
		if err != nil {
			return err
		}
		f.Total++
		if maxRows > 0 && f.Total > maxRows {
			return ErrTooManyRows
		}
		if e.problem != "" {
			continue
		}
		widen(len(e.cells))
		f.gatherHosts(e.cells)
		for i, cell := range e.cells {
			if f.Columns[i].Sample == "" {
				f.Columns[i].Sample = shorten(strings.TrimSpace(cell), 200)
			}
			dates[i].add(cell)
			f.profiles[i].add(cell)
		}
	}
	widen(max(len(f.source.headers), len(f.source.mapping)))
	for i, header := range f.source.headers {
		f.Columns[i].Header = shorten(strings.TrimSpace(header), 200)
	}

	var err error
	f.origin, err = originOf(f.source)
	if err != nil {
		return err
	}
	f.Format = strings.TrimSpace(f.origin.name + " " + f.source.syntax)
	f.exact = f.origin.name == linnet
	f.Separator = f.source.separator
	f.Encoding = f.source.encoding
	f.Warnings = slices.Concat(f.source.warnings, f.origin.warnings)
	switch {
	case len(mapping) > 0:
	case f.origin.fields != nil:
		mapping = f.origin.mapping(len(f.Columns))
	case f.source.mapping != nil:
		mapping = f.source.mapping
	default:
		mapping, err = f.detectColumns()
		if err != nil {
			return err
		}
	}
	return f.mapColumns(mapping, order, dates)
}

// mapColumns gives the columns their fields, and finds the options that their values need.
func (f *File) mapColumns(mapping []Field, order dateOrder, dates []dateEvidence) error {
	f.orders = make([]dateOrder, len(f.Columns))
	for i, field := range mapping {
		if field == "" {
			continue
		}
		if i >= len(f.Columns) {
			return fault.At("columns", fault.Invalid,
				"Column %d is mapped, but the file has only %d.", i+1, len(f.Columns))
		}
		f.Columns[i].Field = field
		if f.profiles[i].relative && f.holdsDestinations(field) && f.baseURL == "" {
			f.RelativeDestinations = true
		}
		f.orders[i] = order
		if order == unknownOrder && new(Record).time(field) != nil {
			f.orders[i] = dates[i].order()
			if f.orders[i] == unknownOrder && dates[i].either {
				f.AmbiguousDates = true
			}
		}
	}
	f.matchColumns = findMatchColumns(f.Columns)
	return nil
}

// Mapped reports whether a column of destinations is known. Without one, every row is invalid.
func (f *File) Mapped() bool { return f.has(FieldURL) }

func (f *File) has(field Field) bool { return f.columnOf(field) >= 0 }

// columnOf returns the first column that is mapped to the field, or -1.
func (f *File) columnOf(field Field) int {
	return slices.IndexFunc(f.Columns, func(column Column) bool { return column.Field == field })
}

// Rows reads the file from its start. An error ends the sequence. It may be
// used again, but not by two goroutines at once.
func (f *File) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		c := newConverter(f)
		for e, err := range f.source.entries {
			if err != nil {
				yield(Row{}, err)
				return
			}
			if !yield(c.convert(e), nil) {
				return
			}
		}
	}
}

// Close removes temporary files.
func (f *File) Close() error {
	if f.source.close == nil {
		return nil
	}
	return f.source.close()
}

func invalid(format string, args ...any) error {
	return fault.At("file", fault.Invalid, format, args...)
}

// shorten returns valid text of at most limit characters and an ellipsis, which shares no memory with s.
func shorten(s string, limit int) string {
	for i := range s {
		limit--
		if limit < 0 {
			s = s[:i] + "…"
			break
		}
	}
	return strings.Clone(strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\ufffd"), "\ufffd"))
}

// quote shows a value in a message.
func quote(value string) string { return "“" + shorten(value, 60) + "”" }
