package cli_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/linnetlinks/linnet/server/cli"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// openTerminal returns a terminal, and the keyboard that types into it.
func openTerminal(t *testing.T) (terminal, keyboard *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	Must(t, err)
	Must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	Must(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	Must(t, err)
	t.Cleanup(func() {
		keyboard.Close()
		terminal.Close()
	})
	return terminal, keyboard
}

func echoes(t *testing.T, terminal *os.File) bool {
	settings, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS)
	Must(t, err)
	return settings.Lflag&unix.ECHO != 0
}

// start runs a command that reads from in. It returns a check that the command ends with a certain exit code.
func start(ctx context.Context, t *testing.T, in io.Reader, command string) (expectExit func(code int)) {
	exited := make(chan int, 1)
	args := append(strings.Fields(command), "--data-dir", t.TempDir())
	go func() { exited <- cli.Run(ctx, args, cli.Streams{In: in, Out: io.Discard, Err: io.Discard}) }()
	return func(code int) {
		t.Helper()
		Eventually(t, func() int { return len(exited) }, 1)
		Equal(t, <-exited, code)
	}
}

func TestAPasswordIsTypedWithoutEcho(t *testing.T) {
	terminal, keyboard := openTerminal(t)
	expectExit := start(t.Context(), t, terminal, "user add ada")
	Eventually(t, func() bool { return echoes(t, terminal) }, false)
	fmt.Fprintln(keyboard, Password)
	expectExit(0)
	Equal(t, echoes(t, terminal), true)
}

func TestAnInterruptEndsThePasswordPrompt(t *testing.T) {
	terminal, _ := openTerminal(t)
	ctx, interrupt := context.WithCancel(t.Context())
	expectExit := start(ctx, t, terminal, "user add ada")
	Eventually(t, func() bool { return echoes(t, terminal) }, false)
	interrupt()
	expectExit(1)
	Equal(t, echoes(t, terminal), true)
}

func TestAnInterruptEndsTheWaitForANamedPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "links.csv")
	Must(t, unix.Mkfifo(path, 0o600))
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out strings.Builder
	args := []string{"import", path, "--user", "ada", "--data-dir", t.TempDir()}
	Equal(t, cli.Run(ctx, args, cli.Streams{Out: &out, Err: &out}), 1)
	Equal(t, out.String(), "linnet: interrupted\n")
}

func TestAnInterruptEndsTheWaitForInput(t *testing.T) {
	for _, command := range []string{"user add ada", "import --user ada -", "restore -"} {
		t.Run(command, func(t *testing.T) {
			in, sender := io.Pipe()
			defer sender.Close()
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			expectExit := start(ctx, t, in, command)
			// The write returns once the command is reading.
			_, err := io.WriteString(sender, "a")
			Must(t, err)
			interrupt()
			expectExit(1)
		})
	}
}
