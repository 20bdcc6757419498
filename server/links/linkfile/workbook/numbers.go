package workbook

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormats turns raw values into text. A date or a count must not depend on how it is shown, which may be
// rounded or in any order. A code such as 007 is nothing but what is shown.
type numberFormats struct {
	byStyle  []format
	from1904 bool
	// calculatesOnLoad says that the program that wrote the file did not calculate its formulas.
	calculatesOnLoad bool
	// renderer is an empty workbook in which a code is formatted.
	renderer *excelize.File
}

// format says how a raw value becomes text. A positive one is the renderer's style for a code.
type format int32

const (
	plain format = -iota
	// decimal is a number that may be stored in another form than it is shown in, such as 1.2E+3.
	decimal
	date
	boolean
	uncalculated
)

// lastDay follows 31 December 9999.
const lastDay = 2958466

var (
	// literals are the parts of a number format that are shown as they are, or are colours and locales.
	literals   = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	dateFormat = regexp.MustCompile(`(?i)[dy]`)
	// codeFormat matches formats that pad with zeros or add letters, such as 000, 00-00 or "A"0.
	codeFormat = regexp.MustCompile(`^(0|-|"[\pL_-]+"|\\[\pL_-])+0$`)
)

const maxCodeFormatBytes = 100

func (f *numberFormats) read(a *archive) error {
	f.renderer = excelize.NewFile()
	byID := map[int]format{}
	// The built-in dates. Those from 27 on are Chinese, Japanese and Korean.
	for _, id := range []int{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58} {
		byID[id] = date
	}
	styles, codes, forCells := 0, 0, false
	return a.scan(a.styles, func(e element) error {
		id, _ := strconv.Atoi(e.attribute("numFmtId"))
		switch name, code := e.Name.Local, e.attribute("formatCode"); {
		case name == "xf" && forCells:
			f.byStyle = append(f.byStyle, byID[id])
		case name != "numFmt":
			forCells = forCells || name == "cellXfs"
			return nil
		case dateFormat.MatchString(literals.ReplaceAllString(code, "")):
			byID[id] = date
		case len(code) <= maxCodeFormatBytes && codeFormat.MatchString(code) && !forCells:
			style, err := f.renderer.NewStyle(&excelize.Style{CustomNumFmt: &code})
			byID[id] = format(style)
			return errors.Join(err, countUpTo(&codes, maxCodeFormats))
		default:
			byID[id] = plain
		}
		return countUpTo(&styles, maxStyles)
	})
}

func (f *numberFormats) of(cell storedCell) format {
	switch {
	case cell.Kind == "s" || cell.Kind == "str" || cell.Kind == "inlineStr":
		return plain
	case cell.Formula != nil && (cell.Value == "" || cell.Value == "0" && f.calculatesOnLoad):
		return uncalculated // XlsxWriter stores 0 as the result of every formula.
	case cell.Kind == "b":
		return boolean
	case cell.Style >= 0 && cell.Style < len(f.byStyle) && f.byStyle[cell.Style] != plain:
		return f.byStyle[cell.Style]
	case strings.ContainsAny(cell.Value, ".Ee"):
		return decimal
	default:
		return plain
	}
}

// text returns a date in ISO form and without a zone, and with no time at midnight.
func (f *numberFormats) text(raw string, style format) (string, error) {
	if style == plain {
		return raw, nil
	}
	n, err := strconv.ParseFloat(raw, 64)
	switch isNumber := err == nil && math.Abs(n) < 1e15; {
	case style == uncalculated:
		return "", nil
	case !isNumber:
		return raw, nil
	case style == boolean:
		return strconv.FormatBool(n == 1), nil
	case style == date && n >= 1 && n < lastDay:
		days, fraction := math.Modf(n)
		day, err := excelize.ExcelDateToTime(days, f.from1904) // It would round a time to seconds.
		t := day.Add(time.Duration(math.Round(fraction*86400e3)) * time.Millisecond)
		return strings.TrimSuffix(t.Format(time.DateTime+".999"), " 00:00:00"), err
	case style > 0:
		const sheet, name = "Sheet1", "A1"
		err := errors.Join(f.renderer.SetCellValue(sheet, name, n),
			f.renderer.SetCellStyle(sheet, name, name, int(style)))
		text, textErr := f.renderer.GetCellValue(sheet, name)
		return text, errors.Join(err, textErr)
	default:
		return strconv.FormatFloat(n, 'f', -1, 64), nil
	}
}
