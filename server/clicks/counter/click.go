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
	// Variant and Rule say what chose the destination, or are "". Their first 255 bytes are kept.
	Variant, Rule string
	// Visitor is the part of the visitor's hash that counting needs, or 0 if the visitor is not counted.
	Visitor uint32
}

// A record in the journal begins with three varints: the time in Unix microseconds, the link and the code. The texts
// follow, each after a byte with its length, and then the visitor. A record without a variant, a rule or a visitor ends
// after the required texts, as all of the first release's do. Readers ignore any bytes after the visitor, so new fields
// go there, and must be optional for older records to stay readable.
const (
	requiredTexts = 6
	textCount     = 8
	visitorBytes  = 4
)

// texts lists the texts of a record in their stored order.
func (c *Click) texts() [textCount]*string {
	return [...]*string{&c.Bot, &c.Device, &c.Browser, &c.OS, &c.Referrer, &c.Country, &c.Variant, &c.Rule}
}

// Append appends the click as a record of the journal.
func (c *Click) Append(record []byte) []byte {
	for _, n := range [...]int64{c.At.UnixMicro(), c.LinkID, c.CodeID} {
		record = binary.AppendVarint(record, n)
	}
	for i, text := range c.texts() {
		if i == requiredTexts && c.Variant == "" && c.Rule == "" && c.Visitor == 0 {
			return record
		}
		length := min(len(*text), 255)
		record = append(record, byte(length))
		record = append(record, (*text)[:length]...)
	}
	return binary.LittleEndian.AppendUint32(record, c.Visitor)
}

// maxTime is the year 9000 in Unix microseconds, which both engines can still store.
const maxTime = 221_845_392_000_000_000

// parsedRecord is a record whose visit is still encoded.
type parsedRecord struct {
	at, linkID, codeID int64
	// visit has the texts, which many clicks share.
	visit   []byte
	visitor uint32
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

// peekLinkID returns a record's link without decoding its time. For a malformed record it returns any number.
func peekLinkID(data []byte) int64 {
	for i, b := range data {
		if b < 0x80 { // The last byte of the time.
			id, _ := binary.Varint(data[i+1:])
			return id
		}
	}
	return 0
}

// splitVisit cuts the visitor, and whatever follows it, off the texts. It reports false for a malformed record.
func (r *parsedRecord) splitVisit() bool {
	data, end := r.visit, 0
	for i := range textCount {
		if end >= len(data) {
			return i == requiredTexts && end == len(data)
		}
		end += 1 + int(data[end])
	}
	if end+visitorBytes > len(data) {
		return false
	}
	r.visit, r.visitor = data[:end], binary.LittleEndian.Uint32(data[end:])
	return true
}

// botText returns the first text of a visit that splitVisit has accepted, still encoded.
func (r *parsedRecord) botText() []byte { return r.visit[:1+int(r.visit[0])] }

// decodeVisit sets the click's texts from what splitVisit has accepted.
func (c *Click) decodeVisit(encoded string) {
	for _, text := range c.texts() {
		if encoded == "" {
			return
		}
		end := 1 + int(encoded[0])
		*text = encoded[1:end]
		encoded = encoded[end:]
	}
}
