package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	. "github.com/linnetlinks/linnet/server/apptest"
	"github.com/linnetlinks/linnet/server/apptest/needs"
	"github.com/linnetlinks/linnet/server/config"
)

// binary is LINNET_BIN, or else is built from this checkout.
var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("LINNET_BIN"); path != "" {
		return path, nil
	}
	path := filepath.Join(needs.Root(), "bin", "linnet-test")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/linnet").CombinedOutput(); err != nil {
		return "", errors.New(string(out))
	}
	return path, nil
})

// command runs the program outside the checkout, with nothing on its PATH.
func command(t *testing.T, storage config.Storage, args ...string) *exec.Cmd {
	path, err := binary()
	Must(t, err)
	cmd := exec.Command(path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"LINNET_DATA_DIR=" + storage.DataDir, "LINNET_DATABASE_URL=" + storage.DatabaseURL, "LINNET_LISTEN=127.0.0.1:0"}
	return cmd
}

type process struct {
	*Site
	cmd *exec.Cmd
	log *Log
}

func serve(t *testing.T, storage config.Storage) *process {
	p := &process{cmd: command(t, storage, "serve"), log: &Log{}}
	p.cmd.Stdout, p.cmd.Stderr = p.log, p.log
	Must(t, p.cmd.Start())
	t.Cleanup(func() {
		_ = p.stop(os.Kill) // It may have been stopped already.
		if t.Failed() {
			t.Log(p.log)
		}
	})
	running := regexp.MustCompile(`Open (\S+)/app/`)
	Eventually(t, func() bool { return running.MatchString(p.log.String()) }, true)
	p.Site = NewSite(t, running.FindStringSubmatch(p.log.String())[1])
	p.AwaitReady()
	return p
}

func (p *process) stop(signal os.Signal) error {
	return errors.Join(p.cmd.Process.Signal(signal), p.cmd.Wait())
}

func TestBinaryDoesTheMainJob(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		add := command(t, storage, "user", "add", "owner", "--admin")
		add.Stdin = strings.NewReader("\ufeff" + Password + "\r\n")
		out, err := add.CombinedOutput()
		Equal(t, []any{string(out), err}, []any{"Added the admin owner.\n", nil})

		p := serve(t, storage)
		Lacks(t, p.log.String(), "invitation")
		Contains(t, p.Visit("/app/").Body, "<title>")
		l := p.SignIn("owner").Create(Vars{"url": somewhere})
		Equal(t, p.Visit(l.Path()).Location(), somewhere)
		Must(t, p.stop(syscall.SIGTERM))

		serve(t, storage).SignIn("owner").AwaitClicks(l, 1, 0)
	})
}

func TestBadSettingsAreAllNamed(t *testing.T) {
	t.Parallel()
	cmd := command(t, config.Storage{DataDir: t.TempDir(), DatabaseURL: "mysql://user:hunter2@db"},
		"serve", "--listen=8080", "--code-length=3", "--signup=maybe", "--expired-status=200", "--extra-schemes=JavaScript")
	cmd.Env = append(cmd.Env, "LINNET_PUBLIC_URL=s.example.com")
	out, _ := cmd.CombinedOutput()
	Equal(t, cmd.ProcessState.ExitCode(), 1)
	for _, name := range []string{"LISTEN", "CODE_LENGTH", "SIGNUP", "EXPIRED_STATUS", "EXTRA_SCHEMES", "PUBLIC_URL", "DATABASE_URL"} {
		Contains(t, string(out), "LINNET_"+name)
	}
	Lacks(t, string(out), "hunter2")
}
