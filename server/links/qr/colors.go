package qr

import (
	"image/color"

	"github.com/linnetlinks/linnet/server/links/hexcolor"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// The colours of a plain code.
const (
	Black = "#000000"
	White = "#ffffff"
)

const (
	// minContrast is WCAG's ratio for graphics.
	minContrast = 3
	// minGrayDifference is 40%. Scanners see greys, in which two vivid colours can be alike despite their contrast.
	minGrayDifference = 102
	// maxGrayPercent bounds the foreground's grey by the background's. In a large module ZXing finds no edge to go by,
	// and takes only what is less than half as bright as the background for dark.
	maxGrayPercent = 47
)

// Colors are a foreground and a background that scanners can tell apart. The zero value is black on white.
type Colors struct {
	// The background is inverted, to make white its zero.
	foreground, invertedBackground [3]byte
}

// ParseColors reads two colours such as "#1a7043" or "#fff". It returns a fault unless they would scan.
func ParseColors(foreground, background string) (Colors, error) {
	dark, err := parseColor("foreground", foreground)
	if err != nil {
		return Colors{}, err
	}
	light, err := parseColor("background", background)
	if err != nil {
		return Colors{}, err
	}
	c := Colors{[3]byte{dark.R, dark.G, dark.B}, [3]byte{^light.R, ^light.G, ^light.B}}
	return c, c.check()
}

func parseColor(field, typed string) (color.RGBA, error) {
	c, ok := hexcolor.Parse(typed)
	if !ok {
		return c, fault.At(field, fault.Invalid, "Write the %s colour in hexadecimal, such as #1a7043.", field)
	}
	return c, nil
}

func (c Colors) check() error {
	dark, light := c.dark(), c.light()
	contrast := (hexcolor.Luminance(light) + 0.05) / (hexcolor.Luminance(dark) + 0.05)
	if contrast <= 1.0/minContrast {
		return fault.At("foreground", fault.Invalid,
			"Many scanners cannot read a light code on a dark background. Swap the colours.")
	}
	if contrast < minContrast || !differIn(videoGray, dark, light) || !differIn(quickGray, dark, light) {
		return fault.At("foreground", fault.Invalid,
			"These colours have too little contrast to scan. Choose a darker foreground or a lighter background.")
	}
	return nil
}

// Foreground returns the colour of the dark modules, as "#rrggbb".
func (c Colors) Foreground() string { return hexcolor.Format(c.dark()) }

// Background returns the colour of the light modules and the margin, as "#rrggbb".
func (c Colors) Background() string { return hexcolor.Format(c.light()) }

func (c Colors) dark() color.RGBA {
	return color.RGBA{R: c.foreground[0], G: c.foreground[1], B: c.foreground[2], A: 0xff}
}

func (c Colors) light() color.RGBA {
	return color.RGBA{R: ^c.invertedBackground[0], G: ^c.invertedBackground[1], B: ^c.invertedBackground[2], A: 0xff}
}

// differIn reports whether a scanner that sees such greys tells two colours apart.
func differIn(gray func(color.RGBA) int, dark, light color.RGBA) bool {
	return gray(light)-gray(dark) >= minGrayDifference && 100*gray(dark) <= maxGrayPercent*gray(light)
}

// videoGray is what a camera delivers.
func videoGray(c color.RGBA) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

// quickGray is what ZXing makes of a picture in colour.
func quickGray(c color.RGBA) int { return (int(c.R) + 2*int(c.G) + int(c.B)) / 4 }
