package blocklist

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// watchInterval is how often the files are checked. Polling works on every file
// system, and for a file that is replaced by renaming.
const watchInterval = 500 * time.Millisecond

// fileVersion changes when a file's content does. It is zero for a missing file.
type fileVersion struct{ size, modified int64 }

func versionOf(path string) fileVersion {
	info, err := os.Stat(path)
	if err != nil {
		return fileVersion{}
	}
	return fileVersion{info.Size(), info.ModTime().UnixNano()}
}

// Watch reloads files that change, until ctx ends. It waits until a file is the same
// at two checks in a row, so as not to read one that is still being written.
func (l *List) Watch(ctx context.Context) {
	for _, file := range l.Files() {
		l.warnOfSkippedLines(file)
	}
	previous := slices.Clone(l.versions)
	ticks := time.Tick(watchInterval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		for i, file := range l.Files() {
			current := versionOf(file.Path)
			if current == previous[i] && current != l.versions[i] {
				l.versions[i] = current
				l.reload(i, file.Path)
			}
			previous[i] = current
		}
	}
}

func (l *List) reload(i int, path string) {
	file, err := readFile(path)
	if err == nil && l.versions[i].size == 0 {
		err = fmt.Errorf("%s is empty, as after a failed download; to clear it, leave a comment in it", path)
	}
	if err == nil && file.isUseless() {
		err = fmt.Errorf("%s: %w", path, errNoHosts)
	}
	if err == nil {
		err = l.update(func(next *state) error {
			next.files = slices.Clone(next.files)
			next.files[i] = file
			return nil
		})
	}
	if err != nil {
		l.log.Warn("cannot read a blocklist; its earlier hosts stay blocked", "error", err)
		return
	}
	l.log.Info("read a blocklist again", "file", path, "hosts", file.Hosts, "skipped_lines", file.SkippedLines)
	l.warnOfSkippedLines(file)
}

func (l *List) warnOfSkippedLines(file *File) {
	if file.SkippedLines == 0 {
		return
	}
	first := file.SkippedExamples[0]
	l.log.Warn("some lines of a blocklist were not understood, and block nothing", "file", file.Path,
		"hosts", file.Hosts, "skipped_lines", file.SkippedLines, "first_line", first.Number, "reason", first.Reason)
}
