package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestBinaryShortensRedirectsAndCounts(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		add := Command(t, storage, "user", "add", "owner", "--admin")
		add.Stdin = strings.NewReader("\ufeff" + Password + "\r\n")
		out, err := add.CombinedOutput()
		Equal(t, []any{string(out), err}, []any{"Added the admin owner.\n", nil})

		p := Serve(t, storage)
		NotContains(t, p.Log.String(), "invitation")
		Contains(t, p.Visit("/app/").Body, "<title>")
		l := p.SignIn("owner").Create(Vars{"url": pageURL})
		Equal(t, p.Visit(l.Path()).Location(), pageURL)
		Must(t, p.Stop(syscall.SIGTERM))

		Serve(t, storage).SignIn("owner").AwaitClicks(l, 1, 0)
	})
}

func TestBadSettingsAreAllNamed(t *testing.T) {
	t.Parallel()
	cmd := Command(t, config.Storage{DataDir: t.TempDir(), DatabaseURL: "mysql://user:hunter2@db"},
		"serve", "--listen=8080", "--code-length=3", "--signup=maybe",
		"--expired-status=200", "--extra-schemes=JavaScript")
	cmd.Env = append(cmd.Env, "LINNET_PUBLIC_URL=s.example.com")
	out, _ := cmd.CombinedOutput()
	Equal(t, cmd.ProcessState.ExitCode(), 1)
	for _, name := range []string{
		"LISTEN", "CODE_LENGTH", "SIGNUP", "EXPIRED_STATUS", "EXTRA_SCHEMES", "PUBLIC_URL", "DATABASE_URL",
	} {
		Contains(t, string(out), "LINNET_"+name)
	}
	NotContains(t, string(out), "hunter2")
}
