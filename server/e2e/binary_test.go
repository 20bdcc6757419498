package e2e

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	. "github.com/linnetlinks/linnet/server/apptest"
	"github.com/linnetlinks/linnet/server/config"
)

func command(t *testing.T, storage config.Storage, args ...string) *exec.Cmd {
	return Command(t, storage, args...)
}

type process struct {
	*Site
	cmd  *exec.Cmd
	log  *Log
	stop func(os.Signal) error
}

func serve(t *testing.T, storage config.Storage) *process {
	p := Serve(t, storage)
	return &process{Site: p.Site, cmd: p.Cmd, log: p.Log, stop: p.Stop}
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
