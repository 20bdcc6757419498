// Package hexcolor reads and writes colours such as #1a7043, and says how light they look.
package hexcolor

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strings"
)

// Parse reads three or six hexadecimal digits, in any letter case and with or without a # before them.
func Parse(typed string) (_ color.RGBA, ok bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(typed), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) != 6 {
		return color.RGBA{}, false
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, true
}

// Format returns a colour as "#rrggbb".
func Format(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Luminance is WCAG's relative luminance, from 0 to 1.
func Luminance(c color.RGBA) float64 {
	linear := func(channel uint8) float64 {
		value := float64(channel) / 0xff
		if value <= 0.04045 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}
