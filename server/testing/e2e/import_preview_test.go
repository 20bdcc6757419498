package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestImportNamesAddressesAndMissingDomains(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	admin := s.SignUp("admin")
	Equal(t, mutate(admin, `domainAdd(host: "go.example")`), "")
	file := "short url,long url\n"
	for i, short := range []string{"https://old.example/a", "https://www.go.example/b", s.URL + "/c", ""} {
		file += fmt.Sprintf("%s,%s%d\n", short, pageURL, i)
	}
	answer := admin.Import(file, "dryRun")
	Equal(t, answer.Get("0.unknownDomains").Raw, `["old.example"]`)
	Equal(t, answer.Get("1.shortUrl").Str, s.URL+"/a")
	Equal(t, answer.Get("2.shortUrl").Str, strings.Replace(s.URL, "127.0.0.1", "go.example", 1)+"/b")
	Equal(t, answer.Get("4.[outcome,shortUrl]").Raw, `["new"]`)
	Equal(t, admin.Import(pageURL, "dryRun").Get("0.unknownDomains").Raw, `[]`)

	cmd := Command(t, s.Storage, "import", "-", "--user=admin", "--dry-run")
	var summary strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(file), &summary
	out, err := cmd.Output()
	Must(t, err)
	Contains(t, summary.String(), "default one: old.example")
	Contains(t, summary.String(), "/a will lead to "+pageURL+"0\n")
	NotContains(t, string(out), "will lead to")
}

func TestImportWarnsOfChangedAddressesAndLostPasswords(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": pageURL, "alias": "one"})
		var file strings.Builder
		file.WriteString("code,url,hasPassword\n" +
			"ONE,example.org,\nOne,~/one,\ntwo,example.org,\nshut,example.org,true\n")
		for i := range 1000 {
			fmt.Fprintf(&file, "n%d,example.org/%[1]d,\n", i)
		}
		file.WriteString("TWO,example.net,\n")
		answer := importAsPredicted(t, s, owner, file.String())
		Contains(t, rowWithCode(answer, "ONE").Get("warnings.0").Str, "The address /ONE changes")
		// One leads where it did, and TWO has never led anywhere.
		Equal(t, rowWithCode(answer, "One").Get("[outcome,warnings]").Raw, `["new"]`)
		Equal(t, rowWithCode(answer, "TWO").Get("[outcome,warnings]").Raw, `["new"]`)

		const creation = "history(last: 1) { nodes { changes { field before after } } }"
		const password = `history.nodes.0.changes.#(field=="password").[before,after]`
		Equal(t, byCode(owner, "shut", creation).Get(password).Raw, `["set",null]`)
		NotContains(t, byCode(owner, "two", creation).Raw, "password")
	})
}

func TestImportStopsWhenItsClientLeaves(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		const rows = 100_000
		var file strings.Builder
		for i := range rows {
			fmt.Fprintf(&file, "https://example.org/%d\n", i)
		}
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		body := strings.NewReader(file.String())
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/api/import", body)
		Must(t, err)
		request.Header.Set("Authorization", "Bearer "+admin.Token)
		response, err := http.DefaultClient.Do(request)
		Must(t, err)
		defer response.Body.Close()
		Equal(t, response.StatusCode, 200)
		leave()

		// An account has one import at a time, so this one starts when that one has ended.
		Eventually(t, func() int {
			return s.Send("POST", "/api/import?dryRun", pageURL, "Authorization", "Bearer "+admin.Token).Status
		}, 200)
		Equal(t, s.Rows("links") < rows/2, true)
	})
}

func TestImportStopsReadingAtTheLimitOfRows(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	s.SignUp("admin")
	// Read to its end, the file would be refused as broken.
	file := "[" + strings.Repeat(`{"url":"https://example.org"},`, 60_000) + "broken"
	answer := s.Send("POST", "/api/import", file, "Authorization", "Bearer "+s.SignUp("user").Token)
	Contains(t, answer.Body, "the limit is 50,000")
	Equal(t, s.Rows("links"), 0)
}
