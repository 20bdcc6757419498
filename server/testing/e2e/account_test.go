package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	signUp = `mutation($u: String!, $p: String!, $i: String) {
		signUp(input: {username: $u, password: $p, invitation: $i}) {
		token user { username admin } userErrors { code field message } } }`
	signIn = `mutation($u: String!, $p: String!) { signIn(input: {username: $u, password: $p}) {
		token userErrors { code field message } } }`
	viewer = `{ viewer { username admin } }`
)

func TestTrialMakesExactlyOneAdmin(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admins := Concurrently(4, func(i int) bool {
			return s.SignUp(fmt.Sprint("user", i)).Do(viewer).Get("admin").Bool()
		})
		Equal(t, CountEach(admins), map[bool]int{true: 1, false: 3})
	})
}

func TestSignUpOutsideATrialNeedsAnInvitation(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		vars := Vars{"u": "stranger", "p": Password}
		for _, header := range [][]string{
			{"Host", "s.example.com"},
			{"X-Forwarded-For", "192.0.2.1"},
			{"Origin", "https://other.example"},
		} {
			Equal(t, UserError(s.As("", header...).Do(signUp, vars)), "INVALID invitation")
		}
	})
}

func TestFirstAdminComesFromTheLogOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		invitationURL := regexp.MustCompile(`https://s.example.com/app/sign-up\?invitation=(\w+)`)
		invitation := invitationURL.FindStringSubmatch(s.Log.String())[1]
		nobody := s.As("")
		Equal(t, nobody.Do(`{ instance { signUp needsAdmin } }`).Raw, `{"signUp":"INVITE","needsAdmin":true}`)
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "first", "p": Password})), "INVALID invitation")
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "first", "p": Password, "i": "guess"})), "INVALID invitation")
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "first", "p": "short", "i": invitation})), "INVALID password")
		Equal(t, nobody.Do(signUp, Vars{"u": "first", "p": Password, "i": invitation}).Get("user.admin").Bool(), true)
		second := nobody.Do(signUp, Vars{"u": "second", "p": Password, "i": invitation})
		Equal(t, UserError(second), "INVALID invitation")
	}, "--public-url=https://s.example.com")
}

func TestOpenSignUpOnAPublicServerMakesNoAdmin(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		Equal(t, s.SignUp("first").Do(viewer).Get("admin").Bool(), false)
	}, "--public-url=https://s.example.com", "--signup=open")
}

func TestClosedSignUp(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		Equal(t, s.As("").Try(signUp, Vars{"u": "first", "p": Password}).Code(), "FORBIDDEN")
	}, "--signup=closed")
}

func TestCredentialsAreChecked(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.SignUp("Über")
		nobody := s.As("")
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "üBER", "p": Password})), "TAKEN username")
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "a b", "p": Password})), "INVALID username")
		Equal(t, UserError(nobody.Do(signUp, Vars{"u": "ab", "p": strings.Repeat("x", 1025)})), "INVALID password")
		for _, wrong := range []Vars{
			{"u": "Über", "p": "not the password"},
			{"u": "missing", "p": Password},
			{"u": "a\x00", "p": Password},
		} {
			Equal(t, UserError(nobody.Do(signIn, wrong)), "WRONG_CREDENTIALS")
		}
		Equal(t, s.SignIn("über").Do(viewer).Get("username").Str, "Über")
		Contains(t, s.DB.Read.User.Query().OnlyX(t.Context()).PasswordHash, "$argon2id$")
	})
}

func TestSessionsEnd(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		one, two := s.SignUp("owner"), s.SignIn("owner")
		one.Do(`mutation { signOut { userErrors { code } } }`)
		Equal(t, one.Do(viewer).Raw, "null")
		Equal(t, one.Try(`{ links { totalCount } }`).Code(), "UNAUTHENTICATED")
		Equal(t, two.Do(viewer).Get("username").Str, "owner")
		Equal(t, s.As(two.Token[:len(two.Token)-6]+"AAAAAA").Do(viewer).Raw, "null")
		s.Advance(31 * 24 * time.Hour)
		Equal(t, two.Do(viewer).Raw, "null")
	})
}

func TestCookieWorksOnlyFromOurOwnPages(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.SignUp("owner")
		vars := Vars{"u": "owner", "p": Password}
		setCookie := s.As("", "Origin", s.URL).Try(signIn, vars).Header.Get("Set-Cookie")
		Contains(t, setCookie, "HttpOnly; SameSite=Strict")
		cookie, _, _ := strings.Cut(setCookie, ";")

		own := s.As("", "Cookie", cookie, "Origin", s.URL)
		Equal(t, own.Do(viewer).Get("username").Str, "owner")
		Equal(t, own.OverSocket(viewer).Next().Get("data.viewer.username").Str, "owner")
		foreign := s.As("", "Cookie", cookie, "Origin", "https://other.example")
		Equal(t, foreign.Do(viewer).Raw, "null")
		Equal(t, foreign.OverSocket(viewer).Next().Get("end").Str, "4403")
		Equal(t, foreign.Try(signIn, vars).Header.Get("Set-Cookie"), "")
		Equal(t, s.As("", "Cookie", cookie, "Sec-Fetch-Site", "same-site").Do(viewer).Raw, "null")
		Contains(t, own.Try(`mutation { signOut { userErrors { code } } }`).Header.Get("Set-Cookie"), "Max-Age=0")
	})
}

func TestNoAnswerOrLogRepeatsAPassword(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		const secret = "90817263"
		for _, body := range []string{
			`{"query":"mutation { signIn(input: {username: \"a\", password: \"` + secret + `\"}) { token } }"`,
			`{"query":"mutation { signIn(input: {username: \"a\", password: ` + secret + `}) { token } }"}`,
			`{"query":"mutation { signIn(input: {username: \"a\", password \"` + secret + `\"}) { token } }"}`,
			`{"query":"mutation { signIn(input: [{username: \"a\", password: \"` + secret + `\"}]) { token } }"}`,
			`{"query":"mutation($i: SignInInput!) { signIn(input: $i) { token } }",` +
				`"variables":{"i":{"username":"a","password":["` + secret + `"]}}}`,
		} {
			for _, accept := range []string{"application/json", "text/event-stream"} {
				answer := s.Send("POST", "/graphql", body, "Content-Type", "application/json", "Accept", accept)
				Contains(t, answer.Body, "BAD_REQUEST")
				NotContains(t, answer.Body, secret)
			}
		}
		NotContains(t, s.Log.String(), secret)
	})
}
