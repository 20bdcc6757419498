// Package cli parses the command line and runs Linnet's commands. A command uses only the streams that it is given,
// so a test can run it in its own process.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

type commands struct {
	Config string `env:"LINNET_CONFIG" placeholder:"FILE" help:"Settings file. By default, /etc/linnet/linnet.env."`

	Serve     serveCommand      `cmd:"" help:"Run the server: redirects, the API and the web app."`
	User      userCommands      `cmd:"" help:"Manage accounts."`
	Workspace workspaceCommands `cmd:"" help:"Show the teams."`
	Block     blockCommand      `cmd:"" help:"Stop a link, an account's links, or all links to a host."`
	Unblock   unblockCommand    `cmd:"" help:"Lift a block."`
	Storage   storageCommand    `cmd:"" help:"Show or set the storage limit of an account, or the default one."`
	Import    importCommand     `cmd:"" help:"Bring links from a file into an account or a team."`
	Compare   compareCommand    `cmd:"" help:"Ask the old service where each code leads, and write the differences."`
	Export    exportCommand     `cmd:"" help:"Write an account's or a team's links to standard output."`
	Backup    backupCommand     `cmd:"" help:"Write the whole instance to one file. The server may be running."`
	Restore   restoreCommand    `cmd:"" help:"Load a backup into an empty database of either engine."`
	Doctor    doctorCommand     `cmd:"" help:"Check the settings and all that the server depends on."`
	Version   versionCommand    `cmd:"" help:"Print the version."`
}

const description = `Linnet is a self-hosted link shortener.

To try it, run "linnet serve" and open the address that it prints.
A setting is taken from its flag, or else its variable, or else the settings file.`

// Grammar describes every command with its arguments, flags and variables.
func Grammar() *kong.Application { return kong.Must(&commands{}, kong.Name("linnet")).Model }

// Run runs the command in args and returns the exit code: 0 for success, 1 for
// failure, 2 for an invalid command line, and 3 for a comparison that found differences.
func Run(ctx context.Context, args []string, streams Streams) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	file := &settingsFile{}
	parser := kong.Must(&commands{}, kong.Name("linnet"), kong.Description(description),
		kong.Writers(streams.Out, streams.Err), kong.Bind(streams, file), kong.BindTo(ctx, (*context.Context)(nil)))
	command, err := parser.Parse(args)
	switch {
	case file.err != nil:
		err = file.err
	case err != nil:
		fmt.Fprintf(streams.Err, "linnet: %v\nRun \"linnet --help\" for usage.\n", err)
		return 2
	default:
		err = runForService(command, file, streams)
	}
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New(strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted"))
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(streams.Err, "linnet:", file.locate(line))
	}
	if errors.Is(err, errUnproven) {
		return 3
	}
	return 1
}
