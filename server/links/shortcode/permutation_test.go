package shortcode

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

// number undoes code, which shows that no two numbers share one.
func (p *permutation) number(code string) uint64 {
	var halves [2]uint64
	for i := range code {
		half := &halves[p.halfOf(i)]
		*half = *half*uint64(len(p.Alphabet)) + uint64(strings.IndexByte(string(p.Alphabet), code[i]))
	}
	for round := rounds - 1; round >= 0; round-- {
		side := round % 2
		halves[side] = (halves[side] + p.sizes[side] - p.mix(round, halves[1-side])%p.sizes[side]) % p.sizes[side]
	}
	return halves[0]*p.sizes[1] + halves[1]
}

func permutationWithKey(t *testing.T, key byte, format Format) *permutation {
	p, err := newPermutation(bytes.Repeat([]byte{key}, 32), format)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPermutationIsReversible(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		format := Format{Alphabet: []Alphabet{Base36, Base62}[random.IntN(2)], Length: 6 + random.IntN(7)}
		p := permutationWithKey(t, byte(random.IntN(256)), format)
		n := random.Uint64() >> (1 + random.IntN(63))
		code, ok := p.code(n)
		inRange := n/p.sizes[1] < p.sizes[0]
		if ok != inRange || ok && (len(code) != format.Length || p.number(code) != n) {
			t.Fatalf("%+v: %d became %q, %v", format, n, code, ok)
		}
	}
}

func TestPermutationUsesEveryCodeOnce(t *testing.T) {
	p, seen := permutationWithKey(t, 1, Format{Alphabet: Base36, Length: 3}), map[string]bool{}
	n := uint64(0)
	for code, ok := p.code(n); ok; code, ok = p.code(n) {
		seen[code] = true
		n++
	}
	if n != 36*36*36 || len(seen) != int(n) {
		t.Fatalf("%d numbers gave %d codes", n, len(seen))
	}
}

func TestCodesResembleNeitherNeighboursNorOtherKeys(t *testing.T) {
	format := Format{Alphabet: Base62, Length: 7}
	one, other := permutationWithKey(t, 1, format), permutationWithKey(t, 2, format)
	const samples = 10_000
	same := 0
	for n := range uint64(samples) {
		code, _ := one.code(n)
		next, _ := one.code(n + 1)
		foreign, _ := other.code(n)
		for i := range code {
			if code[i] == next[i] || code[i] == foreign[i] {
				same++
			}
		}
	}
	if chance := 2 * samples * 7 / 62; same > chance*11/10 {
		t.Fatalf("%d characters agree, where chance gives %d", same, chance)
	}
}
