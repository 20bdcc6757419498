package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/apptest"
)

// A package may import only those in later layers.
var layers = [][]string{
	{"server/bench", "server/compat", "server/dist", "server/e2e", "server/faults"},
	{"server/apptest", "server/cmd"},
	{"server/cli"},
	{"server/app"},
	{"server/web", "graph"},
	{"server/redirect", "server/analytics", "server/config", "server/metrics"},
	{"server/admin", "server/transfer", "server/backup"},
	{"server/lookup", "server/click", "server/link"},
	{"server/rule", "server/domain"},
	{"server/account", "server/shortcode", "server/destination", "server/page", "server/qr", "server/visitor", "server/journal", "server/linkfile"},
	{"server/blocklist", "server/password"},
	{"server/database", "server/limit"},
	{"server/text", "server/convoy"},
	{"server/fault", "ent", "frontend"},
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
			if fromPart == "server/lookup" && strings.Contains(imported, "http") {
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
