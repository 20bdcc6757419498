package e2e

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestRequestAmplificationIsLimited(t *testing.T) {
	s := startWithFrozenClock(t)
	Contains(t, s.As("").Try(`{ `+strings.Repeat("__typename ", 4900)+`}`).Body, "repeats a name")

	owner := s.SignUp("owner")
	l := owner.Create(Vars{"url": pageURL + strings.Repeat("x", 32_000)})
	var links, urls strings.Builder
	for i := range 50 {
		fmt.Fprintf(&links, `l%d: link(id: "%s") { ...urls } `, i, l.ID)
		fmt.Fprintf(&urls, `u%d: url `, i)
	}
	response := owner.Try(`{ ` + links.String() + `} fragment urls on Link { ` + urls.String() + `}`)
	Contains(t, response.Get("errors.0.message").Str, "64 MiB")

	statuses := Concurrently(301, func(i int) int { return s.Send("POST", fmt.Sprint("/guess", i), "").Status })
	Equal(t, CountEach(statuses)[429] > 0, true)
}
