package transfer

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/scratch"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Options are what a person tells us about a file, as typed.
type Options struct {
	Columns   string `placeholder:"FIELD,..." help:"What each column is, in order, such as url,,title. An empty name skips one. By default, headers are recognised."` //nolint:lll // A tag cannot be wrapped.
	DateOrder string `placeholder:"ORDER" help:"dmy or mdy, for dates such as 01/03/2024."`
	TimeZone  string `placeholder:"ZONE" help:"The zone of times that name none, such as Europe/Berlin. By default, UTC."`   //nolint:lll // A tag cannot be wrapped.
	BaseURL   string `placeholder:"URL" help:"The address that relative destinations, such as /menu, are resolved against."` //nolint:lll // A tag cannot be wrapped.
	Encoding  string `placeholder:"NAME" help:"The encoding of text that is not UTF-8, such as windows-1251 or gbk."`
	// TempDir is set by the server, and not by the person.
	TempDir string `kong:"-"`
}

// The limits on a file that comes through the API.
const (
	maxRows           = 50_000
	maxCellBytes      = 128 << 20
	maxAdminCellBytes = 4 << 30
)

// FileLimits returns the limits on a file that the caller uploads.
func FileLimits(caller account.Caller) linkfile.Limits {
	if Privileged(caller) {
		return linkfile.Limits{CellBytes: maxAdminCellBytes}
	}
	return linkfile.Limits{Rows: maxRows, CellBytes: maxCellBytes}
}

// Open learns the layout of a file, which must stay open while the result is in use. Reading it stops when ctx ends.
func (o Options) Open(ctx context.Context, file *os.File, limits linkfile.Limits) (*linkfile.File, error) {
	zone, ok := text.ParseZone(o.TimeZone)
	if !ok {
		return nil, fault.At("timeZone", fault.Invalid,
			"There is no time zone “%.64s”. Use a name such as Europe/Berlin.", o.TimeZone)
	}
	options := linkfile.Options{
		DateOrder: o.DateOrder, TimeZone: zone, Encoding: o.Encoding, BaseURL: o.BaseURL, Limits: limits,
		TempDir: o.TempDir,
	}
	if o.Columns != "" {
		for name := range strings.SplitSeq(o.Columns, ",") {
			options.Columns = append(options.Columns, linkfile.Field(strings.TrimSpace(name)))
		}
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	opened, err := linkfile.Open(ctx, file, info.Size(), options)
	if errors.Is(err, linkfile.ErrTooManyRows) {
		return nil, fault.New(fault.Invalid,
			"The file has too many rows; the limit is 50,000. Split it, or ask an admin to import it.")
	}
	return opened, err
}

// Spool copies a stream into a private file in dir, because a file is read more than once.
// Call done when finished with it.
func Spool(dir string, from io.Reader) (_ *os.File, done func(), _ error) {
	file, done, err := scratch.File(dir)
	if err != nil {
		return nil, nil, err
	}
	if _, err := io.Copy(file, from); err != nil {
		done()
		return nil, nil, err
	}
	return file, done, nil
}
