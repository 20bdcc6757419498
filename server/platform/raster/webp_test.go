package raster

import (
	"encoding/binary"
	"slices"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/check"
)

type bitWriter struct {
	data     []byte
	position int
}

func (w *bitWriter) write(value, bits int) {
	for i := range bits {
		if w.position%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.position/8] |= byte(value>>i&1) << (w.position % 8)
		w.position++
	}
}

// writeOneSymbolCode writes a code that has only the symbol 0, and so takes no bits to use.
func (w *bitWriter) writeOneSymbolCode() { w.write(0b0001, 4) }

// writeFullCode writes a code in which the first 2^length symbols all have that length.
func (w *bitWriter) writeFullCode(length int) {
	w.write(0, 1)
	w.write(len(lengthOrder)-4, 4)
	for _, symbol := range lengthOrder {
		if symbol == length {
			w.write(1, 3)
		} else {
			w.write(0, 3)
		}
	}
	w.write(0b1011, 4) // The number of lengths follows, in 12 bits.
	w.write(1<<length-2, 12)
}

func (w *bitWriter) writeSymbol(symbol, length int) {
	for i := length - 1; i >= 0; i-- {
		w.write(symbol>>i, 1)
	}
}

// A picture of this side has 2,601 tiles of 4 by 4 pixels.
const craftedSide = 204

// streamWithFullTables returns a valid lossless picture, without its header, whose tiles use so many large sets of
// tables.
func streamWithFullTables(sets int) []byte {
	w := &bitWriter{}
	w.write(0b000_001, 6) // A predictor transform, whose sub-image has to be read past.
	w.write(0, 1)
	for range 5 {
		w.writeOneSymbolCode()
	}
	w.write(0, 1)       // No further transform.
	w.write(11<<1|1, 5) // The largest colour cache.

	w.write(0b000_1, 4) // Each tile chooses its set.
	w.write(0, 1)
	w.writeFullCode(8)
	w.writeFullCode(8)
	for range 3 {
		w.writeOneSymbolCode()
	}
	for tile := range craftedSide / 4 * craftedSide / 4 {
		w.writeSymbol(tile%sets&0xff, 8)
		w.writeSymbol(tile%sets>>8, 8)
	}

	for range sets {
		for _, length := range []int{11, 8, 8, 8, 5} {
			w.writeFullCode(length)
		}
	}
	return append(w.data, make([]byte, craftedSide*craftedSide*5)...) // Each pixel is 35 zero bits.
}

func chunk(name string, parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	header := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(data)))
	return slices.Concat(header, data, make([]byte, len(data)%2))
}

func losslessWebP(stream []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte{0x2f}, (craftedSide-1)<<14|(craftedSide-1))
	return chunk("RIFF", []byte("WEBP"), chunk("VP8L", header, stream))
}

// transparentWebP has the stream as its alpha channel, which is decoded first. It lacks the colours.
func transparentWebP(stream []byte) []byte {
	const hasAlpha, isCompressed = 0x10, 1
	header := []byte{hasAlpha, 0, 0, 0, craftedSide - 1, 0, 0, craftedSide - 1, 0, 0}
	return chunk("RIFF", []byte("WEBP"), chunk("VP8X", header), chunk("ALPH", []byte{isCompressed}, stream))
}

func decodeError(t *testing.T, content []byte) error {
	t.Helper()
	file, err := Open(content)
	Must(t, err)
	_, err = file.Decode()
	return err
}

func TestAWebPWithLargeTablesIsRefused(t *testing.T) {
	stream := streamWithFullTables(maxTableSets)
	Equal(t, decodeError(t, losslessWebP(stream)), ErrLargeTables)
	Equal(t, decodeError(t, transparentWebP(stream)), ErrLargeTables)
}

func TestAWebPIsDecodedUpToTheLimitOnTables(t *testing.T) {
	const bytesPerSet = 5*536 + 18*(2048+3*256+32)
	const most = MaxWebPTableBytes / bytesPerSet
	Must(t, decodeError(t, losslessWebP(streamWithFullTables(most))))
	Equal(t, decodeError(t, losslessWebP(streamWithFullTables(most+1))), ErrLargeTables)
}

func TestAWebPThatEndsBeforeItsPixelsIsDamaged(t *testing.T) {
	stream := streamWithFullTables(2)
	for length := 0; length < len(stream)-craftedSide*craftedSide*5; length += 37 {
		Equal(t, decodeError(t, losslessWebP(stream[:length])), ErrDamaged)
	}
}
