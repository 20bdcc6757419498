package workbook

const (
	maxUnpackedBytes  = 1 << 30
	maxDirectoryBytes = 1 << 20
	// maxRowBytes bounds the text of a row, and maxElementBytes a cell or a shared text with its markup.
	maxRowBytes     = 1 << 20
	maxElementBytes = maxRowBytes + 8<<10
	maxDepth        = 32
	// maxListed bounds the sheets and parts that a workbook lists. Only the first maxSheets visible ones are read.
	maxListed = 10_000
	maxSheets = 256
	maxStyles = 200_000
	// maxOtherElements bounds what a sheet has besides rows, cells and hyperlinks, such as merged ranges.
	maxOtherElements = 2_000_000
	// maxCodeFormats is low because excelize searches all styles to add one.
	maxCodeFormats = 1000
	maxLinkBytes   = 32 << 20
	// maxTargetBytes bounds what a formula puts together. No destination may be as long.
	maxTargetBytes = 64 << 10
	// itemOverhead is what an item in memory counts for apart from its text.
	itemOverhead = 96
)

var (
	errRowTooLarge  = invalid("The workbook has a row larger than 1 MiB. Save the sheet as CSV.")
	errTooManyParts = invalid("The workbook has too many sheets, parts or styles. Save the sheet as CSV.")
)

// budget counts bytes, because a few compressed ones can stand for gigabytes. A limit of zero is none.
type budget struct{ limit, used int64 }

func (b *budget) charge(size int) error {
	b.used += int64(size)
	if b.exceeded() {
		return invalid("The workbook holds more than the limit of %d MiB of text. Split it.", b.limit>>20)
	}
	return nil
}

func (b *budget) exceeded() bool { return b.limit > 0 && b.used > b.limit }
