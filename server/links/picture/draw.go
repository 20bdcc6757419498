package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"regexp"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/raster"
)

// Purpose decides an image's size and format.
type Purpose string

// A Logo is a PNG, which keeps transparency. A Card is a JPEG, with white behind it.
const (
	Logo Purpose = "LOGO"
	Card Purpose = "CARD"
)

const (
	logoPixels = 512
	cardPixels = 1200

	maxSourceSide = 16_384
	// maxDecodingBytes takes 16 million pixels of an ordinary file.
	maxDecodingBytes = 64_000_000
)

var (
	looksLikeSVG  = regexp.MustCompile(`(?is)^\x{feff}?\s*(<[?!].*)?<svg[\s>]`)
	looksLikeHEIF = regexp.MustCompile(`(?s)^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])`)
)

func invalid(format string, args ...any) error {
	return fault.At("base64", fault.Invalid, format, args...)
}

// explain turns an error of package raster into a fault.
func explain(err error, content []byte) error {
	start := content[:min(len(content), 4096)]
	switch {
	case errors.Is(err, raster.ErrDamaged):
		return invalid("The image is damaged or incomplete. Save it again as a PNG or JPEG.")
	case errors.Is(err, raster.ErrTooManyScans):
		return invalid("The JPEG has more than %d scans. Save it again as a plain JPEG.", raster.MaxJPEGScans)
	case errors.Is(err, raster.ErrAnimatedWebP):
		return invalid("An animated WebP is not accepted. Save one of its frames as a PNG.")
	case errors.Is(err, raster.ErrLargeTables):
		return invalid("The WebP's compression tables need more than %d MB of memory. Save it again as a PNG or JPEG.",
			raster.MaxWebPTableBytes/1_000_000)
	case looksLikeSVG.Match(start):
		return invalid("SVG is not accepted, because it can hold scripts. Export it as a PNG.")
	case looksLikeHEIF.Match(start):
		return invalid("HEIC and AVIF are not accepted. Export the image as a JPEG or PNG.")
	default:
		return invalid("The file is not a PNG, JPEG, WebP or GIF image.")
	}
}

// redraw checks a file, and returns its pixels as a new one.
func (s *Service) redraw(ctx context.Context, content []byte, purpose Purpose) (*Image, error) {
	file, err := raster.Open(content)
	if err != nil {
		return nil, explain(err, content)
	}
	maxPixels := maxDecodingBytes / file.BytesPerPixel
	if max(file.Width, file.Height) > maxSourceSide || file.Width*file.Height > maxPixels {
		return nil, invalid("The image has too many pixels: %d by %d. A file of its kind can have %d million, "+
			"and 16,384 on a side.", file.Width, file.Height, maxPixels/1_000_000)
	}
	release, err := s.drawing.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	ctx, done := fair.OpenMemoryScope(ctx)
	defer done()
	const canvasAndOutput = 8 * cardPixels * cardPixels
	decoding := file.Width * file.Height * file.BytesPerPixel
	if file.HasLargeTables {
		decoding = maxDecodingBytes
	}
	if err := fair.ChargeMemory(ctx, int64(decoding+canvasAndOutput)); err != nil {
		return nil, err
	}
	source, err := file.Decode()
	if err != nil {
		return nil, explain(err, content)
	}
	return encode(source, file.Orientation, purpose)
}

func encode(source image.Image, orientation int, purpose Purpose) (_ *Image, err error) {
	var encoded bytes.Buffer
	var canvas *image.RGBA
	mediaType := "image/png"
	if purpose == Logo {
		canvas = upright(source, orientation, logoPixels, image.Transparent)
		err = png.Encode(&encoded, canvas)
	} else {
		mediaType = "image/jpeg"
		canvas = upright(source, orientation, cardPixels, image.White)
		err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: 88})
	}
	size := canvas.Bounds().Size()
	return &Image{MediaType: mediaType, Width: size.X, Height: size.Y, Content: encoded.Bytes()}, err
}

// turns maps a unit square onto itself, for each of EXIF's orientations.
var turns = [...]f64.Aff3{
	1: {1, 0, 0, 0, 1, 0}, 2: {-1, 0, 1, 0, 1, 0}, 3: {-1, 0, 1, 0, -1, 1}, 4: {1, 0, 0, 0, -1, 1},
	5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, 1, 1, 0, 0}, 7: {0, -1, 1, -1, 0, 1}, 8: {0, 1, 0, -1, 0, 1},
}

// upright draws a picture on a background, turned the right way up and no longer than longest. It uses Transform,
// because Scale would take 32 bytes for each pixel of an intermediate picture.
func upright(source image.Image, orientation, longest int, background image.Image) *image.RGBA {
	from, turn := source.Bounds(), turns[orientation]
	size := raster.Fit(from.Size(), longest)
	if turn[0] == 0 {
		size = image.Pt(size.Y, size.X)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Bounds(), background, image.Point{}, draw.Src)
	if orientation == 1 && size == from.Size() {
		draw.Draw(canvas, canvas.Bounds(), source, from.Min, draw.Over)
		return canvas
	}
	var matrix f64.Aff3
	for row, side := range []float64{float64(size.X), float64(size.Y)} {
		x, y := side*turn[3*row]/float64(from.Dx()), side*turn[3*row+1]/float64(from.Dy())
		// A GIF's first frame need not start at the origin.
		offset := side*turn[3*row+2] - x*float64(from.Min.X) - y*float64(from.Min.Y)
		copy(matrix[3*row:], []float64{x, y, offset})
	}
	draw.BiLinear.Transform(canvas, matrix, source, from, draw.Over, nil)
	return canvas
}
