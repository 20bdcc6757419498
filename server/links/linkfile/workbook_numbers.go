package linkfile

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// How a cell's raw value becomes text. A positive number is a style of numberFormats.renderer.
const (
	plainValue int32 = -iota
	// decimalValue is a number that may be stored in another form than it is shown in, such as 1.2E+3.
	decimalValue
	dateValue
	booleanValue
	noStoredValue
)

// numberFormats turns raw values into text. A date or a count must not depend on how it is shown, which may be
// rounded or in any order. A code such as 007 is nothing but what is shown.
type numberFormats struct {
	byStyle  []int32
	from1904 bool
	// renderer is an empty workbook in which a number is formatted.
	renderer *excelize.File
}

var (
	// literals are the parts of a number format that are shown as they are, or are colours and locales.
	literals   = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	dateFormat = regexp.MustCompile(`(?i)[dy]`)
	// codeFormat matches formats that pad with zeros or add letters, such as 000, 00-00 or "A"0.
	codeFormat = regexp.MustCompile(`^(0|-|"[\pL_-]{1,20}"|\\[\pL_-]){1,40}0$`)
)

// maxCodeFormats bounds the styles of the renderer, which searches them all to add one.
const maxCodeFormats = 1000

func readNumberFormats(a *archive, index workbookIndex) (*numberFormats, error) {
	f := &numberFormats{from1904: index.from1904, renderer: excelize.NewFile()}
	if index.styles == "" {
		return f, nil
	}
	type numberFormat struct {
		ID   string `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Cells   []numberFormat `xml:"cellXfs>xf"`
	}
	if err := a.decode(index.styles, &styles); err != nil {
		return nil, err
	}
	byID := map[string]int32{}
	// The built-in dates. Those from 27 on are Chinese, Japanese and Korean.
	for id := range strings.FieldsSeq("14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58") {
		byID[id] = dateValue
	}
	codeFormats := 0
	for _, format := range styles.Formats {
		switch {
		case dateFormat.MatchString(literals.ReplaceAllString(format.Code, "")):
			byID[format.ID] = dateValue
		case codeFormat.MatchString(format.Code):
			codeFormats++
			style, err := f.renderer.NewStyle(&excelize.Style{CustomNumFmt: &format.Code})
			if err != nil || codeFormats > maxCodeFormats {
				return nil, errors.Join(errTooManyParts, err)
			}
			byID[format.ID] = int32(style)
		default:
			byID[format.ID] = plainValue
		}
	}
	for _, style := range styles.Cells {
		f.byStyle = append(f.byStyle, byID[style.ID])
	}
	return f, nil
}

// of returns the format of a cell, given its attributes t and s and its raw value.
func (f *numberFormats) of(kind, style, raw string) int32 {
	n, _ := strconv.Atoi(style)
	switch {
	case kind == "b":
		return booleanValue
	case kind != "" && kind != "n":
		return plainValue
	case n >= 0 && n < len(f.byStyle) && f.byStyle[n] != plainValue:
		return f.byStyle[n]
	case strings.ContainsAny(raw, ".Ee"):
		return decimalValue
	default:
		return plainValue
	}
}

// lastWorkbookDay follows 31 December 9999.
const lastWorkbookDay = 2958466

// text returns a date in ISO form and without a zone, and with no time at midnight.
func (f *numberFormats) text(raw string, format int32) (string, error) {
	n, err := strconv.ParseFloat(raw, 64)
	switch {
	case format == noStoredValue:
		return "", nil
	case err != nil:
		return raw, nil //nolint:nilerr // What is not a number stays as it is.
	case format == booleanValue:
		return strconv.FormatBool(n == 1), nil
	case format == dateValue && n >= 1 && n < lastWorkbookDay:
		days, fraction := math.Modf(n)
		day, err := excelize.ExcelDateToTime(days, f.from1904) // It would round a time to seconds.
		t := day.Add(time.Duration(math.Round(fraction*86400e3)) * time.Millisecond)
		return strings.TrimSuffix(t.Format(time.DateTime+".999"), " 00:00:00"), err
	case !(math.Abs(n) < 1e15):
		return raw, nil
	case format > 0:
		const name, cell = "Sheet1", "A1"
		err := errors.Join(f.renderer.SetCellValue(name, cell, n),
			f.renderer.SetCellStyle(name, cell, cell, int(format)))
		if err != nil {
			return "", err
		}
		return f.renderer.GetCellValue(name, cell)
	default:
		return strconv.FormatFloat(n, 'f', -1, 64), nil
	}
}
