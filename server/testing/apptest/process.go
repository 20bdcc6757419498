package apptest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

// binary returns the path in LINNET_BIN, or else builds the program from this checkout.
var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("LINNET_BIN"); path != "" {
		return path, nil
	}
	// Packages are tested side by side, and one must not overwrite what another runs.
	path := filepath.Join(needs.Root(), "bin", "linnet-"+filepath.Base(os.Args[0]))
	build := exec.Command("go", "build", "-o", path, "./server/cmd/linnet")
	build.Dir = needs.Root()
	if out, err := build.CombinedOutput(); err != nil {
		return "", errors.New(string(out))
	}
	return path, nil
})

// Command runs the program outside the checkout, with nothing on its PATH.
func Command(t *testing.T, storage config.Storage, args ...string) *exec.Cmd {
	path, err := binary()
	Must(t, err)
	cmd := exec.Command(path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{
		"LINNET_DATA_DIR=" + storage.DataDir, "LINNET_DATABASE_URL=" + storage.DatabaseURL,
		"LINNET_LISTEN=127.0.0.1:0", "LINNET_STOP_DELAY=0s",
	}
	return cmd
}

// Process is a server in a process of its own.
type Process struct {
	*Site
	Cmd *exec.Cmd
	Log *Log
}

// Serve runs "linnet serve" until the test ends, and waits until it is ready.
func Serve(t *testing.T, storage config.Storage, flags ...string) *Process {
	return ServeCommand(t, Command(t, storage, append([]string{"serve"}, flags...)...))
}

// ServeCommand is Serve for a command that the test has prepared.
func ServeCommand(t *testing.T, cmd *exec.Cmd) *Process {
	p := &Process{Cmd: cmd, Log: &Log{}}
	p.Cmd.Stdout, p.Cmd.Stderr = p.Log, p.Log
	Must(t, p.Cmd.Start())
	t.Cleanup(func() {
		_ = p.Stop(os.Kill) // It may have been stopped already.
		if t.Failed() {
			t.Logf("%.20000s", p.Log)
		}
	})
	running := regexp.MustCompile(`Open (\S+)/app/`)
	Eventually(t, func() bool { return running.MatchString(p.Log.String()) }, true)
	p.Site = NewSite(t, running.FindStringSubmatch(p.Log.String())[1])
	p.AwaitReady()
	return p
}

// Stop sends the signal and waits for the process to end.
func (p *Process) Stop(signal os.Signal) error {
	return errors.Join(p.Cmd.Process.Signal(signal), p.Cmd.Wait())
}

// AnotherNode returns the storage of another node on the same PostgreSQL database.
func AnotherNode(t *testing.T, storage config.Storage) config.Storage {
	return config.Storage{DataDir: t.TempDir(), DatabaseURL: storage.DatabaseURL}
}
