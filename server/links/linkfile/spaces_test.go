package linkfile

import (
	"strings"
	"testing"
)

var sampleURLs = strings.NewReplacer("$A", "https://a.test/menu", "$B", "https://b.test/?ids=1,2")

var spacedFiles = func() map[string]string {
	const (
		codes  = "$A /menu\n$B /jobs"
		titles = "$A title=The menu, in full\n$B title=Our jobs"
		both   = "$A /menu title=The menu\n$B /jobs title=Jobs"
	)
	return map[string]string{
		"$A menu\n$B jobs\n":                        codes,
		"menu   $A\rjobs $B":                        codes,
		"menu\t$A\njobs    $B":                      codes,
		"menu\u00a0$A\njobs\u3000$B":                codes,
		"# See $A\n  menu $A\n  jobs $B":            codes,
		"code url\nmenu $A\njobs $B":                codes,
		"Short code  Long URL\nmenu  $A\njobs  $B":  codes,
		"Short code Long URL\nmenu $A\njobs $B":     codes,
		"My short links\nmenu $A\njobs $B":          codes,
		"- menu: $A\n- jobs: $B":                    codes,
		"menu > $A\njobs > $B":                      codes,
		"menu   = $A\njobs = $B":                    codes,
		"menu -> $A\njobs => $B":                    codes,
		"$A The menu, in full\n$B Our jobs":         titles,
		"1. The menu, in full - $A\n2. Our jobs $B": titles,
		"$A \"The menu, in full\"\n$B - Our jobs":   titles,
		"menu $A The menu\njobs $B Jobs":            both,
		"$A menu The menu\n$B jobs Jobs":            both,
		"$A   menu   The menu\n$B jobs   Jobs":      both,

		"url code title\n$A Menu the menu":   "$A /Menu title=the menu",
		"$A 10 Best Dishes":                  "$A title=10 Best Dishes",
		"$A iPhone Cases":                    "$A title=iPhone Cases",
		"$A Xy7 Jobs":                        "$A /Xy7 title=Jobs",
		"$B menu":                            "$B /menu",
		"$A The menu, in full":               "$A title=The menu, in full",
		"$A menu\n$B":                        "$A /menu\n$B",
		"* $A\n* $B":                         "$A\n$B",
		"menu a.test/menu":                   "a.test/menu /menu",
		"Links of https://s.test/\n$A\n$B":   "$A\n$B",
		"https://a.test/Annual report.pdf":   "https://a.test/Annual report.pdf",
		"\"https://a.test/my page\" page":    "https://a.test/my page /page",
		"$A, menu, See $A now":               "$A /menu title=See $A now",
		"https://a.test/my page,a":           "https://a.test/my page /a",
		"https://a.test/my page\ta":          "https://a.test/my page /a",
		"url,code\nhttps://a.test/my page,a": "https://a.test/my page /a",
	}
}()

func TestColumnsWithSpacesBetweenThem(t *testing.T) {
	for content, want := range spacedFiles {
		t.Run(content, func(t *testing.T) {
			_, rows := read(t, sampleURLs.Replace(content), Options{})
			equal(t, summarise(rows), sampleURLs.Replace(want))
		})
	}
}

func TestSpacedColumnsMappedByHand(t *testing.T) {
	const content = "https://a.test/ menu of today\n"
	_, rows := read(t, content, Options{Columns: []Field{FieldURL, FieldCode, FieldTitle}})
	equal(t, summarise(rows), "https://a.test/ /menu title=of today")
}

func TestARelativeDestinationAfterASpace(t *testing.T) {
	_, rows := read(t, "jobs https://b.test/\nmenu /menu.html\n", Options{BaseURL: "https://a.test/"})
	equal(t, summarise(rows), "https://b.test/ /jobs\nhttps://a.test/menu.html /menu")
}

func TestAFirstWordThatMayBeACodeGetsAWarning(t *testing.T) {
	for _, words := range []string{"menu of today", "menu Today"} {
		f, _ := read(t, "https://a.test/ "+words, Options{})
		equal(t, len(f.Warnings), 1)
		contains(t, f.Warnings[0], "put tabs between")

		f, rows := read(t, "https://a.test/ "+words, Options{Columns: []Field{FieldURL, FieldTitle}})
		equal(t, summarise(rows), "https://a.test/ title="+words)
		equal(t, f.Warnings, nil)
	}
}

func TestAStraySpacedLineIsInvalid(t *testing.T) {
	for _, row := range []string{"https://a.test/\n", "https://a.test/\ta\n"} {
		for _, count := range []int{10, 2 * sampleRows} {
			_, rows := read(t, strings.Repeat(row, count)+"https://b.test/ jobs\n", Options{})
			equal(t, rows[0].Problem, "")
			contains(t, rows[count].Problem, "“https://b.test/ jobs” of column 1")
		}
	}
}

func FuzzSpaces(f *testing.F) {
	for content := range spacedFiles {
		f.Add(sampleURLs.Replace(content))
	}
	f.Fuzz(checkAnyInput)
}
