package linkfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sort"
	"strconv"
	"strings"
)

// pageBytes is the size from which a page of strings is written out.
const pageBytes = 4096

// sharedStrings keeps a workbook's texts, which cells name by number, in a
// temporary file. Memory has one entry for each page, and the pages last used.
type sharedStrings struct {
	file  *os.File
	pages []stringPage
	cache [64]struct {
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
	s.file, err = os.CreateTemp("", "linnet-sheet-")
	if err != nil {
		return err
	}
	// Where the system allows it, the file is then gone however the process ends.
	_ = os.Remove(s.file.Name())

	m := newXMLScanner(part)
	var page []byte
	var at stringPage
	for done := false; !done; {
		err := m.next("si")
		done = errors.Is(err, io.EOF)
		if !done {
			if err != nil {
				return err
			}
			text, err := m.value("si")
			if err != nil {
				return err
			}
			page = append(page, text...)
			page = append(page, 0)
			at.count++
		}
		if done || len(page) >= pageBytes {
			if _, err := s.file.Write(page); err != nil {
				return err
			}
			at.end += int64(len(page))
			s.pages = append(s.pages, at)
			page = page[:0]
		}
	}
	return nil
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
		cached.page, cached.texts = i, strings.Split(string(page), "\x00")
	}
	return cached.texts[n-start.count], nil
}

func (s *sharedStrings) close() error {
	if s.file == nil {
		return nil
	}
	file := s.file
	s.file = nil
	defer os.Remove(file.Name())
	return file.Close()
}
