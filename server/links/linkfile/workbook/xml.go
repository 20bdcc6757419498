package workbook

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"
)

// element is a start tag, and the decoder that has just read it.
type element struct {
	xml.StartElement
	decoder *xml.Decoder
	depth   *int
}

// scan visits the elements of a part. It bounds their size and depth, which encoding/xml does not, and reads to the
// end, where archive/zip checks the checksum, unless visit returns io.EOF.
func (a *archive) scan(name string, visit func(element) error) error {
	if a.parts[name] == nil {
		return fmt.Errorf("%q is missing", name)
	}
	if err := a.book.unpacked.charge(int(a.parts[name].UncompressedSize64)); err != nil {
		return err
	}
	part, err := a.parts[name].Open()
	if err != nil {
		return err
	}
	defer part.Close()
	input := &io.LimitedReader{R: part}
	decoder := xml.NewDecoder(input)
	decoder.CharsetReader = charset.NewReaderLabel
	for depth := 0; a.book.ctx.Err() == nil; {
		input.N = maxElementBytes
		token, err := decoder.Token()
		switch tag := token.(type) {
		case xml.StartElement:
			err = errors.Join(countUpTo(&depth, maxDepth), visit(element{tag, decoder, &depth}))
		case xml.EndElement:
			depth--
		}
		switch {
		case input.N == 0:
			return errRowTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
	return a.book.ctx.Err()
}

// decode reads the element up to its end, so that scan does not visit those within it.
func (e element) decode(into any) error {
	*e.depth--
	return e.decoder.DecodeElement(into, &e.StartElement)
}

// attribute returns the last attribute of that name, as excelize does.
func (e element) attribute(name string) (value string) {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}

func (e element) flag(name string) bool {
	return e.attribute(name) == "1" || e.attribute(name) == "true"
}
