package linkfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// converter turns the raw cells of a file into records.
type converter struct {
	*File
	mapped, hasUsedClicks, needsOldAddress bool
	// hashColumn is where Linnet's JSON Lines have the password hash, or -1.
	hashColumn int
	// namesShort and namesOld are by column, as codeHeaders returns them.
	namesShort, namesOld []bool

	row   Row
	codes codeCells
	// expired is set by the status "expired", which disables the link unless the row has an expiry time.
	expired bool
}

func newConverter(f *File) *converter {
	c := &converter{File: f, mapped: f.Mapped(), hasUsedClicks: f.exact || f.has(FieldUsedClicks), hashColumn: -1}
	c.namesShort, c.namesOld = codeHeaders(f.Columns)
	c.needsOldAddress = c.isOldToNew()
	if f.exact && f.source.verbatim {
		c.hashColumn = slices.Index(f.source.headers, "passwordHash")
	}
	return c
}

func (c *converter) convert(e entry) Row {
	if missing := len(c.Columns) - len(e.cells); missing > 0 {
		e.cells = append(e.cells, make([]string, missing)...)
	}
	c.row = Row{Line: e.line, Cells: e.cells, Problem: e.problem, Warnings: e.warnings, Exported: c.exact}
	c.codes = codeCells{}
	c.expired = false
	if e.problem != "" {
		return c.row
	}
	for i, column := range c.Columns {
		if column.Field == "" || e.cells[i] == "" {
			continue
		}
		if err := c.read(i, e.cells[i]); err != nil && c.row.Problem == "" {
			c.row.Problem = c.describeCell(i, err.Error())
		}
	}
	r := &c.row.Record
	c.codes.applyTo(r, c.exact)
	if e.anyCase {
		productRow{r, c}.matchAnyCase()
	}
	c.adjustToProduct()
	r.Disabled = r.Disabled || c.expired && r.ExpiresAt == nil
	if !c.exact {
		r.Title = cmp.Or(r.Title, r.Notes)
	}
	if !c.hasUsedClicks {
		r.UsedClicks = min(r.MaxClicks, max(r.Clicks, r.Clicks+r.BotClicks))
	}
	if c.hashColumn >= 0 && e.cells[c.hashColumn] != "" {
		r.HasPassword, r.PasswordHash = true, e.cells[c.hashColumn]
	}
	switch {
	case c.Question != nil:
		c.row.Problem = "The columns have more than one reading. Say what each column is."
	case !c.mapped:
		c.row.Problem = "No column is mapped to the destination."
	case r.URL == "" && c.row.Problem == "":
		c.row.Problem = c.describeMissingDestination()
	}
	return c.row
}

func (c *converter) warn(i int, what string) {
	c.row.Warnings = append(c.row.Warnings, c.describeCell(i, what))
}

// read puts a cell of column i into the record. Its error is worded for describeCell.
func (c *converter) read(i int, cell string) error {
	field, r := c.Columns[i].Field, &c.row.Record
	if !c.source.verbatim {
		cell = unescapeFormula(cell)
	}
	// A link works without its title, notes and tags, but not with a wrong code or a lost expiry.
	cosmetic := field == FieldTitle || field == FieldNotes || field == FieldTags
	if !text.Storable(cell) || !c.exact && strings.ContainsRune(cell, utf8.RuneError) {
		if !cosmetic {
			return errors.New("has bytes that are not text. Save the file as UTF-8")
		}
		cell = strings.ToValidUTF8(strings.ReplaceAll(cell, "\x00", ""), "\ufffd")
		c.warn(i, "has bytes that are not text")
	}
	if !c.exact {
		cell = trim(cell)
		if cell == "" || !c.source.verbatim && (cell == `\N` || cell == "NULL" && field != FieldCode) {
			return nil
		}
		if slices.Contains(sheetErrors, cell) {
			if !cosmetic {
				return errors.New("is a spreadsheet's error")
			}
			c.warn(i, "is a spreadsheet's error, and was left out")
			return nil
		}
	}
	if c.holdsDestinations(field) {
		var err error
		*r.text(field), err = resolve(cell, c.baseURL)
		return err
	}
	if to := r.text(field); to != nil {
		*to = cell
		return nil
	}
	switch field {
	case FieldTags:
		r.Tags = append(r.Tags, parseList(cell)...)
	case FieldCode, FieldShortURL, FieldExtraCodes, FieldCodeDetails:
		if field == FieldShortURL && isGoLink(cell) {
			cell = "http://" + cell
		}
		if err := c.checkOldAddresses(i, cell); err != nil {
			return err
		}
		return c.codes.add(field, cell, c.exact)
	case FieldRules:
		return readJSON(&r.Rules, cell)
	case FieldVariants:
		return readJSON(&r.Variants, cell)
	default:
		cell = trim(cell)
		if cell != "" && !isNullWord(cell) {
			return c.readTyped(i, field, cell)
		}
		c.warnOfUnknownCount(i, cell)
	}
	return nil
}

