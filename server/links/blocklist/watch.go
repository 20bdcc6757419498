package blocklist

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// watchInterval is how often the files are looked at. Asking works on every file
// system, and for a file that is replaced by renaming.
const watchInterval = 500 * time.Millisecond

// stamp tells one content of a file from the next. It is zero for a missing file.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// Watch reads each file again when it has changed and come to rest, until ctx ends.
func (l *List) Watch(ctx context.Context) {
	seen := slices.Clone(l.stamps)
	for ticks := time.Tick(watchInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		for i, file := range l.Files() {
			now := stampOf(file.Path)
			if now == seen[i] && now != l.stamps[i] {
				l.stamps[i] = now
				l.reload(i, file.Path)
			}
			seen[i] = now
		}
	}
}

func (l *List) reload(i int, path string) {
	file, err := readFile(path)
	if err == nil && l.stamps[i].size == 0 {
		err = fmt.Errorf("%s is empty, as after a failed download; to clear it, leave a comment in it", path)
	}
	if err == nil {
		err = l.replace(func(next *state) error {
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
}
