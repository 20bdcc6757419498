package linkfile

import (
	"fmt"
	"strings"
	"testing"
)

func splitAll(t testing.TB, content string) (rows []entry) {
	for e, err := range split(strings.NewReader(content), ',') {
		must(t, err)
		rows = append(rows, e)
	}
	return rows
}

func TestQuotes(t *testing.T) {
	for content, want := range map[string]string{
		`5" disk,"a,b"`:                     `1["5\" disk" "a,b"]`,
		`"Best" offers, "a,b" ,c`:           `1["\"Best\" offers" "a,b" "c"]`,
		"5\",\"a, \"\"b\"\"\r\rc\",d\re":    `1["5\"" "a, \"b\"\r\rc" "d"] 4["e"]`,
		"\"a\r\nb\",\"c\nd\re\"\n\nf":       `1["a\r\nb" "c\nd\re"] 6["f"]`,
		"a,\"open,b\nc,d\ne,\"f\"":          `1["a" "open,b"]! 2["c" "d"] 3["e" "f"]`,
		"\"a\nb\",\"open\nc\n":              `1["a\nb" "open"]! 3["c"]`,
		"\"open\n\"open too\n\"closed\"\n.": `1["open"]! 2["open too"]! 3["closed"] 4["."]`,
	} {
		var got []string
		for _, e := range splitAll(t, content) {
			row := fmt.Sprintf("%d%q", e.line, e.cells)
			if e.problem == quoteNotClosed {
				row += "!"
			}
			got = append(got, row)
		}
		equal(t, strings.Join(got, " "), want)
	}
}

func TestAStrayTabIsNotTheSeparator(t *testing.T) {
	_, rows := read(t, "\"https://a.test/?x=1,2\",a,Menu\nhttps://b.test/,b,Our\tjobs\n", Options{})
	equal(t, summarise(rows), "https://a.test/?x=1,2 /a title=Menu\nhttps://b.test/ /b title=Our\tjobs")
}

func TestAnOpenQuoteInALargeFile(t *testing.T) {
	const count = 3 * maxRowBytes / 100
	rows := splitAll(t, "\"open\n"+strings.Repeat(strings.Repeat("x", 99)+"\n", count))
	equal(t, len(rows), count+1)
	equal(t, rows[0].problem, quoteNotClosed)
	equal(t, rows[count].line, count+1)
}

// Each of these lines closes a quote and opens another. Going back to each in turn would take hours.
func TestLinesThatReopenAQuoteAreReadOnce(t *testing.T) {
	rows := splitAll(t, strings.Repeat("a\",\"b\n", maxRowBytes/4))
	equal(t, len(rows), 2)
	equal(t, rows[0].problem, tooManyColumns)
}

// FuzzSplit checks that cells come back as they were written, whatever the line end.
func FuzzSplit(f *testing.F) {
	f.Add("a \"b\"\r\nc", "\r,", uint8(1))
	f.Fuzz(func(t *testing.T, a, b string, end uint8) {
		enclose := func(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }
		row := "x," + enclose(a) + "," + enclose(b) + []string{"\n", "\r\n", "\r"}[end%3]
		cells := []string{"x", a, b}
		want := []entry{{line: 1, cells: cells}, {line: 1 + countLines([]byte(row)), cells: cells}}
		equal(t, splitAll(t, row+row), want)
	})
}
