package link_test

import (
	"fmt"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestRowsWithoutCodesAreFoundAmongManyLinksToOnePage(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		const page = "https://example.com/"
		owner := s.SignUp("owner")
		owner.CreateMany(250, func(i int) Vars { return Vars{"url": page, "title": fmt.Sprint("Link ", i)} })
		s.SignUp("other").Create(Vars{"url": page, "title": "Fresh"})
		file := "url,title\n"
		for _, title := range []string{"Link 0", "Link 249", "", "Fresh", "Fresh"} {
			file += page + "," + title + "\n"
		}
		outcomes := func(query string) []string {
			return Strings(owner.Import(file, query).Get(`#(type=="row")#.outcome`))
		}
		for _, query := range []string{"dryRun=true", ""} {
			Equal(t, outcomes(query), []string{"existing", "existing", "existing", "new", "existing"})
		}
		Equal(t, CountEach(outcomes("")), map[string]int{"existing": 5})
	})
}
