package linkfile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const samplesDir = "testdata/samples"

// sample is what a file of samplesDir holds: the two links of its README, as far as its format can say.
type sample struct {
	format  string
	records []Record
}

func expectedSamples() map[string]sample {
	const (
		saleURL  = "https://example.com/a?x=1,2&y=%2B"
		otherURL = "https://example.org/"
		domain   = "s.example.com"
		title    = `Café, "autumn"`
	)
	var (
		sale    = []Code{{Text: "sale"}}
		other   = []Code{{Text: "aB3"}}
		tags    = []string{"print", "shop"}
		march1  = new(time.Date(2024, time.March, 1, 10, 0, 0, 0, time.UTC))
		march14 = new(time.Date(2024, time.March, 14, 8, 30, 0, 0, time.UTC))
	)
	return map[string]sample{
		"bitly.csv": {"Bitly CSV", []Record{
			{
				URL: saleURL, Domain: domain, Codes: []Code{{Text: "sale"}, {Text: "3xQz"}},
				Title: title, Clicks: 41, CreatedAt: march1,
			},
			{URL: otherURL, Domain: domain, Codes: other, CreatedAt: march14},
		}},
		"chhoto.json": {"Chhoto JSON", []Record{
			{URL: saleURL, Codes: sale, Clicks: 41},
			{URL: otherURL, Codes: other},
		}},
		"dub.csv": {"Dub CSV", []Record{
			{
				URL: saleURL, Domain: domain, Codes: []Code{{Text: "sale", AnyCase: new(true)}}, Tags: tags, Clicks: 41,
				CreatedAt: march1, ForwardQuery: true,
			},
			{
				URL: otherURL, Domain: domain, Codes: []Code{{Text: "aB3", AnyCase: new(true)}},
				CreatedAt: march14, ForwardQuery: true,
			},
		}},
		"kutt.json": {"Kutt JSON", []Record{
			{URL: saleURL, Domain: domain, Codes: sale, Title: title, Clicks: 41, CreatedAt: march1},
			{URL: otherURL, Domain: domain, Codes: other, CreatedAt: march14},
		}},
		"no-header.csv": {"CSV", []Record{
			{URL: saleURL, Codes: sale, Title: title},
			{URL: otherURL, Codes: other},
		}},
		"rebrandly.csv": {"Rebrandly CSV", []Record{
			{URL: saleURL, Domain: domain, Codes: sale, CreatedAt: march1},
			{URL: otherURL, Domain: domain, Codes: other, CreatedAt: march14},
		}},
		"shlink.csv": {"Shlink CSV", []Record{
			{
				URL: saleURL, Domain: domain, Codes: sale, Title: title, Tags: tags, Clicks: 41,
				CreatedAt: march1, ForwardQuery: true,
			},
			{URL: otherURL, Domain: domain, Codes: other, CreatedAt: march14, ForwardQuery: true},
		}},
		"shlink.json": {"Shlink JSON", []Record{
			{
				URL: saleURL, Domain: domain, Codes: sale, Title: title, Tags: tags, Clicks: 41,
				CreatedAt: march1, ForwardQuery: true,
			},
			{URL: otherURL, Domain: domain, Codes: other, CreatedAt: march14, ForwardQuery: true},
		}},
		"sink.json": {"Sink JSON", []Record{
			{URL: saleURL, Codes: sale, Title: title, Tags: tags, CreatedAt: march1, UpdatedAt: march1},
			{URL: otherURL, Codes: other, CreatedAt: march14, UpdatedAt: march14},
		}},
		"yourls-plugin.csv": {"YOURLS CSV", []Record{
			{URL: saleURL, Codes: sale, Clicks: 41, RedirectStatus: 301},
			{URL: otherURL, Codes: other, RedirectStatus: 301},
		}},
		"yourls-table.csv": {"YOURLS CSV", []Record{
			{URL: saleURL, Codes: sale, Title: title, Clicks: 41, CreatedAt: march1, RedirectStatus: 301},
			{URL: otherURL, Codes: other, CreatedAt: march14, RedirectStatus: 301},
		}},
	}
}

func TestEveryFieldOfEachSample(t *testing.T) {
	for name, want := range expectedSamples() {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(samplesDir, name))
			must(t, err)
			f, rows := read(t, string(content), Options{})
			equal(t, f.Format, want.format)
			equal(t, f.Warnings, nil)
			equal(t, f.AmbiguousDates, false)
			equal(t, len(rows), len(want.records))
			for i, row := range rows {
				equal(t, row.Problem, "")
				equal(t, row.Warnings, nil)
				equal(t, row.Record, want.records[i])
			}
		})
	}
}

func TestEverySampleHasExpectedRecords(t *testing.T) {
	files, err := os.ReadDir(samplesDir)
	must(t, err)
	var names []string
	for _, file := range files {
		if file.Name() != "README.md" && file.Name() != ".gitattributes" {
			names = append(names, file.Name())
		}
	}
	equal(t, names, slices.Sorted(maps.Keys(expectedSamples())))
}
