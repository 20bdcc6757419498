package e2e

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestSmallRequestCannotAskForMuch(t *testing.T) {
	s := frozen(t)
	Contains(t, s.As("").Try(`{ `+strings.Repeat("__typename ", 4900)+`}`).Body, "repeats a name")

	owner := s.SignUp("owner")
	l := owner.Create(Vars{"url": somewhere + strings.Repeat("x", 32_000)})
	var links, urls strings.Builder
	for i := range 50 {
		fmt.Fprintf(&links, `l%d: link(id: "%s") { ...urls } `, i, l.ID)
		fmt.Fprintf(&urls, `u%d: url `, i)
	}
	Contains(t, owner.Try(`{ `+links.String()+`} fragment urls on Link { `+urls.String()+`}`).Get("errors.0.message").Str, "64 MiB")

	Equal(t, CountEach(Concurrently(301, func(i int) int { return s.Send("POST", fmt.Sprint("/guess", i), "").Status }))[429] > 0, true)
}
