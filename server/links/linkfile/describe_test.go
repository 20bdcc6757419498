package linkfile

import (
	"strings"
	"testing"
)

func TestACountThatWasLostGivesAWarning(t *testing.T) {
	for cells, want := range map[string]string{
		"NaN,":        "The value “NaN” of column “Clicks” is not a number, and counts as 0.",
		"n/a,5":       "The value “n/a” of column “Clicks” is not a number, and counts as 0.",
		"7,N/A":       "The value “N/A” of column “Max visits” is not a number, so the link has no cap.",
		"7,unlimited": "",
		"7,":          "",
		"NULL,none":   "",
	} {
		_, rows := read(t, "URL,Clicks,Max visits\nhttps://a.test/,"+cells, Options{})
		equal(t, rows[0].Problem, "")
		equal(t, strings.Join(rows[0].Warnings, " "), want)
	}
}

func TestAMissingDestinationNamesItsColumn(t *testing.T) {
	_, rows := read(t, "Code,Long URL\na,https://a.test/\nb,\nc,NULL\n", Options{})
	equal(t, summarise(rows[1:]), "line 3: The row has no destination: column “Long URL” is empty.\n"+
		"line 4: The row has no destination: the value “NULL” of column “Long URL” stands for an empty cell.")
}
