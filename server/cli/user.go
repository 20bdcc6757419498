package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/database"
)

type userCommands struct {
	Add userAddCommand `cmd:"" help:"Create an account. The password is read from standard input."`
}

type userAddCommand struct {
	Name           string `arg:"" help:"The username."`
	Admin          bool   `help:"Make the account an admin."`
	config.Storage `embed:""`
}

func (c *userAddCommand) Run(ctx context.Context, streams Streams) error {
	location, err := c.Check()
	if err != nil {
		return err
	}
	password, err := readPassword(streams)
	if err != nil {
		return err
	}
	db, err := database.Open(ctx, location)
	if err != nil {
		return err
	}
	defer db.Close()
	user, err := account.NewService(db, account.SignUpClosed, time.Now).Add(ctx, c.Name, password, c.Admin)
	if err != nil {
		return err
	}
	role := "user"
	if user.Admin {
		role = "admin"
	}
	_, err = fmt.Fprintf(streams.Out, "Added the %s %s.\n", role, user.Username)
	return err
}

// readPassword asks a terminal without echo, and takes the first line of anything else.
func readPassword(streams Streams) (string, error) {
	if file, ok := streams.In.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprint(streams.Err, "Password: ")
		defer fmt.Fprintln(streams.Err)
		password, err := term.ReadPassword(int(file.Fd()))
		return string(password), err
	}
	line, err := bufio.NewReader(io.LimitReader(streams.In, 4096)).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", fmt.Errorf("read the password: %w", err)
	}
	// A file from a Windows editor has a byte order mark and CRLF.
	password := strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), "\r\n")
	if password == "" {
		return "", errors.New("no password on standard input")
	}
	return password, nil
}
