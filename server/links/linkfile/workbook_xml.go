package linkfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"
)

// The limits on a workbook's XML, of which encoding/xml has none.
const (
	// maxPartBytes bounds a part that is decoded into memory, and what a sheet has before its first row.
	maxPartBytes = 16 << 20
	// maxTokenBytes bounds a tag, and maxTextBytes a text with its formatting.
	maxTokenBytes = 256 << 10
	maxTextBytes  = maxRowBytes + 8<<10
	// maxRowXMLBytes bounds a row with its markup.
	maxRowXMLBytes = 2 * maxRowBytes
	maxDepth       = 32
	// maxSheets also bounds the list of the parts that belong to the workbook.
	maxSheets = 10_000
	maxStyles = 200_000
)

// partReader reads the XML of one part within those limits, and stops with the archive's context.
type partReader struct {
	archive *archive
	decoder *xml.Decoder
	input   *io.LimitedReader
	// check sees every element before it is used.
	check func(element string, offset int64) error
	depth int
}

// read calls use with the part's XML. Errors that the XML causes are reported as damage.
func (a *archive) read(name string, use func(*partReader) error) error {
	if a.parts[name] == nil {
		return fmt.Errorf("%w: %s is missing", errMalformed, quote(name))
	}
	part, err := a.parts[name].Open()
	if err != nil {
		return err
	}
	defer part.Close()
	r := &partReader{archive: a, input: &io.LimitedReader{R: part}}
	r.decoder = xml.NewDecoder(r.input)
	r.decoder.CharsetReader = charset.NewReaderLabel
	return use(r)
}

// Token implements xml.TokenReader.
func (r *partReader) Token() (xml.Token, error) {
	if err := r.archive.ctx.Err(); err != nil {
		return nil, err
	}
	r.input.N = maxTokenBytes
	token, err := r.decoder.Token()
	switch element := token.(type) {
	case xml.StartElement:
		r.depth++
		if r.check != nil {
			err = r.check(element.Name.Local, r.decoder.InputOffset())
		}
	case xml.EndElement:
		r.depth--
	}
	if r.input.N == 0 || r.depth > maxDepth {
		return nil, errTooManyParts
	}
	if err != nil {
		return nil, r.explain(err)
	}
	return token, nil
}

func (r *partReader) explain(err error) error {
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, errTooManyParts) {
		return cmp.Or(r.archive.ctx.Err(), err)
	}
	return cmp.Or(r.archive.ctx.Err(), fmt.Errorf("%w: %w", errMalformed, err))
}

// each calls visit for every token up to the part's end, where the archive checks its checksum.
func (r *partReader) each(visit func(xml.Token) error) error {
	for {
		token, err := r.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

// decodeText decodes the element that has just started.
func (r *partReader) decodeText(into any, start *xml.StartElement) error {
	r.input.N = maxTextBytes
	r.depth--
	err := r.decoder.DecodeElement(into, start)
	if r.input.N == 0 {
		return errRowTooLarge
	}
	return r.explain(err)
}

// decode loads a small part: the list of sheets, of parts or of styles.
func (a *archive) decode(name string, into any) error {
	return a.read(name, func(r *partReader) error {
		var sheets, styles int
		r.check = func(element string, offset int64) error {
			switch element {
			case "sheet", "Relationship":
				sheets++
			case "xf", "numFmt":
				styles++
			}
			if offset > maxPartBytes || sheets > maxSheets || styles > maxStyles {
				return errTooManyParts
			}
			return nil
		}
		if err := xml.NewTokenDecoder(r).Decode(into); err != nil {
			return err
		}
		return r.each(func(xml.Token) error { return nil })
	})
}

// attribute returns the last attribute of that name, as excelize does.
func attribute(element xml.StartElement, name string) (value string) {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}
