package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// standardStream, in place of a file's name, means standard input or output.
const standardStream = "-"

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// readPassword asks a terminal without echo, and takes the first line of anything else.
func readPassword(streams Streams) (string, error) {
	if file, ok := streams.In.(*os.File); ok && isTerminal(file) {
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

func countOf[Number int | int64](n Number, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
