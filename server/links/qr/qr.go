// Package qr draws QR codes as SVG or PNG, singly or as a ZIP.
package qr

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"time"

	"github.com/boombuler/barcode/qr"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Format is a file format.
type Format string

// The formats.
const (
	SVG Format = "SVG"
	PNG Format = "PNG"
)

// Correction is a level of error correction: LOW, MEDIUM, QUARTILE or HIGH.
type Correction string

var levels = map[Correction]qr.ErrorCorrectionLevel{"LOW": qr.L, "MEDIUM": qr.M, "QUARTILE": qr.Q, "HIGH": qr.H}

const (
	minSize, maxSize = 128, 4096
	maxPixels        = 300_000_000
	// margin is the blank border that the standard asks for, in modules.
	margin = 4
)

// Style says how to draw.
type Style struct {
	Format          Format
	Size            int
	ErrorCorrection Correction
}

// File is a drawing or an archive.
type File struct {
	Name, MediaType string
	Content         []byte
}

// Check returns a fault unless n codes can be drawn in the style.
func (s Style) Check(n int) error {
	if s.Size < minSize || s.Size > maxSize {
		return fault.At("size", fault.Invalid, "The size must be 128 to 4,096 pixels.")
	}
	maxCount := maxPixels / (s.Size * s.Size)
	if s.Format == PNG && n > maxCount {
		return fault.At("size", fault.Invalid,
			"An archive holds at most %d PNGs of this size. Choose a smaller size, or SVG.", maxCount)
	}
	return nil
}

// Draw returns the QR code of content as a file. The format's extension is added to name.
func (s Style) Draw(name, content string) (*File, error) {
	code, err := qr.Encode(content, levels[s.ErrorCorrection], qr.Auto)
	if err != nil {
		return nil, err
	}
	modules := code.Bounds().Dx()
	dark := func(x, y int) bool { return color.GrayModel.Convert(code.At(x, y)).(color.Gray).Y < 128 }
	if s.Format == SVG {
		return &File{name + ".svg", "image/svg+xml", s.svg(modules, dark)}, nil
	}
	drawing, err := s.png(modules, dark)
	return &File{name + ".png", "image/png", drawing}, err
}

func (s Style) svg(modules int, dark func(x, y int) bool) []byte {
	var path strings.Builder
	for y := range modules {
		for x := 0; x < modules; x++ {
			start := x
			for x < modules && dark(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", start+margin, y+margin, x-start)
			}
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d" `+
		`viewBox="0 0 %d %[2]d" shape-rendering="crispEdges">`+
		`<rect width="%[2]d" height="%[2]d" fill="#fff"/><path d="%s"/></svg>`, s.Size, modules+2*margin, &path)
}

// png gives every module the same whole number of pixels, and the rest to the margin.
func (s Style) png(modules int, dark func(x, y int) bool) ([]byte, error) {
	scale := s.Size / (modules + 2*margin)
	if scale == 0 {
		return nil, fault.At("size", fault.Invalid, "This code needs at least %d pixels.", modules+2*margin)
	}
	offset := (s.Size - modules*scale) / 2
	picture := image.NewPaletted(image.Rect(0, 0, s.Size, s.Size), color.Palette{color.White, color.Black})
	black := bytes.Repeat([]byte{1}, scale)
	for y := range modules {
		for x := range modules {
			if dark(x, y) {
				for line := range scale {
					copy(picture.Pix[picture.PixOffset(offset+x*scale, offset+y*scale+line):], black)
				}
			}
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}

// Archive returns the files as a ZIP. Names that differ only in letter case are
// numbered, as they would overwrite each other on most desktops.
func Archive(ctx context.Context, files []*File, at time.Time) (*File, error) {
	var out bytes.Buffer
	archive, seen := zip.NewWriter(&out), map[string]int{}
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		name := file.Name
		key := strings.ToLower(name)
		seen[key]++
		if seen[key] > 1 {
			name = fmt.Sprintf("(%d) %s", seen[key], name)
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(file.Content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return &File{"qr-codes.zip", "application/zip", out.Bytes()}, err
}
