package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

func outcomes(answer gjson.Result) string {
	return strings.Join(Strings(answer.Get(`#(type=="row")#.outcome`)), " ")
}

func byCode(c *Client, code, fields string) gjson.Result {
	return c.Do(`query($code: String!) { linkByCode(code: $code) { `+fields+` } }`, Vars{"code": code})
}

func TestImportKeepsCodesExactly(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		codes := []string{"ab3", "aB3", "Ab3", "docs/a&b", "c++", "c", "end.", "меню"}
		file := "code,url\n"
		for i, code := range codes {
			file += fmt.Sprintf("%s,%s%d\n", code, pageURL, i)
		}
		Equal(t, outcomes(admin.Import(file, "")), strings.TrimSpace(strings.Repeat("new ", len(codes))))
		for i, code := range codes {
			Equal(t, s.Visit("/"+code).Location(), fmt.Sprint(pageURL, i))
		}
		Equal(t, s.Visit("/AB3").Location(), pageURL+"0")
		Equal(t, s.Visit("/c+").Status, 200)

		// None of these may take an address that reaches the admin's links.
		file = "code,url\nAB3,example.org\naB3,example.org\nx+,example.org\napp/x,example.org\nEnd,example.org\n"
		Equal(t, outcomes(s.SignUp("other").Import(file, "")), "conflict conflict invalid invalid new")
	})
}

func TestImportKeepsTotalsAndEveryCodeOfARow(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		family := "👨‍👩‍👧‍👦"
		file := "Bitlink,Custom Bitlink,Long URL,Clicks,Title\n" +
			"https://bit.ly/3xQz,https://bit.ly/sale," + pageURL + ",41," + strings.Repeat(family, 129)
		answer := owner.Import(file, "")
		Contains(t, answer.Get("1.warnings.0").Str, "shortened")
		found := byCode(owner, "sale", "id title codes { clicks }")
		Equal(t, found.Get("title").Str, strings.Repeat(family, 71))
		Equal(t, found.Get("codes.#.clicks").Raw, "[41,0]")

		l := Link{ID: found.Get("id").Str}
		Equal(t, s.Visit("/3xQz").Location(), pageURL)
		owner.AwaitClicks(l, 42, 0)
		Eventually(t, func() int64 {
			const query = `query($a: Time!, $b: Time!) { analytics(input: {from: $a, to: $b}) { clicks } }`
			return owner.Do(query, Vars{"a": s.In(-time.Hour), "b": s.In(time.Hour)}).Get("clicks").Int()
		}, 1)
	})
}

func TestDryRunPredictsTheImportAndARerunAddsNothing(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, owner := s.SignUp("admin"), s.SignUp("owner")
		admin.Create(Vars{"url": pageURL, "alias": "theirs"})
		mutate(admin, `hostBlock(host: "evil.example")`)
		owner.Create(Vars{"url": pageURL, "alias": "mine"})
		var file strings.Builder
		file.WriteString("code,url,clicks\nfirst,example.org/1,5\n,example.org/unnamed,7\n")
		for i := range 5000 { // So that what follows is in another batch.
			fmt.Fprintf(&file, "n%d,example.org/n%[1]d,1\n", i)
		}
		file.WriteString("first,example.org/1,5\nfirst,example.org/2,\n,example.org/unnamed,7\n" +
			"mine," + pageURL + ",9\nmine,example.org,\n" +
			"theirs," + pageURL + ",\nbad,hello world,\nblocked,evil.example,\n")
		const tail = "existing conflict existing existing conflict conflict invalid invalid"

		before := s.Rows("links", "codes", "changes", "tags")
		dry := owner.Import(file.String(), "dryRun")
		Equal(t, s.Rows("links", "codes", "changes", "tags"), before)
		Equal(t, outcomes(dry), strings.Repeat("new ", 5002)+tail)
		Equal(t, dry.Get(`#(code=="bad").[line,cells]`).Raw, `[5010,["bad","hello world",""]]`)
		Contains(t, dry.Get(`#(code=="blocked").reason`).Str, "blocked evil.example")

		Equal(t, outcomes(owner.Import(file.String(), "")), outcomes(dry))
		Equal(t, outcomes(owner.Import(file.String(), "")), strings.Repeat("existing ", 5002)+tail)
		Equal(t, admin.Do(`{ admin { totals { links clicks } } }`).Get("totals").Raw, `{"links":5004,"clicks":5012}`)
	})
}

