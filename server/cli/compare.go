package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/text"
	"github.com/linnetlinks/linnet/server/watch/compare"
)

// errUnproven gives the exit code 3: the command worked, and found codes that are not the same.
var errUnproven = errors.New("the move is not proven")

type compareCommand struct {
	Address  string          `arg:"" help:"What the old service's short URLs start with."`
	Domain   string          `placeholder:"HOST" help:"Whose codes to compare. By default, the default domain's."`
	Tag      string          `placeholder:"NAME" help:"Compare only the links with this tag."`
	Adopt    bool            `help:"Make the links that differ lead where the old service does."`
	Restart  bool            `help:"Start from the beginning, even if the same comparison is unfinished."`
	Account  accountFlags    `embed:""`
	Outbound config.Outbound `embed:""`
}

func (c *compareCommand) Validate() error { return c.Account.check() }

func (c *compareCommand) Run(ctx context.Context, streams Streams) error {
	c.Account.Site.outbound = c.Outbound
	return c.Account.Site.withServices(ctx, streams, func(services *app.Services) (string, error) {
		caller, err := c.Account.findCaller(ctx, services)
		if err != nil {
			return "", err
		}
		return "", c.run(ctx, streams, services.Comparisons, caller)
	})
}

func (c *compareCommand) run(
	ctx context.Context, streams Streams, service *compare.Service, caller account.Caller,
) error {
	result, err := c.startOrResume(ctx, streams, service, caller)
	if err == nil {
		result, err = service.RunToEnd(ctx, caller, result, progressPrinter(streams.Err))
	}
	if err != nil {
		return err
	}
	if result.State != compare.Done {
		fmt.Fprintln(streams.Err, describeProgress(result))
		return errors.New("stopped; run the same command again to go on")
	}
	if c.Adopt {
		result, err = adoptAll(ctx, service, caller, result.ID)
		if err != nil {
			return err
		}
	}
	if err := service.WriteCSV(ctx, result, streams.Out); err != nil {
		return err
	}
	agreeing := result.Same + result.Adopted
	fmt.Fprintf(streams.Err, "%d of %d lead to the same place (%d adopted). "+
		"%d different, %d not known there, %d without an answer, %d skipped.\n",
		agreeing, result.Total(), result.Adopted, result.Different, result.NotKnown, result.NoAnswer, result.Skipped)
	if agreeing == 0 || agreeing+result.Skipped < result.Total() {
		return errUnproven
	}
	return nil
}

func (c *compareCommand) startOrResume(
	ctx context.Context, streams Streams, service *compare.Service, caller account.Caller,
) (*compare.Comparison, error) {
	input := compare.Input{OldURL: c.Address, Domain: c.Domain, Tag: c.Tag}
	unfinished, err := service.Unfinished(ctx, caller, input)
	if err != nil {
		return nil, err
	}
	if unfinished != nil && !c.Restart {
		fmt.Fprintf(streams.Err, "Going on with the comparison of %s.\n", unfinished.CreatedAt.Format(time.RFC3339))
		return service.Resume(ctx, caller, unfinished.ID)
	}
	if unfinished != nil {
		if err := service.Delete(ctx, caller, unfinished.ID); err != nil {
			return nil, err
		}
	}
	return service.Start(ctx, caller, input)
}

// progressPrinter writes a line when there is news, and at most one every five seconds unless that is a problem.
func progressPrinter(out io.Writer) func(*compare.Comparison) {
	var (
		lastLine string
		lastTime time.Time
	)
	return func(c *compare.Comparison) {
		line := describeProgress(c)
		if line != lastLine && (c.Problem != "" || time.Since(lastTime) >= 5*time.Second) {
			fmt.Fprintln(out, line)
			lastLine, lastTime = line, time.Now()
		}
	}
}

func describeProgress(c *compare.Comparison) string {
	line := fmt.Sprintf("Compared %d of %d.", c.Total()-c.Pending, c.Total())
	if c.Problem != "" {
		line += " " + text.WithoutControls(c.Problem)
	}
	return line
}

func adoptAll(
	ctx context.Context, service *compare.Service, caller account.Caller, id int64,
) (*compare.Comparison, error) {
	for after := int64(0); ; {
		adoption, err := service.AdoptAll(ctx, caller, id, after)
		if err != nil {
			return nil, err
		}
		if adoption.Next == 0 {
			return service.Get(ctx, caller, id)
		}
		after = adoption.Next
	}
}
