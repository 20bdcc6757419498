package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestImportReadsTheEncodingThatItIsGiven(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := s.SignUp("owner")
	file := "code,url,title\nmenu," + pageURL + ",\xcc\xe5\xed\xfe\n"

	assumed := owner.Import(file, "dryRun")
	Equal(t, assumed.Get("0.encoding").Str, "windows-1252")
	Contains(t, assumed.Get("0.warnings").Raw, "Windows-1252")

	refused := s.Send(http.MethodPost, "/api/import?encoding=russian", file, "Authorization", "Bearer "+owner.Token)
	Equal(t, refused.Status, http.StatusUnprocessableEntity)
	Contains(t, refused.Body, "russian")

	Equal(t, owner.Import(file, "encoding=cp1251").Get("0.encoding").Str, "windows-1251")
	Equal(t, byCode(owner, "menu", "title").Get("title").Str, "Меню")

	cmd := Command(t, s.Storage, "import", "-", "--user=owner", "--encoding=shift_jis")
	cmd.Stdin = strings.NewReader("code,url,title\njapan," + pageURL + ",\x93\xfa\x96\x7b\n")
	out, err := cmd.CombinedOutput()
	Must(t, err)
	Contains(t, string(out), "CSV, 1 row.\n")
	Equal(t, byCode(owner, "japan", "title").Get("title").Str, "日本")
}
