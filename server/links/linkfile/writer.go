package linkfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Every line of JSON Lines says which version of the format it has.
const (
	versionKey = "linnet"
	version    = "1"
)

// csvColumns starts with what people look for. Programs may rely on positions, so a new column goes at the end.
var csvColumns = []Field{
	FieldShortURL, FieldURL, FieldCode, FieldDomain, FieldTitle, FieldTags, FieldClicks, FieldBotClicks,
	FieldCreatedAt, FieldUpdatedAt, FieldLastClickedAt, FieldStartsAt, FieldExpiresAt, FieldTrashedAt, FieldResetAt,
	FieldDisabled, FieldRedirectStatus, FieldMaxClicks, FieldUsedClicks, FieldFallbackURL,
	FieldForwardQuery, FieldHasPassword, FieldRules, FieldCodeDetails, FieldNotes, FieldArchived, FieldExternalID,
	FieldFallbackWhenBroken, FieldNeverFetch, FieldCardTitle, FieldCardDescription, FieldCardImageURL, FieldVariants,
}

// Writer writes an export. Nothing is complete before Flush.
type Writer struct {
	out *bufio.Writer
	// csv is nil for JSON Lines.
	csv   *csv.Writer
	cells []string
}

// NewWriter returns a writer of "csv" or "jsonl". Any other format is a fault.
func NewWriter(w io.Writer, format string) (*Writer, error) {
	writer := &Writer{out: bufio.NewWriterSize(w, 64<<10)}
	switch format {
	case "jsonl":
		return writer, nil
	case "csv":
		// Without the mark, Excel reads the file in the system's old code page.
		if _, err := writer.out.WriteString(byteOrderMark); err != nil {
			return nil, err
		}
		writer.csv = csv.NewWriter(writer.out)
		for _, field := range csvColumns {
			writer.cells = append(writer.cells, string(field))
		}
		return writer, writer.csv.Write(writer.cells)
	default:
		return nil, fault.At("format", fault.Invalid, "The format is csv or jsonl, not %s.", quote(format))
	}
}

// Write adds a link. CSV leaves out its password hash; for JSON Lines that is the caller's choice.
func (w *Writer) Write(r Record, shortURL string) error {
	r.HasPassword = r.HasPassword || r.PasswordHash != ""
	if w.csv == nil {
		return encodeJSON(w.out, struct {
			Version  json.Number `json:"linnet"`
			ShortURL string      `json:"shortUrl,omitempty"`
			Record
		}{version, shortURL, r})
	}
	for i, field := range csvColumns {
		cell, err := formatCell(&r, field, shortURL)
		if err != nil {
			return err
		}
		w.cells[i] = EscapeFormula(cell)
	}
	return w.csv.Write(w.cells)
}

// Flush writes any buffered data.
func (w *Writer) Flush() error {
	if w.csv != nil {
		w.csv.Flush() // It writes to out, whose Flush returns any error.
	}
	return w.out.Flush()
}

func formatCell(r *Record, field Field, shortURL string) (string, error) {
	switch text, count, flag, at := r.text(field), r.count(field), r.flag(field), r.time(field); {
	case text != nil:
		return *text, nil
	case count != nil && (*count != 0 || field != FieldMaxClicks):
		return strconv.FormatInt(*count, 10), nil
	case flag != nil:
		return strconv.FormatBool(*flag), nil
	case at != nil && *at != nil:
		return (*at).UTC().Format(time.RFC3339Nano), nil
	case field == FieldShortURL:
		return shortURL, nil
	case field == FieldCode && len(r.Codes) > 0:
		return r.Codes[0].Text, nil
	case field == FieldCodeDetails && len(r.Codes) > 0:
		return formatJSON(r.Codes)
	case field == FieldRules && len(r.Rules) > 0:
		return formatJSON(r.Rules)
	case field == FieldVariants && len(r.Variants) > 0:
		return formatJSON(r.Variants)
	case field == FieldRedirectStatus && r.RedirectStatus != 0:
		return strconv.Itoa(r.RedirectStatus), nil
	case field == FieldTags:
		// Tags that hold a separator would be split when read, so they are written as JSON.
		joined := strings.Join(r.Tags, ", ")
		if slices.Equal(parseList(joined), r.Tags) {
			return joined, nil
		}
		return formatJSON(r.Tags)
	default:
		return "", nil
	}
}

func encodeJSON(w io.Writer, value any) error {
	return text.JSONEncoder(w).Encode(value)
}

func formatJSON(value any) (string, error) {
	var out bytes.Buffer
	err := encodeJSON(&out, value)
	return strings.TrimSuffix(out.String(), "\n"), err
}
