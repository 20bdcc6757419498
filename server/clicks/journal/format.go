package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A segment is a file of segmentSize bytes: a header, records, and zeros.
//
//	header: "LINNETJ" | version (1 byte) | journal id | database id | CRC-32C of all that
//	record: CRC-32C of the rest | length (2 bytes) | payload
//
// Ids are idSize bytes, and numbers little-endian.
const (
	magic            = "LINNETJ"
	version          = 1
	idSize           = 26
	headerSize       = 64
	recordHeaderSize = 6
	segmentSize      = 4 << 20

	// MaxRecord is the longest payload.
	MaxRecord = 1024
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func header(journalID, databaseID string) []byte {
	h := fmt.Appendf(nil, "%s%c%-*.*s%-*.*s", magic, version, idSize, idSize, journalID, idSize, idSize, databaseID)
	return binary.LittleEndian.AppendUint32(h, crc32.Checksum(h, castagnoli))
}

var errDamagedHeader = errors.New("its header is damaged")

// maxHeaderDamage is how many bytes of a header can be wrong while it still names its journal and database beyond
// doubt. Two random ids differ in about 25.
const maxHeaderDamage = 8

// checkHeader says why a segment does not belong to the journal and the database. If it does belong, damaged says
// whether some bytes of the header are wrong.
func checkHeader(found []byte, journalID, databaseID string) (damaged bool, _ error) {
	want := header(journalID, databaseID)
	const versionAt, databaseAt, sumAt = len(magic), len(magic) + 1 + idSize, headerSize - 4
	if len(found) < headerSize {
		return false, errDamagedHeader
	}
	wrong := 0
	for i := range want {
		if found[i] != want[i] {
			wrong++
		}
	}
	intact := binary.LittleEndian.Uint32(found[sumAt:]) == crc32.Checksum(found[:sumAt], castagnoli)
	// The checksum that was written tells a damaged version from a newer one.
	sameVersion := found[versionAt] == version || bytes.Equal(found[sumAt:], want[sumAt:])
	switch {
	case wrong == 0:
		return false, nil
	case !intact && sameVersion && wrong <= maxHeaderDamage:
		return true, nil
	case bytes.HasPrefix(found, []byte(magic)) && found[versionAt] > version:
		return false, fmt.Errorf("it has format %d, which needs a newer Linnet", found[versionAt])
	case !intact:
		return false, errDamagedHeader
	case !bytes.Equal(found[databaseAt:sumAt], want[databaseAt:sumAt]):
		return false, errors.New("it belongs to another database")
	default:
		return false, errors.New("its folder was renamed")
	}
}

// writeRecord writes a record at the start of dst.
func writeRecord(dst, payload []byte) {
	binary.LittleEndian.PutUint16(dst[4:], uint16(len(payload)))
	copy(dst[recordHeaderSize:], payload)
	binary.LittleEndian.PutUint32(dst, crc32.Checksum(dst[4:recordHeaderSize+len(payload)], castagnoli))
}

// parseRecord returns the payload of the record at the start of data, or nil if no intact record starts there.
func parseRecord(data []byte) []byte {
	if len(data) <= recordHeaderSize {
		return nil
	}
	size := int(binary.LittleEndian.Uint16(data[4:]))
	end := recordHeaderSize + size
	if size == 0 || size > MaxRecord || end > len(data) {
		return nil
	}
	if binary.LittleEndian.Uint32(data) != crc32.Checksum(data[4:end], castagnoli) {
		return nil
	}
	return data[recordHeaderSize:end]
}

// scan calls each with the payload of every intact record that starts before limit. After damage it looks for the
// next intact one. It returns the offset at which to continue, and how many bytes other than zeros it skipped.
func scan(data []byte, limit int, each func(payload []byte)) (at, damaged int) {
	// A record may end in zeros, but none can start after the last byte that is not zero.
	last := min(limit, len(bytes.TrimRight(data, "\x00")))
	for at < last {
		if payload := parseRecord(data[at:]); payload != nil {
			each(payload)
			at += recordHeaderSize + len(payload)
			continue
		}
		if data[at] != 0 {
			damaged++
		}
		at++
	}
	return max(at, limit), damaged
}
