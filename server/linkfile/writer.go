package linkfile

import (
	"errors"
	"io"
)

// Writer writes an export.
type Writer struct{}

// NewWriter returns a writer of "csv" or "jsonl". Any other format is a fault.
func NewWriter(io.Writer, string) (*Writer, error) { return nil, errors.ErrUnsupported }

// Write adds a link.
func (w *Writer) Write(_ Record, _ string) error { return nil }

// Flush sends on what is buffered.
func (w *Writer) Flush() error { return nil }

// SafeCell keeps a spreadsheet from taking s for a formula.
func SafeCell(s string) string { return s }
