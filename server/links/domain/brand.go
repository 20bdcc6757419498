package domain

import (
	"image/color"
	"strings"

	"github.com/linnetlinks/linnet/server/links/hexcolor"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Brand is how a domain presents itself to visitors. Any part may be empty.
type Brand struct {
	Name string
	// Color has the form #1a56db.
	Color string
	// LogoID is the id of an uploaded image.
	LogoID     string
	PrivacyURL string
}

// ParseColor returns a colour in the form of Brand.Color, or a fault in the field. It leaves "" as it is.
func ParseColor(field, typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	c, ok := hexcolor.Parse(typed)
	if !ok {
		return "", fault.At(field, fault.Invalid, "Give the colour in hexadecimal, such as #1a56db.")
	}
	return hexcolor.Format(c), nil
}

// Colors are those of a button in a brand's colour. Text has a contrast of at least 4.5:1 on both of the others.
type Colors struct{ Fill, Hover, Text string }

// Colors works the colours out, or reports false if the brand has none. They are safe to put in a style sheet.
func (b Brand) Colors() (_ Colors, ok bool) {
	fill, ok := hexcolor.Parse(b.Color)
	if !ok {
		return Colors{}, false
	}
	// At this luminance, black and white have the same contrast: 4.58:1.
	const middle = 0.179
	text, opposite := "#ffffff", 0
	if hexcolor.Luminance(fill) > middle {
		text, opposite = "#000000", 0xff
	}
	// The hover colour moves 15% towards the opposite of the text's, so the contrast only grows.
	shift := func(channel uint8) uint8 { return uint8((85*int(channel) + 15*opposite) / 100) }
	hover := color.RGBA{R: shift(fill.R), G: shift(fill.G), B: shift(fill.B), A: 0xff}
	return Colors{Fill: hexcolor.Format(fill), Hover: hexcolor.Format(hover), Text: text}, true
}
