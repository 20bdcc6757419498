// Package counter counts every click exactly once, even across crashes and outages. A click goes into a local journal
// before its redirect is answered, and stages then store the journal in batches.
package counter

import (
	"encoding/binary"
	"time"

	"github.com/linnetlinks/linnet/server/platform/visit"
)

// Click is one redirect that is being answered.
type Click struct {
	LinkID, CodeID int64
	At             time.Time
	visit.Facts
}

// A record in the journal begins with three varints: the time in Unix microseconds, the link and the code. The texts
// of visitFields follow, each after a byte with its length. Readers ignore any further bytes, so new fields go at
// the end, and must be optional for older records to stay readable.

// visitFields lists the texts of a record in their stored order.
func visitFields(v *visit.Facts) [6]*string {
	return [6]*string{&v.Bot, &v.Device, &v.Browser, &v.OS, &v.Referrer, &v.Country}
}

// Append appends the click as a record of the journal.
func (c *Click) Append(record []byte) []byte {
	for _, n := range [...]int64{c.At.UnixMicro(), c.LinkID, c.CodeID} {
		record = binary.AppendVarint(record, n)
	}
	for _, field := range visitFields(&c.Facts) {
		length := min(len(*field), 255)
		record = append(record, byte(length))
		record = append(record, (*field)[:length]...)
	}
	return record
}

// maxTime is the year 9000 in Unix microseconds, which both engines can still store.
const maxTime = 221_845_392_000_000_000

// parsedRecord is a record whose visit is still encoded.
type parsedRecord struct {
	at, linkID, codeID int64
	visit              []byte
}

func parseRecord(data []byte) (_ parsedRecord, ok bool) {
	var numbers [3]int64
	for i := range numbers {
		n, size := binary.Varint(data)
		if size <= 0 || n <= 0 {
			return parsedRecord{}, false
		}
		numbers[i] = n
		data = data[size:]
	}
	r := parsedRecord{at: numbers[0], linkID: numbers[1], codeID: numbers[2], visit: data}
	return r, r.at < maxTime
}

func decodeVisit(encoded string) (v visit.Facts, ok bool) {
	for _, field := range visitFields(&v) {
		if len(encoded) == 0 || len(encoded) <= int(encoded[0]) {
			return v, false
		}
		end := 1 + int(encoded[0])
		*field = encoded[1:end]
		encoded = encoded[end:]
	}
	return v, true
}
