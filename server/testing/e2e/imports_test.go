package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// A package may import only those in later layers.
var layers = [][]string{
	{"server/testing/bench", "server/testing/compat", "server/cmd/dist", "server/testing/e2e", "server/testing/chaos"},
	{"server/testing/apptest", "server/cmd"},
	{"server/cli"},
	{"server/app"},
	{"server/httpserver", "graph"},
	{"server/redirect", "server/clicks/analytics", "server/config", "server/httpserver/metrics"},
	{"server/moderation", "server/links/transfer", "server/platform/backup"},
	{"server/redirect/cache", "server/clicks/counter", "server/links/link"},
	{"server/links/rule", "server/links/domain"},
	{"server/identity/account", "server/links/shortcode", "server/links/destination", "server/platform/pagination", "server/links/qr", "server/redirect/visitor", "server/clicks/journal", "server/links/linkfile"},
	{"server/links/blocklist", "server/identity/password"},
	{"server/platform/database", "server/platform/ratelimit"},
	{"server/platform/text", "server/platform/batch"},
	{"server/platform/fault", "ent", "frontend"},
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	const module = "github.com/linnetlinks/linnet/"
	place := func(path string) (layer int, part string) {
		for i, parts := range layers {
			if j := slices.IndexFunc(parts, func(p string) bool { return strings.HasPrefix(path+"/", module+p+"/") }); j >= 0 {
				return i, parts[j]
			}
		}
		t.Fatalf("%s is in no layer", path)
		return 0, ""
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	Must(t, err)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from, fromPart := place(paths[0])
		for _, imported := range paths[1:] {
			if fromPart == "server/redirect/cache" && strings.Contains(imported, "http") {
				t.Errorf("lookup must know no HTTP, but imports %s", imported)
			}
			if strings.HasPrefix(imported, module) {
				if to, toPart := place(imported); to <= from && toPart != fromPart {
					t.Errorf("%s must not import %s", paths[0], imported)
				}
			}
		}
	}
}
