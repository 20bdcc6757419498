package transfer

import (
	"io"
	"os"
	"strings"

	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Options are what a person tells us about a file, as typed.
type Options struct {
	Columns   string `placeholder:"FIELD,..." help:"What each column is, in order, such as url,,title. An empty name skips one. By default, headers are recognised."` //nolint:lll // A tag cannot be wrapped.
	DateOrder string `placeholder:"ORDER" help:"dmy or mdy, for dates such as 01/03/2024."`
	TimeZone  string `placeholder:"ZONE" help:"The zone of times that name none, such as Europe/Berlin. By default, UTC."` //nolint:lll // A tag cannot be wrapped.
}

// Open learns the layout of a file, which must stay open while the result is in use.
func (o Options) Open(file *os.File) (*linkfile.File, error) {
	zone, ok := text.ParseZone(o.TimeZone)
	if !ok {
		return nil, fault.At("timeZone", fault.Invalid,
			"There is no time zone “%.64s”. Use a name such as Europe/Berlin.", o.TimeZone)
	}
	options := linkfile.Options{DateOrder: o.DateOrder, TimeZone: zone}
	if o.Columns != "" {
		for name := range strings.SplitSeq(o.Columns, ",") {
			options.Columns = append(options.Columns, linkfile.Field(strings.TrimSpace(name)))
		}
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return linkfile.Open(file, info.Size(), options)
}

// Spool copies a stream into a private file in dir, because a file is read more than once.
// Call done when finished with it.
func Spool(dir string, from io.Reader) (_ *os.File, done func(), _ error) {
	file, err := os.CreateTemp(dir, "upload-")
	if err != nil {
		return nil, nil, err
	}
	_ = os.Remove(file.Name()) // Where an open file can be removed, not even a crash leaves it behind.
	done = func() {
		file.Close()
		_ = os.Remove(file.Name()) // Elsewhere it goes now.
	}
	if _, err := io.Copy(file, from); err != nil {
		done()
		return nil, nil, err
	}
	return file, done, nil
}
