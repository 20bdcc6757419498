package linkfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

const byteOrderMark = "\ufeff"

const assumedEncoding = "The file is not UTF-8, and was read as Windows-1252. " +
	"If its letters look wrong, choose its encoding."

// textFile is a file whose encoding is known.
type textFile struct {
	file         *io.SectionReader
	encoding     encoding.Encoding
	encodingName string
	// assumed is set if the file is read as Windows-1252 only because it is not UTF-8.
	assumed bool
}

// open returns the text from its start, as UTF-8.
func (t textFile) open() io.Reader {
	buffered := bufio.NewReaderSize(fromStart(t.file), 64<<10)
	return transform.NewReader(buffered, unicode.BOMOverride(t.encoding.NewDecoder()))
}

func checkEncoding(label string) error {
	// The standard gives the name "replacement" to encodings that it declines to decode.
	if _, name := charset.Lookup(label); label != "" && (name == "" || name == "replacement") {
		return fault.At("encoding", fault.Invalid,
			"There is no encoding %s. Use a name such as utf-8, windows-1251, gbk, big5 or shift_jis.", quote(label))
	}
	return nil
}

// newTextFile takes the encoding from the file's byte order mark, or else from label, which may be empty.
func newTextFile(file *io.SectionReader, label string) (textFile, error) {
	head, err := readHead(fromStart(file), 4096)
	if err != nil {
		return textFile{}, err
	}
	sample, err := readFromFirstNonASCII(fromStart(file))
	if err != nil {
		return textFile{}, err
	}
	// The library knows UTF-16 only by its mark. Without one, the dot of a host name shows the order of the bytes.
	dot := bytes.Index(head, []byte("\x00.\x00"))
	switch {
	case label != "":
		_, label = charset.Lookup(label)
	case dot >= 0:
		label = []string{"utf-16be", "utf-16le"}[dot%2]
	case len(sample) == 0:
		label = "utf-8"
	}
	// The library would obey a <meta> tag in a title, and ignores a last character that is not ASCII.
	sample = append(bytes.ReplaceAll(sample, []byte("<"), []byte(" ")), '\n')
	found, name, certain := charset.DetermineEncoding(sample, "text/plain; charset="+label)
	return textFile{file: file, encoding: found, encodingName: name, assumed: !certain && name != "utf-8"}, nil
}

// readFromFirstNonASCII returns as much as charset.DetermineEncoding looks at. A file's only accent may be in its
// last row.
func readFromFirstNonASCII(r io.Reader) ([]byte, error) {
	chunk := make([]byte, 64<<10)
	for {
		n, err := r.Read(chunk)
		if i := slices.IndexFunc(chunk[:n], func(b byte) bool { return b >= utf8.RuneSelf }); i >= 0 {
			return readHead(io.MultiReader(bytes.NewReader(chunk[i:n]), r), 1024)
		}
		if errors.Is(err, io.EOF) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
	}
}
