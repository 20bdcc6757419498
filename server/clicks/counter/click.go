// Package counter counts every click once, through crashes and outages.
// A click goes into a local journal before its
// redirect is answered; stages then store the journal in batches.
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

// A record in the journal is three varints, which are the time in Unix
// microseconds, the link and the code, and then the visit's texts, each after a
// byte with its length.

func texts(v *visit.Facts) [6]*string {
	return [6]*string{&v.Bot, &v.Device, &v.Browser, &v.OS, &v.Referrer, &v.Country}
}

// Append appends the click as a record of the journal.
func (c *Click) Append(record []byte) []byte {
	for _, n := range [...]int64{c.At.UnixMicro(), c.LinkID, c.CodeID} {
		record = binary.AppendVarint(record, n)
	}
	for _, text := range [...]string{c.Bot, c.Device, c.Browser, c.OS, c.Referrer, c.Country} {
		text = text[:min(len(text), 255)]
		record = append(append(record, byte(len(text))), text...)
	}
	return record
}

// latest is the year 9000, short of what the engines refuse to store.
const latest = 221_845_392_000_000_000

// split returns a record's numbers and its still encoded visit.
func split(record []byte) (at, link, code int64, visit []byte, ok bool) {
	var numbers [3]int64
	for i := range numbers {
		n, size := binary.Varint(record)
		if size <= 0 || n <= 0 {
			return 0, 0, 0, nil, false
		}
		numbers[i], record = n, record[size:]
	}
	return numbers[0], numbers[1], numbers[2], record, numbers[0] < latest
}

func decodeVisit(encoded string) (v visit.Facts, ok bool) {
	for _, text := range texts(&v) {
		if len(encoded) == 0 || len(encoded) <= int(encoded[0]) {
			return v, false
		}
		end := 1 + int(encoded[0])
		*text, encoded = encoded[1:end], encoded[end:]
	}
	return v, true
}
