package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestImportRefusesAFileWithTwoReadingsUntilOneIsChosen(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := s.SignUp("owner")
	const file = "Yksi,Kaksi\n/menu,/food/menu\n/jobs,/about/jobs\n"

	choices := owner.Import(file, "dryRun").Get("0.question.choices.#.[columns,from,to]")
	Equal(t, choices.Raw, `[[["code","url"],"/menu","/food/menu"],[["url","code"],"/food/menu","/menu"]]`)

	answer := s.Send(http.MethodPost, "/api/import", file, "Authorization", "Bearer "+owner.Token)
	Equal(t, answer.Status, http.StatusUnprocessableEntity)
	Contains(t, answer.Body, "Redirect from column “Yksi” to column “Kaksi” with columns=code,url.")

	run := func(args ...string) (string, int) {
		cmd := Command(t, s.Storage, append([]string{"import", "-", "--user=owner"}, args...)...)
		cmd.Stdin = strings.NewReader(file)
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode()
	}
	out, exit := run()
	Equal(t, exit, 1)
	Contains(t, out, "with --columns=code,url.")
	Equal(t, s.Rows("links"), 0)

	Equal(t, owner.Import(file, "dryRun&columns=code,url").Get("0.[question,relativeDestinations]").Raw, "[null,true]")
	Equal(t, outcomes(owner.Import(file, "dryRun&columns=code,url&baseUrl=https://example.com")), "new new")
	out, exit = run("--columns=code,url", "--base-url=https://example.com")
	Contains(t, out, "2 new")
	Equal(t, exit, 0)
	Equal(t, byCode(owner, "menu", "url").Get("url").Str, "https://example.com/food/menu")
}
