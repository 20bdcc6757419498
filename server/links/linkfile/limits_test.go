package linkfile

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

// watchedFile calls onRead with the number of bytes that have been read from it in all.
type watchedFile struct {
	io.ReaderAt
	read   int
	onRead func(total int)
}

func (f *watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.ReaderAt.ReadAt(p, offset)
	f.read += n
	f.onRead(f.read)
	return n, err
}

func filesOfEachFormat(t *testing.T, rows int) map[string]string {
	const url, object = "https://a.test/page", `{"url":"https://a.test/page"}`
	return map[string]string{
		"list":       strings.Repeat(url+"\n", rows),
		"CSV":        "url,title\n" + strings.Repeat(url+",A page\n", rows),
		"JSON Lines": strings.Repeat(object+"\n", rows),
		"JSON":       "[" + strings.Repeat(object+",", rows-1) + object + "]",
		"workbook":   xlsx(t, strings.Repeat(textRow(url), rows), "", nil),
	}
}

func TestRowsAreLimitedInEveryFormat(t *testing.T) {
	for format, content := range filesOfEachFormat(t, 10) {
		_, rows := read(t, content, Options{Limits: Limits{Rows: 10}})
		equal(t, len(rows), 10)
		if _, err := open(content, Options{Limits: Limits{Rows: 9}}); !errors.Is(err, ErrTooManyRows) {
			t.Errorf("%s: got %v", format, err)
		}
	}
	// Reading stops at the limit, and so never finds that the rest is broken.
	_, err := open(`["a.test","b.test","c.test", broken`, Options{Limits: Limits{Rows: 2}})
	equal(t, errors.Is(err, ErrTooManyRows), true)
}

func TestReadingStopsWithItsContext(t *testing.T) {
	for format, content := range filesOfEachFormat(t, 5000) {
		ctx, cancel := context.WithCancel(t.Context())
		file := &watchedFile{ReaderAt: strings.NewReader(content), onRead: func(int) {}}
		f, err := Open(ctx, file, int64(len(content)), Options{})
		must(t, err)
		toOpen := file.read
		rows := 0
		for _, err = range f.Rows() {
			rows++
			cancel()
		}
		cancel()
		must(t, f.Close())
		if !errors.Is(err, context.Canceled) || rows >= f.Total {
			t.Errorf("%s: %d rows were read, and then: %v", format, rows, err)
		}

		ctx, cancel = context.WithCancel(t.Context())
		file.read = 0
		file.onRead = func(total int) {
			if total > toOpen/2 {
				cancel()
			}
		}
		if _, err := Open(ctx, file, int64(len(content)), Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: opening gave %v", format, err)
		}
		cancel()
	}
}

func TestAWorkbookIsLimitedByItsText(t *testing.T) {
	const row = `<row><c t="s"><v>0</v></c></row>`
	limited := Options{Limits: Limits{CellBytes: 1 << 20}}
	long := "<si><t>https://a.test/" + strings.Repeat("x", 100_000) + "</t></si>"
	_, rows := read(t, xlsx(t, strings.Repeat(row, 9), long, nil), limited)
	equal(t, len(rows[8].Record.URL), 100_015)
	refused(t, xlsx(t, strings.Repeat(row, 11), long, nil), limited, "limit of 1 MiB of text")
}
