package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/platform/text"
)

type importCommand struct {
	File    string           `arg:"" help:"CSV, .xlsx, JSON, or a list of URLs or redirects; - for standard input."`
	DryRun  bool             `help:"Change nothing, and report every row."`
	Options transfer.Options `embed:""`
	Account accountFlags     `embed:""`
}

func (c *importCommand) Validate() error { return c.Account.check() }

func (c *importCommand) Run(ctx context.Context, streams Streams) error {
	source, closeSource, err := c.open(ctx, streams)
	if err != nil {
		return err
	}
	defer closeSource()
	file, err := c.Options.Open(ctx, source, linkfile.Limits{})
	if err != nil {
		return err
	}
	defer file.Close()
	printFileSummary(streams.Err, file)
	switch {
	case file.Question != nil:
		return errors.New(text.WithoutControls(file.Question.Fault("--columns").Error()))
	case !file.Mapped():
		return errors.New("no column was recognised as the destination: " +
			"name the columns with --columns, as in --columns=code,url,title")
	case file.AmbiguousDates && !c.DryRun:
		return errors.New("the dates could be day first or month first: " +
			"say which with --date-order=dmy or --date-order=mdy")
	}
	return c.Account.withTransfer(ctx, streams, func(service *transfer.Service, caller account.Caller) error {
		prepared, err := service.PrepareImport(caller, file, c.DryRun)
		if err != nil {
			return err
		}
		if c.Account.Workspace != "" {
			fmt.Fprintf(streams.Err, "Into the workspace “%s” (id %d), as %s.\n",
				text.WithoutControls(caller.Workspace().Name), caller.OwnerID(), caller.User.Username)
		}
		if hosts := prepared.UnknownDomains(); len(hosts) > 0 {
			fmt.Fprintf(streams.Err, "This server lacks these domains, so their links go on the default one: %s. "+
				"To keep their codes apart, add the domains first.\n", text.WithoutControls(strings.Join(hosts, ", ")))
		}
		return c.run(ctx, streams, prepared, file.Total)
	})
}

// open returns the file, and a function that closes it. Input that cannot be read twice, such as a pipe, is copied
// to a temporary file first.
func (c *importCommand) open(ctx context.Context, streams Streams) (*os.File, func(), error) {
	if c.File == standardStream {
		return spool(ctx, streams.In)
	}
	// Opening a named pipe waits for a writer.
	file, err := interruptible(ctx, func() (*os.File, error) { return os.Open(c.File) })
	if err != nil {
		return nil, nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, func() { file.Close() }, nil
	}
	defer file.Close()
	return spool(ctx, file)
}

func printFileSummary(out io.Writer, file *linkfile.File) {
	fmt.Fprintf(out, "%s, %s.\n", file.Format, countOf(file.Total, "row"))
	for i, column := range file.Columns {
		header := cmp.Or(column.Header, fmt.Sprint("column ", i+1))
		fmt.Fprintf(out, "  %s: %s\n", text.WithoutControls(header), cmp.Or(string(column.Field), "(skipped)"))
	}
	for _, warning := range file.Warnings {
		fmt.Fprintln(out, text.WithoutControls(warning))
	}
	for _, advice := range file.Advice(linkfile.OptionNames{BaseURL: "--base-url", Encoding: "--encoding"}) {
		fmt.Fprintln(out, advice)
	}
}

// previewRows is how many rows a dry run shows with both their addresses, so that a misread column stands out.
const previewRows = 5

func (c *importCommand) run(ctx context.Context, streams Streams, prepared *transfer.Import, total int) error {
	seen, previewed := 0, 0
	progress := io.Discard
	if isTerminal(streams.Err) {
		progress = streams.Err
	}
	const eraseLine = "\r\x1b[K"
	counts, err := prepared.Run(ctx, func(rows []transfer.Row) error {
		var lines, preview strings.Builder
		for _, row := range rows {
			if c.DryRun && !row.Rejected() && previewed < previewRows {
				previewed++
				address := cmp.Or(row.ShortURL, "A generated code")
				fmt.Fprintf(&preview, "%s will lead to %s\n",
					text.WithoutControls(address), text.WithoutControls(row.URL))
			}
			if c.DryRun || row.Rejected() || row.Warnings != nil {
				remarks := strings.TrimSpace(row.Reason + " " + strings.Join(row.Warnings, " "))
				detail := text.WithoutControls(cmp.Or(remarks, row.Code, row.URL))
				fmt.Fprintf(&lines, "line %d\t%s\t%s\n", row.Line, row.Outcome, detail)
			}
		}
		fmt.Fprint(progress, eraseLine)
		fmt.Fprint(streams.Err, preview.String())
		_, err := io.WriteString(streams.Out, lines.String())
		seen += len(rows)
		fmt.Fprintf(progress, "%d of %s", seen, countOf(total, "row"))
		return err
	})
	fmt.Fprint(progress, eraseLine)
	heading := "Imported"
	if c.DryRun {
		heading = "Dry run"
	}
	fmt.Fprintf(streams.Out, "%s: %d new, %d already there, %d in conflict, %d invalid.\n", heading,
		counts[link.New], counts[link.Existing], counts[link.Conflict], counts[link.Invalid])
	if err != nil {
		return fmt.Errorf("stopped after %s; it is safe to run again: %w", countOf(seen, "row"), err)
	}
	if rejected := counts[link.Conflict] + counts[link.Invalid]; rejected > 0 {
		return fmt.Errorf("rejected %d of %s", rejected, countOf(total, "row"))
	}
	return nil
}
