package linkfile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// redirectsDir has lists of links as people keep them. They were written for Linnet.
const redirectsDir = "testdata/redirects"

// expectedRedirects has each file's rows as summarise writes them. A "!" starts the cause of an invalid one.
func expectedRedirects() map[string][]string {
	const (
		menuURL, jobsURL = "https://example.com/menu", "https://example.org/jobs?team=2"
		menu, jobs       = menuURL + " /menu", jobsURL + " /jobs"
		hall             = "https://example.net/map#north /map"
		old              = " domain=old.example.com"
		moved, found     = " redirectStatus=301", " redirectStatus=302"
		march            = " createdAt=2024-03-01T10:00:00Z"
		edited           = march + " updatedAt=2024-03-02T10:00:00Z"
	)
	yourls := []string{
		menu + " title=Menu clicks=41" + march + moved,
		jobsURL + " /aB3 title=Ada's team createdAt=2024-03-14T08:30:00Z" + moved,
	}
	return map[string][]string{
		"apache.htaccess": {menu + moved + forwarded, jobs + found},
		"cells.xlsx":      {menu, jobs, "https://example.com/seven /007", "!a formula with no stored value"},
		"cloudflare.csv": {
			"https://example.com/food/menu /menu domain=example.com" + moved,
			"https://example.com/about/jobs /jobs domain=example.com" + found,
		},
		"expiry-day.csv":     {menu + " expiresAt=2030-07-01T00:00:00Z"},
		"golink.jsonl":       {menu + edited + forwarded, jobs + edited + forwarded},
		"keyed-by-code.json": {menu + old, jobsURL + " /aB3" + old},
		"netlify_redirects": {
			menu + moved + forwarded, jobs + found + forwarded, hall + moved + forwarded,
			"!“/*” of column “Source” is a pattern",
		},
		"nginx.map":       {menu, jobs},
		"phpmyadmin.json": yourls,
		"relative.csv": {
			"!“menu.html” of column “destination” is relative",
			"!“jobs.php?team=2” of column “destination” is relative",
		},
		// Storing turns the second row into a further code.
		"second-name.csv": {menu, "https://s.example.com/menu /food"},
		"shlink-percent.csv": {
			menuURL + " /菜單 domain=s.example.com clicks=3 createdAt=2025-04-01T02:00:00Z" + forwarded,
		},
		"source-target.csv": {menu + old + moved, menuURL + " /food" + old + moved, jobs + old + found},
		"two-hosts.csv": {
			"https://example.com/food/menu /menu domain=old.example.org",
			"https://example.com/about/jobs /jobs domain=www.old.example.org",
		},
		"url-holds-paths.csv": {menu, jobs},
		"url-then-code.txt":   {menu, jobs},
		"wordpress.csv": {
			menu + " title=Menu clicks=41" + moved, jobs + " clicks=7" + moved, hall + " disabled=true" + found,
		},
		"wordpress.json": {
			menu + " clicks=41" + moved, jobs + " clicks=7" + found, "!“^/old/(.*)” of column “url” is a pattern",
		},
		"yourls.sql": yourls,
	}
}

func TestListsAsPeopleKeepThem(t *testing.T) {
	expected := expectedRedirects()
	files, err := os.ReadDir(redirectsDir)
	must(t, err)
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	equal(t, names, slices.Sorted(maps.Keys(expected)))

	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(redirectsDir, name))
			must(t, err)
			_, rows := read(t, string(content), Options{})
			equal(t, len(rows), len(want))
			for i, row := range rows {
				if cause, isInvalid := strings.CutPrefix(want[i], "!"); isInvalid {
					contains(t, row.Problem, cause)
				} else {
					equal(t, summarise(rows[i:i+1]), want[i])
				}
			}
		})
	}
}
