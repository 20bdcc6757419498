package shortcode

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
)

// Alphabet is the characters that generated codes are written in.
type Alphabet string

// The alphabets. Base 36 codes match in any letter case, and base 62 codes do not.
const (
	Base36 Alphabet = "0123456789abcdefghijklmnopqrstuvwxyz"
	Base62 Alphabet = Base36 + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Format is the shape of generated codes.
type Format struct {
	Alphabet Alphabet
	Length   int
}

const rounds = 10

// permutation maps numbers one to one onto the codes of a format, in an order
// that cannot be guessed without the key. It is a Feistel network over the two
// halves of a code, adding modulo each half's size, with AES as round function.
type permutation struct {
	Format
	block cipher.Block
	sizes [2]uint64 // How many values the left and the right half have.
}

func newPermutation(key []byte, format Format) (*permutation, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	p := &permutation{Format: format, block: block, sizes: [2]uint64{1, 1}}
	for i := range format.Length {
		p.sizes[p.halfOf(i)] *= uint64(len(format.Alphabet))
	}
	return p, nil
}

func (p *permutation) halfOf(position int) int {
	if position < p.Length/2 {
		return 0
	}
	return 1
}

// code returns the nth code, or false if the format has no more.
func (p *permutation) code(n uint64) (string, bool) {
	halves := [2]uint64{n / p.sizes[1], n % p.sizes[1]}
	if halves[0] >= p.sizes[0] {
		return "", false
	}
	for round := range rounds {
		side := round % 2
		halves[side] = (halves[side] + p.mix(round, halves[1-side])%p.sizes[side]) % p.sizes[side]
	}
	base := uint64(len(p.Alphabet))
	code := make([]byte, p.Length)
	for i := p.Length - 1; i >= 0; i-- {
		half := &halves[p.halfOf(i)]
		code[i] = p.Alphabet[*half%base]
		*half /= base
	}
	return string(code), true
}

func (p *permutation) mix(round int, half uint64) uint64 {
	block := [aes.BlockSize]byte{byte(round), byte(p.Length), byte(len(p.Alphabet))}
	binary.BigEndian.PutUint64(block[8:], half)
	p.block.Encrypt(block[:], block[:])
	return binary.BigEndian.Uint64(block[:8])
}
