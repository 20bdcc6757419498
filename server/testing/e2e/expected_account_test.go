package e2e

import (
	"net/http"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestRequestForAnotherAccountIsRefused(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	s.SignUp("ada")
	bob := s.SignUp("bob")
	const create = `mutation { linkCreate(input: {url: "https://a.test/"}) { created } }`

	meantForAda := s.As(bob.Token, "Linnet-Account", "1")
	Equal(t, meantForAda.Try(create).Code(), "WRONG_ACCOUNT")
	Equal(t, meantForAda.Try(`mutation { signOut { __typename } }`).Code(), "WRONG_ACCOUNT")
	Equal(t, meantForAda.OverSocket(create).Next().Get("end").Str, "4403")
	headers := []string{"Authorization", "Bearer " + bob.Token, "Linnet-Account", "1"}
	for _, answer := range []Answer{
		s.Send(http.MethodPost, "/api/import", "https://a.test/", headers...),
		s.Send(http.MethodPost, "/api/links", "url=https://a.test/", headers...),
		s.Send(http.MethodGet, "/api/export", "", headers...),
		s.Send(http.MethodGet, "/api/export?account=1", "", headers[:2]...),
	} {
		Equal(t, answer.Status, http.StatusConflict)
		Contains(t, answer.Body, `"code":"WRONG_ACCOUNT"`)
	}
	Equal(t, s.Rows("links"), 0)

	Equal(t, s.As("", "Linnet-Account", "1").Try(create).Code(), "UNAUTHENTICATED")
	meantForBob := s.As(bob.Token, "Linnet-Account", "2")
	Equal(t, meantForBob.Do(create).Get("created").Bool(), true)
	Equal(t, meantForBob.OverSocket(`{ viewer { id } }`).Next().Get("data.viewer.id").Str, "2")
	// The parameter is no filter, so the trash is still exported.
	bob.Change(Link{ID: "1"}, "linkTrash", "")
	Contains(t, s.Send(http.MethodGet, "/api/export?account=2", "", headers[:2]...).Body, "https://a.test/")
}
