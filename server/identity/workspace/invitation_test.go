package workspace_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	check = `query($token: String!) { workspaceInvitationCheck(token: $token) {
		offer { workspaceName role creatorName allowsSignUp alreadyMember } ` + userErrors + ` } }`
	checkSignUp = `query($token: String!) { invitationCheck(invitation: $token) { ` + userErrors + ` } }`
	invitations = `{ workspace { invitations { id role note creatorName } } }`
)

func signUpWith(s *Server, username, invitation string) gjson.Result {
	const query = `mutation($input: SignUpInput!) { signUp(input: $input) { token ` + userErrors + ` } }`
	return s.As("").Do(query, Vars{"input": Vars{"username": username, "password": Password, "invitation": invitation}})
}

func TestAnInvitationIsShownAndUsedOnce(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		team, bob := s.SignUp("ada").NewTeam("Sales"), s.SignUp("bob")
		Equal(t, UserError(team.Do(invite, Vars{"role": "EDITOR", "note": strings.Repeat("a", 201)})), "INVALID note")
		made := team.Do(invite, Vars{"role": "EDITOR", "note": "Bob"})
		token := Vars{"token": made.Get("token").Str}
		Contains(t, made.Get("url").Str, "/app/join?token="+made.Get("token").Str)
		Equal(t, team.Do(invitations).Get("invitations.#.[role,note,creatorName]").Raw, `[["EDITOR","Bob","ada"]]`)
		Equal(t, s.As("").Do(check, token).Get("offer.@values").Raw, `["Sales","EDITOR","ada",true,false]`)

		Equal(t, team.Do(check, token).Get("offer.alreadyMember").Bool(), true)
		Equal(t, team.Do(accept, token).Get("workspace.role").Str, "OWNER")
		Equal(t, bob.Do(accept, token).Get("workspace.role").Str, "EDITOR")
		Equal(t, UserError(s.SignUp("cy").Do(accept, token)), "INVALID token")
		Equal(t, UserError(bob.Do(check, token)), "INVALID token")
		Equal(t, team.Do(invitations).Get("invitations").Raw, "[]")
	})
}

func TestAnInvitationAdmitsOneOfMany(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ada := s.SignUp("ada")
		others := Concurrently(4, func(i int) *Client { return s.SignUp(fmt.Sprint("other", i)) })
		for round := range 6 {
			team := ada.NewTeam("Sales")
			token, usersBefore := team.Invite("VIEWER"), s.Rows("users")
			// Signing up is slower, so every other round has only sign-ups, or they would never win.
			outcomes := Concurrently(len(others), func(i int) string {
				if round%2 == 0 {
					return UserError(others[i].Do(accept, Vars{"token": token}))
				}
				return UserError(signUpWith(s, fmt.Sprint("new", round, "-", i), token))
			})
			refusal := []string{"INVALID token", "INVALID invitation"}[round%2]
			Equal(t, CountEach(outcomes), map[string]int{"": 1, refusal: 3})
			Equal(t, len(roles(team)), 2)
			Equal(t, s.Rows("users"), usersBefore+round%2)
		}
	})
}

func TestInvitationsBecomeVoid(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		const revoke = `mutation($id: ID!) { workspaceInvitationRevoke(id: $id) ` + payload + ` }`
		for cause, void := range map[string]func(team, maker *Client){
			"demoted": func(team, maker *Client) { team.SetRole(maker, "EDITOR"); team.SetRole(maker, "OWNER") },
			"removed": func(team, maker *Client) { team.Remove(maker); team.Add(maker, "OWNER") },
			"deleted": func(_, maker *Client) { Equal(t, UserError(maker.Do(deleteAccount)), "") },
			"expired": func(_, _ *Client) { s.Advance(7 * 24 * time.Hour) },
			"disabled": func(_, maker *Client) {
				id := maker.UserID()
				setDisabled(admin, id, true)
				setDisabled(admin, id, false)
			},
			"revoked": func(team, _ *Client) {
				id := Vars{"id": team.Do(invitations).Get("invitations.0.id").Str}
				Equal(t, UserError(admin.NewTeam("Other").Do(revoke, id)), "NOT_FOUND id")
				Equal(t, UserError(team.Do(revoke, id)), "")
			},
		} {
			team := admin.NewTeam(cause)
			maker := team.Add(s.SignUp(cause), "OWNER")
			token := maker.Invite("VIEWER")
			void(team, maker)
			Equal(t, cause+UserError(admin.Do(check, Vars{"token": token})), cause+"INVALID token")
			Equal(t, UserError(signUpWith(s, "late", token)), "INVALID invitation")
			Equal(t, team.Do(invitations).Get("invitations").Raw, "[]")
		}
	})
}

func TestWhereAnInvitationMakesAnAccount(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		first := Start(t, storage)
		admin := first.SignUp("admin").NewTeam("Sales")
		makers := map[string]*Client{"admin": admin, "owner": admin.Add(first.SignUp("owner"), "OWNER")}
		first.Stop()
		allowed := map[string]bool{"open-admin": true, "open-owner": true, "invite-admin": true}
		for _, mode := range []string{"open", "invite", "closed"} {
			s := Start(t, storage, "--signup="+mode)
			for name, maker := range makers {
				username := mode + "-" + name
				want, usersBefore := allowed[username], s.Rows("users")
				made := maker.On(s.Site).Do(invite, Vars{"role": "EDITOR"})
				token := Vars{"token": made.Get("token").Str}
				Equal(t, made.Get("allowsSignUp").Bool(), want)
				Equal(t, s.As("").Do(check, token).Get("offer.allowsSignUp").Bool(), want)
				Equal(t, outcome(s.As("").Try(checkSignUp, token)) == "", want)

				const signUp = `mutation($name: String!, $token: String) {
					signUp(input: {username: $name, password: "` + Password + `", invitation: $token}) {
					token userErrors { code } } }`
				// A refused sign-up leaves the invitation as it was.
				Equal(t, outcome(s.As("").Try(signUp, Vars{"name": "owner", "token": token["token"]})) == "", false)
				answer := s.As("").Try(signUp, Vars{"name": username, "token": token["token"]})
				Equal(t, outcome(answer) == "", want)
				if want {
					joined := s.As(answer.Get("data.signUp.token").Str).In(admin.WorkspaceID)
					Equal(t, joined.Do(`{ workspace { role } }`).Get("role").Str, "EDITOR")
				} else {
					Equal(t, s.Rows("users"), usersBefore)
					Equal(t, UserError(s.As("").Do(check, token)), "")
				}
			}
			s.Stop()
		}
	})
}

func TestGuessesAtInvitationsShareARateLimit(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ada, guess := s.SignUp("ada"), Vars{"token": "a\x00guess"}
		s.Freeze()
		for range 50 {
			Equal(t, UserError(ada.Do(check, guess)), "INVALID token")
			Equal(t, UserError(ada.Do(accept, guess)), "INVALID token")
		}
		for _, query := range []string{check, accept, checkSignUp} {
			Equal(t, ada.Try(query, guess).Code(), "RATE_LIMITED")
		}
	})
}
