package e2e

import (
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestImportNamesTheColumnAndTheValueThatItRefuses(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin := s.SignUp("admin")
		mutate(admin, `hostBlock(host: "evil.example")`)
		const (
			header = "Code,Long URL,extraCodes,fallbackUrl,Redirect type,Valid since,Valid until,Clicks,Cap,rules\n"
			query  = "dryRun&columns=code,url,extraCodes,fallbackUrl,redirectStatus,startsAt,expiresAt,clicks," +
				"maxClicks,rules"
			start = "a," + pageURL + ","
		)
		for row, want := range map[string]string{
			"a,javascript:b":             "“javascript:b” of column “Long URL”",
			"a,https://evil.example/":    "“https://evil.example/” of column “Long URL”",
			"app/x," + pageURL:           "“app/x” of column “Code”",
			start + "app/x":              "“app/x” of column “extraCodes”",
			start + ",javascript:b":      "“javascript:b” of column “fallbackUrl”",
			start + ",,299":              "“299” of column “Redirect type”",
			start + ",,,,,2000000000000": "“2000000000000” of column “Clicks”",
			start + ",,,,,,3000000000":   "“3000000000” of column “Cap”",
			start + ",,,,,,,[7]":         "“[7]” of column “rules”",
			start + ",,,,,,,[{}]":        "“[{}]” of column “rules”",
			start + ",,,2031-01-01,2030-12-31": "“2031-01-01” of column “Valid since” and the value “2030-12-31” of " +
				"column “Valid until”",
		} {
			answer := admin.Import(header+"ok,"+pageURL+"\n"+row, query)
			Equal(t, outcomes(answer), "new invalid")
			Contains(t, answer.Get(`#(line==3).reason`).Str, "The value "+want+" cannot be used. ")
		}
	})
}