func TestInterruptedImportIsFinishedByARerun(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		admin := s.SignUp("admin")
		const rows = 6000
		var file strings.Builder
		file.WriteString("url,clicks\n")
		for i := range rows {
			fmt.Fprintf(&file, "example.org/%d,2\n", i)
		}
		run := func() *exec.Cmd {
			cmd := Command(t, storage, "import", "-", "--user=admin")
			cmd.Stdin = strings.NewReader(file.String())
			return cmd
		}
		first := run()
		Must(t, first.Start())
		Eventually(t, func() bool { return s.Rows("links") > 0 }, true)
		_ = first.Process.Kill() // It may just have finished.
		_ = first.Wait()
		Must(t, run().Run())
		totals := admin.Do(`{ admin { totals { links clicks } } }`).Get("totals").Raw
		Equal(t, totals, fmt.Sprintf(`{"links":%d,"clicks":%d}`, rows, 2*rows))
	})
}

func TestImportCommandNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := s.SignUp("owner")
	Equal(t, s.Visit("/a").Status, 404)
	path := filepath.Join(t.TempDir(), "links.csv")
	Must(t, os.WriteFile(path, []byte("code;url;created\r\na;example.org;01/03/2024\r\nb;\x1b[2Jnonsense;\r\n"), 0o600))
	run := func(args ...string) string {
		cmd := Command(t, s.Storage, append([]string{"import", path, "--user=owner"}, args...)...)
		out, _ := cmd.CombinedOutput()
		Equal(t, cmd.ProcessState.ExitCode(), 1)
		return string(out)
	}
	Contains(t, run(), "--date-order")
	Contains(t, run("--date-order=dmy", "--time-zone=Mars"), "no time zone")
	Contains(t, run("--date-order=dmy", "--dry-run"),
		"line 2\tnew\ta\nline 3\tinvalid\tThe value “ [2Jnonsense” of column “url” cannot be used. This is not a URL.")
	Equal(t, s.Rows("links"), 0)
	imported := run("--date-order=dmy", "--time-zone=Europe/Berlin")
	Contains(t, imported, "Imported: 1 new, 0 already there, 0 in conflict, 1 invalid.")
	Equal(t, byCode(owner, "a", "createdAt").Get("createdAt").Str, "2024-02-29T23:00:00Z")
	Eventually(t, func() int { return s.Visit("/a").Status }, 302)
}

func TestImportRefusals(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	admin, user := s.SignUp("admin"), s.SignUp("user")
	creator, _ := user.NewToken("script", "CREATE")
	send := func(c *Client, query, file string, headers ...string) Answer {
		return s.Send("POST", "/api/import?"+query, file, append(headers, "Authorization", "Bearer "+c.Token)...)
	}
	many := strings.Repeat("https://example.org\n", 50_001)
	Contains(t, send(user, "dryRun", many).Body, "the limit is 50,000")
	Equal(t, admin.Import(many, "dryRun").Get("@reverse.0.existing").Int(), 50_000)
	Equal(t, send(creator, "", pageURL).Status, 403)
	Contains(t, send(user, "dry_run=1", pageURL).Body, "no parameter")
	Contains(t, send(user, "columns=webpage", pageURL).Body, "webpage")
	crossSite := s.Send("POST", "/api/import", pageURL,
		"Cookie", "linnet_session="+user.Token, "Origin", "https://other.example")
	Equal(t, crossSite.Status, 401)
	const late = `"9999-12-31T23:00:00-05:00"`
	file := `{"linnet":1,"url":"example.org","codes":[{"text":"a","lastClickedAt":` + late + `}]}` + "\n" +
		`{"linnet":1,"url":"example.org","rules":[{"url":"example.net","from":` + late + `}]}`
	Equal(t, outcomes(user.Import(file, "")), "invalid invalid")
	Equal(t, s.Rows("links"), 0)

	form := "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.txt\"\r\n\r\n" +
		pageURL + "\r\n--b--\r\n"
	Contains(t, send(user, "", form, "Content-Type", "multipart/form-data; boundary=b").Body, `"new":1`)
}

func TestEverySampleImports(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(needs.Root(), "..", "shared", "imports")
	samples, _ := filepath.Glob(filepath.Join(dir, "*.[cj]s*"))
	if samples == nil {
		needs.Skip(t, "public test data: the samples of other shorteners' exports")
	}
	for _, path := range samples {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := Start(t, config.Storage{DataDir: t.TempDir()})
			content, err := os.ReadFile(path)
			Must(t, err)
			owner := s.SignUp("owner")
			Equal(t, outcomes(owner.Import(string(content), "")), "new new")
			Equal(t, s.Visit("/sale").Location(), "https://example.com/a?x=1,2&y=%2B")
		})
	}
}
