package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func rowWithCode(answer gjson.Result, code string) gjson.Result {
	return answer.Get(`#(code=="` + code + `")`)
}

// importAsPredicted imports a file in which "~" stands for the server's URL, after a dry run that must say the same.
func importAsPredicted(t *testing.T, s *Server, owner *Client, file string) gjson.Result {
	t.Helper()
	file = strings.ReplaceAll(file, "~", s.URL)
	before := s.Rows("links", "codes", "link_events")
	dry := owner.Import(file, "dryRun&columns=code,url"+furtherColumns(file))
	Equal(t, s.Rows("links", "codes", "link_events"), before)
	answer := owner.Import(file, "columns=code,url"+furtherColumns(file))
	Equal(t, dry.Raw, answer.Raw)
	return answer
}

func furtherColumns(file string) string {
	header, _, _ := strings.Cut(file, "\n")
	return strings.TrimPrefix(header, "code,url")
}

func TestRowsThatLeadToShortLinksBecomeFurtherCodes(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		stored := owner.Create(Vars{"url": pageURL + "stored", "alias": "stored"})
		Equal(t, s.Visit("/snack").Status, 404)
		var file strings.Builder
		file.WriteString("code,url,clicks\nsnack,~/food,2\nfood,~/MENU/,3\nkept,~/stored,4\n")
		for i := range 1000 { // So that the link is in another batch.
			fmt.Fprintf(&file, "n%d,example.org/%[1]d,\n", i)
		}
		file.WriteString("menu," + pageURL + ",5\nlunch,~/menu,\nlunch,~/menu,7\n")

		answer := importAsPredicted(t, s, owner, file.String())
		Equal(t, answer.Get("@reverse.0.[new,existing,conflict,invalid]").Raw, "[1005,1,0,0]")
		Equal(t, rowWithCode(answer, "food").Get("shortUrl").Str, s.URL+"/food")
		Equal(t, rowWithCode(answer, "food").Get("warnings").Raw, "")
		again := importAsPredicted(t, s, owner, file.String())
		Equal(t, again.Get("@reverse.0.existing").Int(), 1006)

		menu := byCode(owner, "snack",
			"code clicks codes { code clicks } history { nodes { kind changes { field after } } }")
		Equal(t, menu.Get("[code,clicks,codes.#.code,codes.#.clicks]").Raw,
			`["menu",10,["menu","food","snack","lunch"],[5,3,2,0]]`)
		Equal(t, menu.Get("history.nodes.0").Raw,
			`{"kind":"CODES_ADDED","changes":[{"field":"codes","after":"food, snack, lunch"}]}`)
		matches := owner.Do(`{ links(filter: {search: "snack"}) { nodes { code } } }`)
		Equal(t, matches.Get("nodes.#.code").Raw, `["menu"]`)
		Equal(t, owner.Read(stored, "code clicks").Raw, `{"code":"stored","clicks":4}`)
		Equal(t, s.Visit("/snack").Location(), pageURL)
		Equal(t, s.Visit("/kept").Location(), pageURL+"stored")
	})
}

func TestFurtherCodesLoseNothingInSilence(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		admin.Create(Vars{"url": pageURL, "alias": "theirs"})
		owner.Create(Vars{"url": pageURL + "other", "alias": "other"})
		Equal(t, mutate(admin, `domainAdd(host: "go.example")`), "")
		rows := []struct{ code, rest, outcome, remark string }{
			{"menu", pageURL + ",,,,301,", "new", ""},
			{"binned", pageURL + ",,,,,2024-03-01", "new", ""},
			{"same", "~/menu,,,,301,", "new", ""},
			{"titled", "~/menu,Lunch,,,307,", "new", "Left out: title, redirect status 307."},
			{"temporary", "~/menu,,,,302,", "new", "permanently"},
			{"off", "~/menu,,true,,,", "invalid", "cannot be switched off"},
			{"ending", "~/menu,,,2030-01-01,,", "invalid", "its own expiry"},
			{"query", "~/menu?a=1,,,,,", "invalid", "add a query"},
			{"elsewhere", "http://go.example" + s.URL[strings.LastIndex(s.URL, ":"):] + "/x,,,,,", "invalid", "domain"},
			{"foreign", "~/theirs,,,,,", "invalid", "somebody else's"},
			{"lost", "~/nothing,,,,,", "invalid", "has no link"},
			{"late", "~/binned,,,,,", "invalid", "trash"},
			{"a", "~/b,,,,,", "invalid", "loop"},
			{"b", "~/a,,,,,", "invalid", "loop"},
			{"c", "~/a,,,,,", "invalid", "loop"},
			{"self", "~/self,,,,,", "invalid", "loop"},
			{"theirs", "~/menu,,,,,", "conflict", "is taken"},
			{"other", "~/menu,,,,,", "conflict", "another destination"},
		}
		file := "code,url,title,disabled,expiresAt,redirectStatus,trashedAt\n"
		for _, row := range rows {
			file += row.code + "," + row.rest + "\n"
		}
		answer := importAsPredicted(t, s, owner, file)
		for _, want := range rows {
			row := rowWithCode(answer, want.code)
			Equal(t, want.code+" "+row.Get("outcome").Str, want.code+" "+want.outcome)
			remarks := row.Get("reason").Str + row.Get("warnings").Raw
			Contains(t, remarks, want.remark)
			Equal(t, remarks == "", want.remark == "")
		}
		Equal(t, s.Visit("/off").Status, 404)
	})
}

func TestFurtherCodesKeepToTheLimits(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		var file strings.Builder
		file.WriteString("code,url\nc0," + pageURL + "\n")
		for i := 100; i > 0; i-- {
			fmt.Fprintf(&file, "c%d,~/c%d\n", i, i-1)
		}
		answer := importAsPredicted(t, s, owner, file.String())
		Equal(t, answer.Get("@reverse.0.[new,invalid]").Raw, "[100,1]")
		Contains(t, rowWithCode(answer, "c100").Get("reason").Str, "at most 100")
		Equal(t, byCode(owner, "c99", "codes { code }").Get("codes.#").Int(), 100)

		owner.Create(Vars{"url": pageURL, "alias": "menu"})
		s.Exec(`UPDATE users SET storage_limit = storage_bytes WHERE username = 'owner'`)
		full := importAsPredicted(t, s, owner, "code,url\nfood,~/menu\n")
		Equal(t, rowWithCode(full, "food").Get("[outcome,storageFull]").Raw, `["invalid",true]`)

		// These links are too large for one transaction.
		file.Reset()
		file.WriteString("code,url,rules\n")
		long := pageURL + strings.Repeat("x", 30_000)
		rules := strings.Repeat(`{""url"":""`+long+`"",""countries"":[""DE""]},`, 2)
		for i := range 30 {
			fmt.Fprintf(&file, "more%d,~/big%[1]d,\nbig%[1]d,%s,\"[%s]\"\n", i, long, strings.TrimSuffix(rules, ","))
		}
		Equal(t, importAsPredicted(t, s, admin, file.String()).Get("@reverse.0.new").Int(), 60)
		Equal(t, byCode(admin, "more29", "code").Get("code").Str, "big29")
	})
}
