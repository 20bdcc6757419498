package linkfile

import (
	"fmt"
	"slices"
)

// DescribeValue names the value in column i of a row for a message: value “x” of column “URL”.
func (f *File) DescribeValue(row Row, i int) string {
	return fmt.Sprintf("value %s of column %s", quote(row.Cells[i]), f.columnName(i))
}

// columnName returns the header of column i, or its number if it has none.
func (f *File) columnName(i int) string {
	if header := f.Columns[i].Header; header != "" {
		return quote(header)
	}
	return fmt.Sprint(i + 1)
}

// describeCell returns a sentence that names the value in column i and ends with what.
func (c *converter) describeCell(i int, what string) string {
	return fmt.Sprintf("The %s %s.", c.DescribeValue(c.row, i), what)
}

func (c *converter) describeMissingDestination() string {
	i := c.columnOf(FieldURL)
	if trim(c.row.Cells[i]) == "" {
		return fmt.Sprintf("The row has no destination: column %s is empty.", c.columnName(i))
	}
	return fmt.Sprintf("The row has no destination: the %s stands for an empty cell.", c.DescribeValue(c.row, i))
}

func (c *converter) describeMissingOldAddress() string {
	i := slices.IndexFunc(c.Columns, Column.givesCodes)
	if i < 0 {
		return "The row has no old address, and no column is mapped to the code."
	}
	return fmt.Sprintf("The row has no old address: column %s is empty.", c.columnName(i))
}