func readJSON(to *json.RawMessage, cell string) error {
	if !json.Valid([]byte(cell)) {
		return errors.New("is not valid JSON")
	}
	*to = json.RawMessage(cell)
	return nil
}

// warnOfUnknownCount takes a cell of column i that is a word for a missing value. Most such words mean no clicks or no
// cap, but some mean that the number was lost.
func (c *converter) warnOfUnknownCount(i int, word string) {
	field := c.Columns[i].Field
	lost := oneOf(word, "nan", "n/a", "na")
	switch {
	case field == FieldMaxClicks && lost:
		c.warn(i, "is not a number, so the link has no cap")
	case field != FieldMaxClicks && c.row.Record.count(field) != nil && (lost || oneOf(word, "unlimited")):
		c.warn(i, "is not a number, and counts as 0")
	}
}

func (c *converter) readTyped(i int, field Field, cell string) (err error) {
	r := &c.row.Record
	if to := r.count(field); to != nil {
		*to, err = parseCount(cell)
		return err
	}
	if to := r.time(field); to != nil {
		*to, err = c.readTime(i, cell)
		return err
	}
	if to := r.flag(field); to != nil {
		value, ok := parseFlag(cell)
		if !ok && field == FieldArchived { // The link works either way.
			c.warn(i, "is neither true nor false, and was ignored")
			return nil
		}
		if !ok && field != FieldHasPassword { // There, anything else is the password or its hash.
			return errors.New("is neither true nor false")
		}
		*to = *to || value || !ok
		return nil
	}
	if field == FieldStatus {
		return c.readStatus(i, cell)
	}
	r.RedirectStatus, err = c.readRedirectStatus(i, cell)
	return err
}

var (
	redirectNames = map[string]string{"permanent": "301", "temporary": "302"}
	// namedRedirect is like "301" or "301 Moved Permanently".
	namedRedirect = regexp.MustCompile(`^30[12378]( [\pL (),-]+)?$`)
)

func (c *converter) readRedirectStatus(i int, cell string) (int, error) {
	if namedRedirect.MatchString(cell) {
		cell = cell[:3]
	}
	status, err := parseCount(cmp.Or(redirectNames[strings.ToLower(cell)], cell))
	if err != nil || status > 999 {
		return 0, errors.New("is not an HTTP status such as 302")
	}
	if status == http.StatusSeeOther && !c.exact {
		c.warn(i, "is a status that Linnet does not send. The link answers with 302")
		return http.StatusFound, nil
	}
	return int(status), nil
}

// readStatus reads whether a link is switched on. Such a column may also have HTTP statuses.
func (c *converter) readStatus(i int, cell string) error {
	r := &c.row.Record
	if namedRedirect.MatchString(cell) {
		status, err := c.readRedirectStatus(i, cell)
		r.RedirectStatus = cmp.Or(r.RedirectStatus, status)
		return err
	}
	on, isFlag := parseFlag(cell) // Before normalise, which makes 00 of 0.0.
	cell = normalise(cell)
	if !isFlag {
		on, isFlag = parseFlag(cell)
	}
	switch {
	// Archiving, at Bitly and Dub, only hides a link from the list.
	case oneOf(cell, "archived", "hidden"):
		r.Archived = true
	case on, oneOf(cell, "active", "enabled", "live", "publish", "published", "ok", "scheduled"):
	case isFlag, oneOf(cell, "inactive", "disabled", "deactivated", "paused", "blocked",
		"banned", "suspended", "deleted", "trashed", "draft"):
		r.Disabled = true
	case oneOf(cell, "expired"):
		c.expired = true
	case oneOf(cell, "404", "410") && c.profiles[i].redirects > 0:
		return errors.New(isGone)
	case cell == "200" && c.profiles[i].redirects > 0 && c.needsOldAddress:
		return errors.New(servesPage)
	default:
		c.warn(i, "is not a known status, and was ignored")
	}
	return nil
}
