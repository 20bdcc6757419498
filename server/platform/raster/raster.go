// Package raster decodes pictures that come from strangers. It goes by the content alone, and tells a picture's size
// before any memory is taken for it.
package raster

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"

	"golang.org/x/image/webp"
)

// MaxJPEGScans bounds the time for a progressive JPEG, each of whose tiny scans is a pass over the whole picture.
const MaxJPEGScans = 64

// Why a file is not decoded.
var (
	ErrUnknownFormat = errors.New("not a PNG, JPEG, GIF or WebP file")
	ErrDamaged       = errors.New("damaged picture")
	ErrTooManyScans  = errors.New("JPEG with too many scans")
	ErrAnimatedWebP  = errors.New("animated WebP")
	ErrLargeTables   = errors.New("WebP with too many Huffman tables")
)

// format is a raster format. Naming them here keeps out those that other packages register with package image.
type format struct {
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
}

var formats = map[string]format{
	"image/png":  {png.DecodeConfig, png.Decode},
	"image/gif":  {gif.DecodeConfig, gif.Decode},
	"image/jpeg": {jpeg.DecodeConfig, jpeg.Decode},
	"image/webp": {webp.DecodeConfig, webp.Decode},
}

// File is a picture whose header has been read.
type File struct {
	MediaType     string
	Width, Height int
	// Orientation is EXIF's number for how the pixels must be turned, from 1 (not at all) to 8.
	Orientation int
	// BytesPerPixel is the most memory that Decode takes for the pixels.
	BytesPerPixel int
	// HasLargeTables marks a WebP that is lossless or transparent. Decode takes up to MaxWebPTableBytes for its
	// Huffman tables.
	HasLargeTables bool

	content []byte
}

// Open reads a picture's header. Its error is one of this package's.
func Open(content []byte) (*File, error) {
	mediaType := http.DetectContentType(content)
	f, known := formats[mediaType]
	switch {
	case !known:
		return nil, ErrUnknownFormat
	case mediaType == "image/jpeg" && bytes.Count(content, []byte{0xff, startOfScan}) > MaxJPEGScans:
		return nil, ErrTooManyScans
	case mediaType == "image/webp" && hasWebPChunk(content, "ANIM"):
		return nil, ErrAnimatedWebP
	}
	config, err := f.measure(bytes.NewReader(content))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, ErrDamaged
	}
	file := &File{
		MediaType: mediaType, Width: config.Width, Height: config.Height,
		Orientation: 1, BytesPerPixel: 4, content: content,
	}
	switch mediaType {
	case "image/jpeg":
		file.readJPEGSegments()
	case "image/png":
		const depthAt, interlaceAt = 24, 28
		if content[depthAt] == 16 || content[interlaceAt] != 0 {
			file.BytesPerPixel = 16
		}
	case "image/webp":
		if hasWebPChunk(content, "VP8L", "ALPH") {
			file.BytesPerPixel, file.HasLargeTables = 16, true
		}
	}
	return file, nil
}

// Decode returns the pixels, of the first frame if there are several. Its error is ErrDamaged or ErrLargeTables.
func (f *File) Decode() (image.Image, error) {
	if f.HasLargeTables {
		tableBytes, err := f.webPTableBytes()
		if err != nil {
			return nil, err
		}
		if tableBytes > MaxWebPTableBytes {
			return nil, ErrLargeTables
		}
	}
	picture, err := formats[f.MediaType].decode(bytes.NewReader(f.content))
	if err != nil || picture.Bounds().Empty() {
		return nil, ErrDamaged
	}
	return picture, nil
}

// Fit returns a size reduced in proportion until neither side is over longest.
func Fit(size image.Point, longest int) image.Point {
	side := max(size.X, size.Y)
	if side <= longest {
		return size
	}
	return image.Pt(max(1, size.X*longest/side), max(1, size.Y*longest/side))
}
