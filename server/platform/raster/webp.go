package raster

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/image/riff"
)

// MaxWebPTableBytes bounds the memory for the Huffman tables of a WebP that is lossless or transparent. Its pixels take
// less than 10 bytes each, so 4 million of them and the tables fit in 64 MB.
const MaxWebPTableBytes = 24_000_000

// The transforms that can precede a lossless picture's pixels. RFC 9649 describes the format.
const (
	predictorTransform = iota
	colorTransform
	subtractGreenTransform
	paletteTransform
)

const (
	losslessHeaderBytes = 5
	maxColorCacheBits   = 11
	// maxTableSets is the most that libwebp writes, and that the decoder accepts.
	maxTableSets = 2600

	literalSymbols, lengthSymbols, distanceSymbols = 256, 24, 40
)

// findWebPChunk returns the first chunk with one of the names, or "". It walks the chunks with the decoder's own
// reader, so both see the same ones.
func findWebPChunk(content []byte, names ...string) (name string, data io.Reader) {
	_, chunks, err := riff.NewReader(bytes.NewReader(content))
	for err == nil {
		var id riff.FourCC
		id, _, data, err = chunks.Next()
		if err == nil && slices.Contains(names, string(id[:])) {
			return string(id[:]), data
		}
	}
	return "", nil
}

// webPTableBytes returns the memory that the decoder takes for the Huffman tables of a file that HasLargeTables, or
// ErrDamaged. No header tells that, and a small file can ask for 140 MB, so the stream is read up to its pixels.
func (f *File) webPTableBytes() (int, error) {
	name, chunk := findWebPChunk(f.content, "VP8L", "ALPH")
	data, err := io.ReadAll(chunk)
	if err != nil {
		return 0, ErrDamaged
	}
	r := &bitReader{data: data}
	if name == "VP8L" {
		r.position = 8 * losslessHeaderBytes
	} else if isCompressed := r.read(8)&3 == 1; !isCompressed {
		return 0, nil
	}

	width := r.skipTransforms(f.Width, f.Height)
	alphabets := r.readAlphabets()
	sets := 1
	if tilesChooseSets := r.read(1) == 1; tilesChooseSets {
		tileBits := 2 + r.read(3)
		sets = 1 + r.readSubImage(tiles(width, tileBits)*tiles(f.Height, tileBits))
	}
	r.damaged = r.damaged || sets > maxTableSets
	size := r.measureTables(sets, alphabets)
	if r.damaged {
		return 0, ErrDamaged
	}
	return size, nil
}

// measureTables reads the sets of tables, and returns their size in the decoder. It stops once that is over the limit.
func (r *bitReader) measureTables(sets int, alphabets [5]int) (size int) {
	// The decoder keeps a lookup table, and two nodes for each symbol. An eighth is added for the allocator's rounding.
	const bytesPerTable, bytesPerSymbol = 536, 18
	for ; sets > 0 && size <= MaxWebPTableBytes && !r.damaged; sets-- {
		for _, symbols := range alphabets {
			size += bytesPerTable + bytesPerSymbol*len(r.readCode(symbols).symbols)
		}
	}
	return size
}

// tiles returns how many tiles of 2^bits pixels cover a side.
func tiles(pixels, bits int) int { return (pixels + 1<<bits - 1) >> bits }

// skipTransforms returns the width of the stored picture, which a small palette makes narrower.
func (r *bitReader) skipTransforms(width, height int) int {
	var seen [4]bool
	for !r.damaged && r.read(1) == 1 {
		kind := r.read(2)
		r.damaged = r.damaged || seen[kind]
		seen[kind] = true
		switch kind {
		case predictorTransform, colorTransform:
			tileBits := 2 + r.read(3)
			r.readSubImage(tiles(width, tileBits) * tiles(height, tileBits))
		case paletteTransform:
			colors := 1 + r.read(8)
			r.readSubImage(colors)
			for _, packsMorePixels := range []int{16, 4, 2} {
				if colors <= packsMorePixels {
					width = tiles(width, 1)
				}
			}
		case subtractGreenTransform:
		}
	}
	return width
}

// readAlphabets reads the size of the colour cache, and returns how many symbols each table of a set can have. The
// tables are for green, red, blue, alpha and distances. Green's also has the lengths of copies, and the cache.
func (r *bitReader) readAlphabets() [5]int {
	alphabets := [5]int{literalSymbols + lengthSymbols, literalSymbols, literalSymbols, literalSymbols, distanceSymbols}
	if hasCache := r.read(1) == 1; hasCache {
		bits := r.read(4)
		r.damaged = r.damaged || bits < 1 || bits > maxColorCacheBits
		alphabets[0] += 1 << bits
	}
	return alphabets
}

// readSubImage reads a picture that holds settings for tiles, or a palette. It returns the highest number in a pixel's
// red and green, which is how a tile names its set of tables. Copied and cached pixels only repeat earlier ones.
func (r *bitReader) readSubImage(pixels int) (highest int) {
	var codes [5]huffmanCode
	for i, symbols := range r.readAlphabets() {
		codes[i] = r.readCode(symbols)
	}
	green, red, blue, alpha, distance := &codes[0], &codes[1], &codes[2], &codes[3], &codes[4]
	for pixels > 0 && !r.damaged {
		switch symbol := r.readSymbol(green); {
		case symbol < literalSymbols:
			highest = max(highest, r.readSymbol(red)<<8|symbol)
			r.readSymbol(blue)
			r.readSymbol(alpha)
			pixels--
		case symbol < literalSymbols+lengthSymbols:
			pixels -= r.readCopyNumber(symbol - literalSymbols)
			r.readCopyNumber(r.readSymbol(distance))
		default:
			pixels--
		}
	}
	return highest
}

// readCopyNumber returns the length or distance that starts with a symbol.
func (r *bitReader) readCopyNumber(symbol int) int {
	if symbol < 4 {
		return symbol + 1
	}
	extraBits := (symbol - 2) / 2
	return (2+symbol&1)<<extraBits + r.read(extraBits) + 1
}

func hasWebPChunk(content []byte, names ...string) bool {
	name, _ := findWebPChunk(content, names...)
	return name != ""
}
