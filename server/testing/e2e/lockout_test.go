package e2e

import (
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestResetEndsALockOutOnEveryNode(t *testing.T) {
	storage := OnPostgres(t)
	first := Start(t, storage)
	second := Start(t, config.Storage{DatabaseURL: storage.DatabaseURL, DataDir: t.TempDir()})
	admin := first.SignUp("admin")
	first.SignUp("owner")
	try := func(s *Server, password string) string {
		answer := s.As("").Try(signIn, Vars{"u": "owner", "p": password})
		return answer.Code() + UserError(answer.Get("data.signIn"))
	}
	lockOut := func(s *Server, rightPassword string) {
		t.Helper()
		for range 10 {
			Equal(t, try(s, "wrong"), "WRONG_CREDENTIALS")
		}
		Equal(t, try(s, rightPassword), "RATE_LIMITED")
	}
	for _, s := range []*Server{first, second} {
		s.Freeze()
		lockOut(s, Password)
	}

	secret := tokenInURL(admin.Do(`mutation { userResetLinkCreate(id: "2") { url } }`).Get("url").Str)
	Equal(t, try(first, Password), "RATE_LIMITED")
	Equal(t, mutate(first.As(""), `passwordReset(token: "`+secret+`", password: "a new password")`), "")
	Equal(t, try(first, "a new password"), "")
	Equal(t, try(second, "a new password"), "")
	lockOut(second, "a new password")
}
