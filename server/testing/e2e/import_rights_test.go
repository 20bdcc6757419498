package e2e

import (
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestWhoMayImportWhichCodes(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, user := s.SignUp("admin"), s.SignUp("user")
		token, _ := admin.NewToken("CI", "WRITE")
		expect := func(c *Client, outcome string, codes ...string) {
			t.Helper()
			file := "code,url\n" + strings.Join(codes, ","+pageURL+"\n") + "," + pageURL
			Equal(t, outcomes(c.Import(file, "")), strings.TrimSpace(strings.Repeat(outcome+" ", len(codes))))
		}
		for _, c := range []*Client{user, token, admin} {
			expect(c, "invalid", ".well-known/acme-challenge/x", ".well-known/acme-challenge",
				".WELL-KNOWN/Acme-Challenge/x", ".well-\u212anown/acme-challenge/x", ".well-known//acme-challenge/x",
				".well-known/acme-challenge!", "/.well-known/acme-challenge/x",
				"https://s.test/%2Ewell-known/acme-challenge/x")
		}
		forAdmins := []string{"sale+", "end.", ".well-known/security.txt", ".Well-Known/x", ".well-known"}
		expect(user, "invalid", forAdmins...)
		expect(token, "invalid", forAdmins...)
		expect(admin, "new", forAdmins...)
		expect(user, "new", "well-known/x", "a/.well-known/acme-challenge/x", ".well-known-names")
		Equal(t, s.Visit("/.well-known/security.txt").Location(), pageURL)
		Equal(t, s.Visit("/.well-known/acme-challenge/x").Status, 404)

		// The token keeps an admin's sizes.
		Equal(t, token.Import("code,url\n"+strings.Repeat("a,\n", 50_001), "dryRun").Get("0.total").Int(), 50_001)
	})
}
