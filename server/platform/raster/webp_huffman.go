package raster

const maxCodeLength = 15

// bitReader reads a lossless WebP stream, each byte's lowest bit first. Once it is damaged, it reads only zeros.
type bitReader struct {
	data     []byte
	position int
	damaged  bool
}

func (r *bitReader) read(bits int) (value int) {
	r.damaged = r.damaged || r.position+bits > 8*len(r.data)
	if r.damaged {
		return 0
	}
	for i := range bits {
		value |= int(r.data[r.position/8]>>(r.position%8)&1) << i
		r.position++
	}
	return value
}

// huffmanCode has its symbols in the order of their codes, and how many codes have each length.
type huffmanCode struct {
	symbols []int
	counts  [maxCodeLength + 1]int
}

func (r *bitReader) readSymbol(code *huffmanCode) int {
	if len(code.symbols) == 1 { // It takes no bits.
		return code.symbols[0]
	}
	// rank is the place of the bits so far among the codes of their length, and shorter counts the shorter codes.
	rank, shorter := 0, 0
	for _, count := range code.counts[1:] {
		rank = 2*rank + r.read(1)
		if rank < count {
			return code.symbols[shorter+rank]
		}
		rank -= count
		shorter += count
	}
	r.damaged = true
	return 0
}

// readCode reads the code for an alphabet of so many symbols.
func (r *bitReader) readCode(symbols int) huffmanCode {
	if isListed := r.read(1) == 1; !isListed {
		return r.buildCode(r.readCodeLengths(symbols))
	}
	count, firstBits := 1+r.read(1), 1+7*r.read(1)
	code := huffmanCode{symbols: []int{r.read(firstBits)}}
	if count == 2 {
		code.symbols = append(code.symbols, r.read(8))
	}
	code.counts[1] = count
	for _, symbol := range code.symbols {
		r.damaged = r.damaged || symbol >= symbols
	}
	return code
}

// lengthOrder is the order in which a stream describes the symbols that stand for lengths. The last three, from 16 on,
// stand for runs: of the last length that was not zero, of a few zeros, and of many zeros.
var lengthOrder = [...]int{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// readCodeLengths returns the length of each symbol's code. The lengths have a Huffman code of their own.
func (r *bitReader) readCodeLengths(symbols int) []int {
	lengthsOfLengths := make([]int, len(lengthOrder))
	for _, symbol := range lengthOrder[:4+r.read(4)] {
		lengthsOfLengths[symbol] = r.read(3)
	}
	code := r.buildCode(lengthsOfLengths)

	entries := symbols
	if endsEarly := r.read(1) == 1; endsEarly {
		entries = 2 + r.read(2+2*r.read(3))
	}
	var lengths []int
	for previous := 8; entries > 0 && len(lengths) < symbols && !r.damaged; entries-- {
		length, run := r.readSymbol(&code), 1
		switch length {
		case 16:
			length, run = previous, 3+r.read(2)
		case 17:
			length, run = 0, 3+r.read(3)
		case 18:
			length, run = 0, 11+r.read(7)
		}
		if length != 0 {
			previous = length
		}
		for range run {
			lengths = append(lengths, length)
		}
	}
	r.damaged = r.damaged || len(lengths) > symbols
	return lengths
}

// buildCode refuses lengths that leave codes unused or give one out twice, as the format does. The decoder accepts some
// of those, and might then read other symbols than are read here.
func (r *bitReader) buildCode(lengths []int) (code huffmanCode) {
	unused := 1
	for length := 1; length <= maxCodeLength; length++ {
		for symbol, own := range lengths {
			if own == length {
				code.symbols = append(code.symbols, symbol)
				code.counts[length]++
			}
		}
		unused = 2*unused - code.counts[length]
	}
	r.damaged = r.damaged || unused != 0 && len(code.symbols) != 1
	return code
}
