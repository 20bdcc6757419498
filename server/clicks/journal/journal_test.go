package journal

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const database = "DATABASEDATABASEDATABASEAA"

type fixture struct {
	*testing.T
	root string
	log  bytes.Buffer
}

func newFixture(t *testing.T) *fixture { return &fixture{T: t, root: t.TempDir()} }

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) expect(ok bool, format string, args ...any) {
	f.Helper()
	if !ok {
		f.Fatalf(format+"\nlog: %s", append(args, &f.log)...)
	}
}

func (f *fixture) logger() *slog.Logger { return slog.New(slog.NewTextHandler(&f.log, nil)) }

func (f *fixture) writer(limit int64, records ...string) *Writer {
	w := NewWriter(f.root, database, limit, f.logger())
	f.Cleanup(w.Close)
	for _, record := range records {
		w.Append([]byte(record))
	}
	return w
}

func (f *fixture) read(j *Journal) (records []string) {
	f.must(j.Read(0, j.End(), func(payload []byte) { records = append(records, string(payload)) }))
	return records
}

func (f *fixture) recovered(databaseID string) *Journal {
	journals, err := Recover(f.root, databaseID, f.logger())
	f.must(err)
	return journals[0]
}

func (f *fixture) files() []string {
	files, err := filepath.Glob(filepath.Join(f.root, "*", "*"))
	f.must(err)
	return files
}

func (f *fixture) overwrite(offset int64, with string) {
	file, err := os.OpenFile(f.files()[0], os.O_WRONLY, 0)
	f.must(err)
	defer file.Close()
	_, err = file.WriteAt([]byte(with), offset)
	f.must(err)
}

func TestDamageIsSkippedAndReported(t *testing.T) {
	f := newFixture(t)
	f.writer(1<<30, "one", "two", "three\x00\x00", "torn").Close()
	f.expect(len(f.read(f.recovered(database))) == 4 && f.log.Len() == 0, "an intact journal was misread or logged")

	f.overwrite(headerSize+recordHeaderSize+3+recordHeaderSize, "X")
	f.overwrite(headerSize+4*recordHeaderSize+13+2, "\x00\x00")
	got := f.read(f.recovered(database))
	f.expect(slices.Equal(got, []string{"one", "three\x00\x00"}), "read %q", got)
	f.expect(strings.Contains(f.log.String(), "damaged"), "read %q", got)
}

func TestRecordsOfAnyLengthAreReadAcrossChunks(t *testing.T) {
	f := newFixture(t)
	var want []string
	for i := range 3 * MaxRecord {
		want = append(want, strings.Repeat(string(rune(i%2)), 1+i%MaxRecord)) // Every other one is all zeros.
	}
	w := f.writer(1<<30, want...)
	f.expect(w.End() > 10*readChunkSize && slices.Equal(f.read(w.Journal), want), "the open journal differs")
	w.Close()
	f.expect(slices.Equal(f.read(f.recovered(database)), want) && f.log.Len() == 0, "the recovered journal differs")
}

func TestForeignFilesAreSetAside(t *testing.T) {
	for reason, spoil := range map[string]func(*fixture) string{
		"another database": func(*fixture) string { return strings.ToLower(database) },
		"newer Linnet": func(f *fixture) string {
			f.overwrite(int64(len(magic)), "\x02")
			f.overwrite(headerSize-4, "sum!")
			return database
		},
		"header is damaged": func(f *fixture) string { f.overwrite(9, strings.Repeat("?", 40)); return database },
	} {
		f := newFixture(t)
		f.writer(1<<30, "one").Close()
		j := f.recovered(spoil(f))
		got := f.read(j)
		j.Remove()
		f.expect(got == nil && len(f.files()) == 1, "%s: read %q, left %q", reason, got, f.files())
		f.expect(j.Faults.SetAside.Load() == 1, "%s was not counted", reason)
		f.expect(strings.Contains(f.log.String(), reason), "%q was not logged", reason)
	}
}

func TestLimitHoldsAndSpaceComesBack(t *testing.T) {
	f := newFixture(t)
	w, record := f.writer(2*segmentSize), bytes.Repeat([]byte("x"), 1000)
	const fit = 2 * ((segmentSize - headerSize) / (recordHeaderSize + 1000))
	for range fit + 10 {
		w.Append(record)
	}
	f.expect(len(f.read(w.Journal)) == fit && w.Dropped() == 10, "dropped %d", w.Dropped())
	f.expect(len(f.files()) == 2, "the files are %q", f.files())

	w.sync()
	w.Release(w.End())
	f.expect(len(f.files()) == 0, "%q are left", f.files())
	w.Append([]byte("again"))
	f.expect(slices.Equal(f.read(w.Journal), []string{"again"}), "there is no room after a release")
}

func TestMemoryIsUsedWithoutADisk(t *testing.T) {
	f := newFixture(t)
	f.root = filepath.Join(f.root, "file")
	f.must(os.WriteFile(f.root, nil, 0o600))
	got := f.read(f.writer(1<<30, "one", "two").Journal)
	f.expect(slices.Equal(got, []string{"one", "two"}), "read %q", got)
	f.expect(strings.Contains(f.log.String(), "cannot be written"), "read %q", got)
}

func TestTruncatedFileDoesNotCrashTheWriter(t *testing.T) {
	f := newFixture(t)
	w := f.writer(1<<30, "lost")
	f.must(os.Truncate(f.files()[0], 0))
	w.Append([]byte("kept"))
	got := f.read(w.Journal)
	f.expect(slices.Equal(got, []string{"kept"}) && strings.Contains(f.log.String(), "damaged"), "read %q", got)
}

func FuzzScan(f *testing.F) {
	framed := func(payload string) []byte {
		record := make([]byte, recordHeaderSize+len(payload))
		writeRecord(record, []byte(payload))
		return record
	}
	for _, seed := range [][]byte{nil, {0, 0, 0, 0, 0xff, 0xff, 1}, framed("intact"), framed("torn")[:8]} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, junk []byte) {
		scan(junk, len(junk), func([]byte) {})
		// Whatever lies between them, the records on both sides are found.
		var got []string
		data := slices.Concat(framed("first"), junk, make([]byte, MaxRecord), framed("last"))
		scan(data, len(data), func(p []byte) { got = append(got, string(p)) })
		if len(got) < 2 || got[0] != "first" || got[len(got)-1] != "last" {
			t.Fatalf("found %q", got)
		}
	})
}
