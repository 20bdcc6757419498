package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/linnetlinks/linnet/server/links/transfer"
)

// standardStream, in place of a file's name, means standard input or output.
const standardStream = "-"

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// interruptible returns what read returns, or ctx's error as soon as ctx ends. Nothing stops a read from a terminal or
// a pipe, so it then goes on until the program exits.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	case err := <-done:
		return result, err
	}
}

// readPassword asks a terminal without echo, and takes the first line of anything else.
func readPassword(ctx context.Context, streams Streams) (string, error) {
	if file, ok := streams.In.(*os.File); ok && isTerminal(file) {
		fmt.Fprint(streams.Err, "Password: ")
		defer fmt.Fprintln(streams.Err)
		return readWithoutEcho(ctx, int(file.Fd()))
	}
	line, err := interruptible(ctx, func() (string, error) {
		return bufio.NewReader(io.LimitReader(streams.In, 4096)).ReadString('\n')
	})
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

func readWithoutEcho(ctx context.Context, terminal int) (string, error) {
	state, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	password, err := interruptible(ctx, func() ([]byte, error) { return term.ReadPassword(terminal) })
	return string(password), errors.Join(err, term.Restore(terminal, state))
}

// spool is transfer.Spool for a stream that may stay silent. It ends when ctx does.
func spool(ctx context.Context, in io.Reader) (_ *os.File, done func(), _ error) {
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() {
		_, err := interruptible(ctx, func() (int64, error) { return io.Copy(writer, in) })
		writer.CloseWithError(err)
	}()
	return transfer.Spool("", reader)
}

func countOf[Number int | int64](n Number, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
