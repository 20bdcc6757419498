package e2e

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestOnlyOneOfSimultaneousAdditionsOfAChannelSucceeds(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		refusals := Concurrently(6, func(i int) string {
			const input = `requireNew: ["Mail"], channels: [{name: "own%d"}, {name: "mail", utm: {source: "s%[1]d"}}]`
			return UserError(applyChannels(owner, fmt.Sprintf(input, i), l).Get("results.0"))
		})
		winner := slices.Index(refusals, "")
		others := slices.DeleteFunc(refusals, func(refusal string) bool { return refusal == "" })
		Equal(t, others, slices.Repeat([]string{"TAKEN channels"}, 5))
		Equal(t, owner.Read(l, channelFields).Get("channels.#.[name,utm.source]").Raw,
			fmt.Sprintf(`[["own%d",null],["mail","s%[1]d"]]`, winner))

		// The links of a batch that lack the channel still get it.
		batch := applyChannels(owner, `requireNew: ["mail"], channels: [{name: "mail"}]`,
			l, owner.Create(Vars{"url": pageURL + "/other"}))
		Equal(t, batch.Get("results.#.userErrors.#").Raw, "[1,0]")
		Equal(t, UserError(applyChannels(owner, `requireNew: [" "], channels: [{name: "x"}]`, l)), "INVALID requireNew")
	})
}
