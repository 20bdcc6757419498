package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// textFile is a file whose encoding is known.
type textFile struct {
	file *io.SectionReader
	// encoding is nil for UTF-8, whose invalid bytes are left for the row that has them to report.
	encoding encoding.Encoding
	guessed  bool
}

// open returns the text from its start, as UTF-8.
func (t textFile) open() io.Reader {
	if t.encoding == nil {
		return fromStart(t.file)
	}
	return t.encoding.NewDecoder().Reader(bufio.NewReaderSize(fromStart(t.file), 64<<10))
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// UTF-32 comes first, because its mark starts like that of UTF-16.
var byteOrderMarks = []struct {
	bytes    string
	encoding encoding.Encoding
}{
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
	{byteOrderMark, nil},
}

func detectEncoding(file *io.SectionReader) (textFile, error) {
	head, err := readHead(fromStart(file), 4096)
	if err != nil {
		return textFile{}, err
	}
	for _, mark := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(mark.bytes)) {
			size := int64(len(mark.bytes))
			return textFile{file: io.NewSectionReader(file, size, file.Size()-size), encoding: mark.encoding}, nil
		}
	}
	// URLs are ASCII, so UTF-16 without a mark shows in every other byte being zero.
	var zeros [2]int
	controls := 0
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
		if b < '\t' {
			controls++
		}
	}
	switch {
	case zeros[1] > len(head)/8 && zeros[1] > 8*zeros[0]:
		return textFile{file: file, encoding: utf16LE}, nil
	case zeros[0] > len(head)/8 && zeros[0] > 8*zeros[1]:
		return textFile{file: file, encoding: utf16BE}, nil
	case controls > 4+len(head)/50:
		return textFile{}, invalid("The file is neither text nor an .xlsx workbook.")
	}
	return detectWithoutBOM(file)
}

// detectWithoutBOM looks at the whole file, because its only accent may be in the last row.
func detectWithoutBOM(file *io.SectionReader) (textFile, error) {
	// Western languages have their accents among plain letters. Long runs of
	// high bytes are another script, which Windows-1252 would turn to nonsense.
	var validRunes, invalidBytes, run, inRuns int
	r := bufio.NewReaderSize(fromStart(file), 64<<10)
	for {
		chunk, err := r.Peek(r.Size())
		end := len(chunk)
		if err == nil {
			end -= utf8.UTFMax
		} else if !errors.Is(err, io.EOF) {
			return textFile{}, err
		}
		if end == 0 {
			break
		}
		i := 0
		for i < end {
			if chunk[i] < utf8.RuneSelf {
				i++
				run = 0
				continue
			}
			_, size := utf8.DecodeRune(chunk[i:])
			i += size
			run += size
			if size > 1 {
				validRunes++
				continue
			}
			invalidBytes++
			if chunk[i-1] == 0xa0 { // French has no-break spaces inside its quotes.
				run = 0
			} else if run >= 3 {
				inRuns++
			}
		}
		if _, err := r.Discard(i); err != nil {
			return textFile{}, err
		}
	}
	switch {
	case validRunes >= 2*invalidBytes:
		return textFile{file: file}, nil
	case inRuns*5 > invalidBytes:
		return textFile{}, invalid("The file is in an encoding other than UTF-8, UTF-16 or Windows-1252. " +
			"Save it as “CSV UTF-8”.")
	default:
		return textFile{file: file, encoding: charmap.Windows1252, guessed: true}, nil
	}
}
