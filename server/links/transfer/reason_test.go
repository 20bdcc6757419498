package transfer

import (
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestExplainFindsTheCellOfAFault(t *testing.T) {
	const (
		shortURLs = "Short URL,Long URL,extraCodes\nhttps://s.test/ok,https://a.test/,https://s.test/x%2B\n"
		dub       = `[{"domain":"s.test","key":"a","shortLink":"https://s.test/a","url":"https://a.test/",` +
			`"workspaceId":"w","ios":"https://b.test/","geo":{"DE":"https://c.test/"}}]`
	)
	for _, c := range []struct{ content, field, want string }{
		{shortURLs, "code", "The value “https://s.test/x%2B” of column “extraCodes” cannot be used. No."},
		{shortURLs, "domain", "The value “https://s.test/ok” of column “Short URL” cannot be used. No."},
		{shortURLs, "", "No."},
		{"https://a.test/,menu\n", "url", "The value “https://a.test/” of column 1 cannot be used. No."},
		{dub, "rules.0.url", "The value “https://b.test/” of column “ios” cannot be used. No."},
		{dub, "rules.1.url", `The value “{"DE":"https://c.test/"}” of column “geo” cannot be used. No.`},
	} {
		file, err := linkfile.Open(t.Context(), strings.NewReader(c.content), int64(len(c.content)), linkfile.Options{})
		if err != nil || file.Total != 1 {
			t.Fatalf("%s: got %+v, %v", c.content, file, err)
		}
		for row, err := range file.Rows() {
			got := (&Import{file: file}).explain(row, fault.At(c.field, fault.Invalid, "No."))
			if err != nil || got != c.want {
				t.Errorf("%s: got %q, %v", c.field, got, err)
			}
		}
	}
}
