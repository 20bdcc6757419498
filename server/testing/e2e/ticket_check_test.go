package e2e

import (
	"regexp"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	checkInvitation = `query($s: String!) { invitationCheck(invitation: $s) { userErrors { code field } } }`
	checkResetLink  = `query($s: String!) { resetLinkCheck(token: $s) { userErrors { code field } } }`
)

func TestCheckingATicketTellsWhetherItWorksAndDoesNotUseItUp(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, nobody := s.SignUp("admin"), s.As("")
		problem := func(query, secret string) string {
			return nobody.Do(query, Vars{"s": secret}).Get("userErrors.0.code").String()
		}
		secretFrom := func(mutation string, vars Vars) string {
			_, secret, _ := strings.Cut(admin.Do(mutation, vars).Get("url").String(), "=")
			return secret
		}

		invitation := secretFrom(`mutation { invitationCreate { url } }`, nil)
		Equal(t, problem(checkInvitation, invitation), "")
		Equal(t, problem(checkResetLink, invitation), "INVALID")
		created := nobody.Do(signUp, Vars{"u": "grace", "p": Password, "i": invitation})
		Equal(t, problem(checkInvitation, invitation), "INVALID")

		id := s.As(created.Get("token").String()).Do(`{ viewer { id } }`).Get("id").String()
		token := secretFrom(`mutation($id: ID!) { userResetLinkCreate(id: $id) { url } }`, Vars{"id": id})
		Equal(t, problem(checkResetLink, token), "")
		Equal(t, problem(checkInvitation, token), "INVALID")

		const setDisabled = `mutation($id: ID!, $d: Boolean!) { userSetDisabled(id: $id, disabled: $d) { __typename } }`
		admin.Do(setDisabled, Vars{"id": id, "d": true})
		Equal(t, problem(checkResetLink, token), "BLOCKED")
		admin.Do(setDisabled, Vars{"id": id, "d": false})

		const reset = `mutation($s: String!, $p: String!) { passwordReset(token: $s, password: $p) { user { id } } }`
		Equal(t, nobody.Do(reset, Vars{"s": token, "p": Password}).Get("user.id").String(), id)
		Equal(t, problem(checkResetLink, token), "INVALID")
	})
}

func TestTicketChecksShareARateLimit(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		nobody := s.As("")
		for range 1000 {
			if nobody.Try(checkInvitation, Vars{"s": "wrong"}).Code() == "RATE_LIMITED" &&
				nobody.Try(checkResetLink, Vars{"s": "wrong"}).Code() == "RATE_LIMITED" {
				return
			}
		}
		t.Error("no check was refused")
	})
}

func TestTheLogHasTheFirstAdminsLinkWheneverOneIsNeeded(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		invitationURL := regexp.MustCompile(`/app/sign-up\?invitation=(\w+)`)
		for round := range 2 {
			logged := invitationURL.FindAllStringSubmatch(s.Log.String(), -1)
			if len(logged) != round+1 {
				t.Fatalf("the log has %d links, want %d", len(logged), round+1)
			}
			created := s.As("").Do(signUp, Vars{"u": "first", "p": Password, "i": logged[round][1]})
			Equal(t, created.Get("user.admin").Bool(), true)
			admin := s.As(created.Get("token").String())
			admin.Do(`mutation($p: String!) { accountDelete(password: $p) { __typename } }`, Vars{"p": Password})
		}
		Contains(t, s.Log.String(), `level=WARN msg="there is no admin yet`)
	}, "--public-url=https://s.example.com", "--log-level=warn")
}
