package linkfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sort"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/scratch"
)

// A page of strings has at most this size, unless it is one longer string. That keeps it cheap to fetch any string.
const (
	pageBytes   = 4096
	pageStrings = 256
)

// sharedStrings keeps a workbook's texts, which cells name by number, in a
// temporary file. Memory has one entry for each page, and the pages last used.
type sharedStrings struct {
	file   *os.File
	remove func()
	pages  []stringPage
	cache  [64]struct {
		page  int
		texts []string
	}
}

// stringPage says where a page ends, in strings and in bytes. Each string ends in a NUL, which XML cannot hold.
type stringPage struct {
	count int
	end   int64
}

func (w *workbook) readStrings(name string) error {
	if name == "" {
		return nil
	}
	part, err := w.openPart(name)
	if err != nil {
		return err
	}
	defer part.Close()
	s := w.strings
	s.file, s.remove, err = scratch.File("")
	if err != nil {
		return err
	}
	m := newXMLScanner(part)
	budget := w.budget
	var (
		page  []byte
		count int
	)
	for {
		err := m.next("si")
		if errors.Is(err, io.EOF) {
			return s.addPage(page, count)
		}
		if err != nil {
			return err
		}
		text, err := m.value("si")
		if err != nil {
			return err
		}
		if err := budget.charge(text); err != nil {
			return err
		}
		if count == pageStrings || len(page)+len(text) >= pageBytes {
			if err := s.addPage(page, count); err != nil {
				return err
			}
			page = page[:0]
			count = 0
		}
		page = append(append(page, text...), 0)
		count++
	}
}

func (s *sharedStrings) addPage(page []byte, count int) error {
	var previous stringPage
	if len(s.pages) > 0 {
		previous = s.pages[len(s.pages)-1]
	}
	s.pages = append(s.pages, stringPage{count: previous.count + count, end: previous.end + int64(len(page))})
	_, err := s.file.Write(page)
	return err
}

func (s *sharedStrings) get(number string) (string, error) {
	n, err := strconv.Atoi(number)
	i := sort.Search(len(s.pages), func(i int) bool { return s.pages[i].count > n })
	if err != nil || n < 0 || i == len(s.pages) {
		return "", fmt.Errorf("%w: there is no text %s", errMalformed, quote(number))
	}
	var start stringPage
	if i > 0 {
		start = s.pages[i-1]
	}
	cached := &s.cache[i%len(s.cache)]
	if cached.texts == nil || cached.page != i {
		page := make([]byte, s.pages[i].end-start.end)
		if _, err := s.file.ReadAt(page, start.end); err != nil {
			return "", err
		}
		if len(page) > pageBytes { // One long string, which would make the cache large.
			return string(page[:len(page)-1]), nil
		}
		cached.page, cached.texts = i, strings.Split(string(page), "\x00")
	}
	return cached.texts[n-start.count], nil
}

func (s *sharedStrings) close() error {
	if s.remove != nil {
		s.remove()
	}
	return nil
}
