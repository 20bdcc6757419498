package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestImportNamesOptionsOnlyAsEachCallerGivesThem(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := s.SignUp("owner")
	const file = "code,url,title\nmenu,/menu.html,Caf\xe9\njobs,https://example.com/jobs,Jobs\n"

	answer := owner.Import(file, "dryRun")
	Contains(t, answer.Get("0.advice.0").Str, "with encoding")
	Contains(t, answer.Get("0.advice.1").Str, "with baseUrl")

	shownInApp := answer.Get("0.warnings").Raw + answer.Get("1.reason").Str
	Contains(t, shownInApp, "choose its encoding")
	Contains(t, shownInApp, "the base URL")
	Equal(t, regexp.MustCompile(`--\w+|baseUrl|option`).FindString(shownInApp), "")

	settled := owner.Import(file, "dryRun&encoding=windows-1252&baseUrl=https://example.com")
	Equal(t, settled.Get("0.advice").Raw, "[]")

	cmd := Command(t, s.Storage, "import", "-", "--user=owner", "--dry-run")
	cmd.Stdin = strings.NewReader(file)
	out, _ := cmd.CombinedOutput()
	Contains(t, string(out), "with --encoding")
	Contains(t, string(out), "with --base-url")
}
