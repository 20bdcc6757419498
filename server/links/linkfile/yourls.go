package linkfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// yourlsDumpFormat is a MySQL dump, in which only the table of YOURLS's links is read.
type yourlsDumpFormat struct{}

const maxYOURLSTables = 100

var (
	sqlLine = regexp.MustCompile(`^(?i)(-- .*\b(MySQL|MariaDB|SQL|database) dump|/\*!\d{5} |DROP TABLE .*;|` +
		"(CREATE TABLE( IF NOT EXISTS)?|(INSERT|REPLACE)( IGNORE)? INTO)\\s+(`|[^\\s,]+\\s*\\(|[^\\s,]+\\s+VALUES))")
	sqlTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:`)

	// yourlsColumns are those that are imported. The address of a link's author is not among them.
	yourlsColumns = []string{"keyword", "url", "title", "timestamp", "clicks"}
	// yourlsLayouts are the table's columns by their number: since YOURLS 1.5, and in 1.4.
	yourlsLayouts = map[int][]string{
		6: {"keyword", "url", "title", "timestamp", "ip", "clicks"},
		5: {"keyword", "url", "timestamp", "ip", "clicks"},
	}
)

func (yourlsDumpFormat) recognises(in *input) bool {
	return configLines(in.head).some(sqlLine.MatchString)
}

func (yourlsDumpFormat) open(in *input) (*source, error) {
	src := &source{
		product: "YOURLS", syntax: "SQL dump", verbatim: true,
		headers: append(slices.Clone(yourlsColumns), statusHeader),
		mapping: []Field{FieldCode, FieldURL, FieldTitle, FieldCreatedAt, FieldClicks, FieldRedirectStatus},
	}
	src.entries = func(yield func(entry, error) bool) {
		d := yourlsDump{sqlScanner: newSQLScanner(in.text.open()), yield: yield, created: map[string][]string{}}
		err := d.read()
		switch {
		case errors.Is(err, errStopped):
		case d.err != nil && !errors.Is(d.err, io.EOF):
			yield(entry{}, d.err)
		case err != nil:
			yield(entry{}, err)
		case len(d.tables) == 0:
			yield(entry{}, invalid("The file is an SQL dump with no links of YOURLS 1.4 or later. "+
				"Dump a table such as yourls_url with its data, or export your table of links as CSV."))
		case len(d.tables) > 1:
			src.warnOnce("Links were read from several tables: " + strings.Join(d.tables, ", ") + ".")
		}
	}
	return src, nil
}

// yourlsDump is one pass over a dump.
type yourlsDump struct {
	*sqlScanner
	yield func(entry, error) bool
	// created has the columns of the tables that could be one of links.
	created map[string][]string
	// tables are those that links were found in.
	tables []string
}

func (d *yourlsDump) read() error {
	for d.next(); d.kind != sqlEnd; {
		switch {
		case d.is("TABLE"):
			d.next()
			d.readDefinition()
		case d.is("INSERT", "REPLACE"):
			d.next()
			if err := d.readInsert(); err != nil {
				return err
			}
		default:
			d.next()
		}
		if len(d.created) > maxYOURLSTables || len(d.tables) > maxYOURLSTables {
			return invalid("The dump has more than the limit of 100 tables of links. Dump only the one that you need.")
		}
	}
	return nil
}

func (d *yourlsDump) readDefinition() {
	table := d.tableName()
	if d.kind != '(' {
		return
	}
	columns := d.columnNames()
	if strings.HasSuffix(table, "url") || isYOURLSTable(table, columns) {
		d.created[table] = columns
	}
}

// isYOURLSTable allows any prefix, and a table that was renamed.
func isYOURLSTable(table string, columns []string) bool {
	has := func(column string) bool { return slices.Contains(columns, column) }
	return has("keyword") && has("url") && (strings.HasSuffix(table, "url") || has("timestamp") && has("clicks"))
}

// readInsert leaves the values of other tables for read to pass over.
func (d *yourlsDump) readInsert() error {
	line := d.line
	table := d.tableName()
	columns := d.created[table]
	if d.kind == '(' {
		columns = d.columnNames()
	}
	if !isYOURLSTable(table, columns) && (columns != nil || !strings.HasSuffix(table, "url")) {
		return nil
	}
	if !d.is("VALUES", "VALUE") {
		return d.emit(table, columns, sqlRow{line: line, problem: "The INSERT has no VALUES, so it cannot be read."})
	}
	for more := true; more; more = d.kind == ',' || d.kind == '(' {
		if d.kind != '(' {
			d.next()
		}
		row, err := d.readRow()
		if err != nil {
			return err
		}
		if err := d.emit(table, columns, row); err != nil {
			return err
		}
	}
	return nil
}

// sqlRow is the values between two brackets.
type sqlRow struct {
	line   int
	values []string
	// computed has the positions of the values that only a database can work out, such as NOW().
	computed []int
	problem  string
}

func (d *yourlsDump) readRow() (sqlRow, error) {
	row, size := sqlRow{line: d.line}, 0
	if d.kind != '(' && d.kind != sqlEnd {
		return row, d.broken()
	}
	for d.kind != ')' {
		if d.kind == sqlEnd {
			row.problem = "The dump breaks off in this row, so links may be missing. Make the dump again."
			return row, nil
		}
		d.next()
		value, literal, err := d.readValue()
		if err != nil {
			return row, err
		}
		size += len(value)
		switch {
		case size > maxRowBytes:
			row.problem = rowTooLong
		case len(row.values) == maxColumns:
			row.problem = tooManyColumns
		case literal:
			row.values = append(row.values, value)
		default:
			row.computed = append(row.computed, len(row.values))
			row.values = append(row.values, value)
		}
	}
	d.next()
	return row, nil
}

func (d *yourlsDump) broken() error {
	return invalid("The SQL is broken in line %d, at %s. Make the dump again.", d.line, quote(string(d.text)))
}

// readValue moves to the comma or the bracket after a value.
func (d *yourlsDump) readValue() (value string, literal bool, _ error) {
	if d.kind == sqlWord && d.text[0] == '_' || d.is("N") { // A character set, as in _binary 'menu'.
		d.next()
	}
	value, literal = string(d.text), d.kind == sqlString
	isHex := d.kind == sqlWord && strings.HasPrefix(value, "0x")
	switch {
	case d.is("NULL", "DEFAULT"):
		value, literal = "", true
	case d.is("X") && d.peek() == '\'':
		d.next()
		value, isHex = string(d.text), true
	case d.kind == sqlWord:
		literal = strings.Trim(value, "0123456789") == ""
	case d.kind == ',' || d.kind == ')':
		return "", false, d.broken()
	}
	if isHex {
		decoded, err := hex.DecodeString(strings.TrimPrefix(value, "0x"))
		literal = err == nil || len(value) > maxRowBytes
		if err == nil {
			value = string(decoded)
		}
	}
	quoted := d.kind == sqlString
	for depth := 0; d.kind != sqlEnd; literal = false {
		switch d.kind {
		case '(':
			depth++
		case ')':
			depth--
		}
		d.next()
		if d.kind == sqlEnd || depth == 0 && (d.kind == ',' || d.kind == ')') {
			break
		}
		// After a quote that was not escaped, text and SQL have changed places for the rest of the file.
		if quoted || d.kind == ';' {
			return "", false, d.broken()
		}
	}
	return value, literal, nil
}

// emit yields a row of a table. If the dump does not name its columns, the values must look like those of YOURLS.
func (d *yourlsDump) emit(table string, columns []string, row sqlRow) error {
	known := slices.Contains(d.tables, table)
	if columns == nil {
		columns = yourlsLayouts[len(row.values)]
		if columns == nil || !strings.Contains(row.values[1], ":") || !sqlTime.MatchString(row.values[len(columns)-3]) {
			if !known && !strings.Contains(table, "yourls") {
				return nil
			}
			if row.problem == "" {
				row.problem = "The values are not in YOURLS's order, and the dump does not name their columns. " +
					"Dump the table with its structure."
			}
		}
	}
	if !known {
		d.tables = append(d.tables, table)
	}
	if !d.yield(yourlsEntry(columns, row), nil) {
		return errStopped
	}
	return nil
}

func yourlsEntry(columns []string, row sqlRow) entry {
	// YOURLS redirects permanently, unless a plugin changes that.
	e := entry{line: row.line, cells: append(make([]string, len(yourlsColumns)), "301"), problem: row.problem}
	if e.problem == "" && len(row.values) != len(columns) {
		e.problem = fmt.Sprintf("The row has %d values, but the table has %d columns.", len(row.values), len(columns))
	}
	for i, column := range yourlsColumns {
		at := slices.Index(columns, column)
		if at < 0 || at >= len(row.values) {
			continue
		}
		computed := slices.Contains(row.computed, at)
		if computed && column == "timestamp" {
			continue
		}
		e.cells[i] = row.values[at]
		if computed && e.problem == "" {
			e.problem = fmt.Sprintf("The value %s of column %s starts an SQL expression, which cannot be imported.",
				quote(e.cells[i]), quote(column))
		}
	}
	if e.problem == "" && trim(e.cells[0]) == "" {
		e.problem = "The column “keyword” is empty, so the link had no address."
	}
	return e
}
