package linkfile

import (
	"errors"
	"io"
	"iter"
	"time"
)

// Options settle what a file does not say.
type Options struct {
	// Columns maps by position, where "" ignores a column. Without any, they are recognised.
	Columns []Field
	// DateOrder is "dmy" or "mdy", or "" to let the file's other dates decide.
	DateOrder string
	// TimeZone is that of times which name none. Nil is UTC.
	TimeZone *time.Location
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

// File is an open file of links.
type File struct {
	// Format names the source and the syntax for people, such as "Bitly CSV".
	Format  string
	Columns []Column
	// Total is the number of rows, invalid ones included.
	Total int
	// AmbiguousDates says that some rows are invalid for want of Options.DateOrder.
	AmbiguousDates bool
}

// Open reads the file once to learn its layout. What is wrong with the file or the options is a fault.
func Open(io.ReaderAt, int64, Options) (*File, error) { return nil, errors.ErrUnsupported }

// Mapped reports whether a column of destinations is known.
func (f *File) Mapped() bool { return false }

// Rows reads the file from its start. An error ends the sequence.
func (f *File) Rows() iter.Seq2[Row, error] { return func(func(Row, error) bool) {} }

// Close removes temporary files.
func (f *File) Close() error { return nil }
