package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// blockDisk keeps files from being made until the function that it returns is called.
func (f *fixture) blockDisk() (free func()) {
	f.root = filepath.Join(f.root, "journal")
	f.must(os.WriteFile(f.root, nil, 0o600))
	return func() { f.must(os.Remove(f.root)) }
}

func (f *fixture) expectRecords(j *Journal, want ...string) {
	f.Helper()
	if got := f.read(j); !slices.Equal(got, want) {
		f.Fatalf("read %d records of %d: %.200s", len(got), len(want), strings.Join(got, " "))
	}
}

func TestAnyByteOfAHeaderCanBeWrong(t *testing.T) {
	id, otherID := NewID(""), NewID("")
	for i := range headerSize {
		for flip := 1; flip < 256; flip++ {
			found := header(id, database)
			found[i] ^= byte(flip)
			damaged, err := checkHeader(found, id, database)
			_, foreignErr := checkHeader(found, id, otherID)
			_, renamedErr := checkHeader(found, otherID, database)
			if !damaged || err != nil || foreignErr == nil || renamedErr == nil {
				t.Fatalf("byte %d ^ %d: got %t, %v, %v, %v", i, flip, damaged, err, foreignErr, renamedErr)
			}
		}
	}
	f := newFixture(t)
	f.writer(1<<30, "one", "two").Close()
	f.overwrite(20, "?")
	j := f.recovered(database)
	f.expectRecords(j, "one", "two")
	f.expect(j.Faults.Repaired.Load() == 1 && strings.Contains(f.log.String(), "damaged header"), "not reported")
}

func TestRecordsInMemoryGetAFileOnceThereIsRoom(t *testing.T) {
	f := newFixture(t)
	free := f.blockDisk()
	want := slices.Repeat([]string{strings.Repeat("x", 1000)}, 5000) // More than a segment.
	w := f.writer(1<<30, want...)
	w.sync()
	w.save()
	f.expect(!w.Durable() && w.WithoutFile(0) == 5000*(recordHeaderSize+1000), "it claims to have files")
	f.expect(w.WithoutFile(w.End()) == 0, "it counts records that are stored")
	f.expect(strings.Count(f.log.String(), "\n") == 1, "it must be logged once")

	free()
	w.save()
	w.Append([]byte("later"))
	want = append(want, "later")
	f.expect(w.Durable() && w.WithoutFile(0) == 0, "it has no files")
	f.expectRecords(w.Journal, want...)
	f.expectRecords(f.recovered(database), want...) // As after a crash.
	f.expect(!strings.Contains(f.log.String(), "damaged"), "it reports damage")
}

func TestCloseWritesWhatIsInMemory(t *testing.T) {
	f := newFixture(t)
	free := f.blockDisk()
	w := f.writer(1<<30, "one", "two")
	free()
	w.Close()
	f.expectRecords(f.recovered(database), "one", "two")
}

func TestDeletingTheFolderLosesNothingThatIsMapped(t *testing.T) {
	f := newFixture(t)
	w := f.writer(1<<30, "before")
	f.must(os.RemoveAll(f.root))
	w.Append([]byte("after"))
	want := []string{"before", "after"}
	f.expectRecords(w.Journal, want...)

	// Records are appended and read while the segment moves to memory and back.
	var moving sync.WaitGroup
	moving.Go(func() {
		w.rescueDeleted()
		w.save()
	})
	defer moving.Wait()
	for i := range 1000 {
		want = append(want, fmt.Sprint(i))
		w.Append(fmt.Append(nil, i))
		f.expectRecords(w.Journal, want...)
	}
	moving.Wait()
	f.expectRecords(f.recovered(database), want...)
	f.expect(w.Faults.Repaired.Load() == 1 && w.Faults.SkippedBytes.Load() == 0, "it was counted wrongly")
}

func TestALostFileIsReportedOnce(t *testing.T) {
	f := newFixture(t)
	w := f.writer(1<<30, "one")
	w.Close()
	f.must(os.RemoveAll(f.root))
	f.expect(w.WithoutFile(0) == recordHeaderSize+3, "it claims to have a file")
	f.expectRecords(w.Journal)
	f.expectRecords(w.Journal)
	f.expect(w.Faults.SkippedBytes.Load() == recordHeaderSize+3, "it counts %d bytes", w.Faults.SkippedBytes.Load())
	f.expect(strings.Count(f.log.String(), "are lost") == 1, "it must be logged once")
}
