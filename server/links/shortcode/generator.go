package shortcode

import (
	"context"
	"errors"
	"sync"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// blockSize is how many numbers a node reserves at once. It exceeds what any
// one transaction spends.
const blockSize = 4096

var errSpent = errors.New("the reserved numbers are spent")

// Generator hands out codes that no other node will.
type Generator struct {
	db          *database.DB
	permutation *permutation

	reserving sync.Mutex // Held across the reservation, which mu must not be.
	mu        sync.Mutex
	next, end uint64
}

// NewGenerator returns a minter of codes in the given format.
func NewGenerator(db *database.DB, format Format) (*Generator, error) {
	p, err := newPermutation(db.Instance.CodeKey, format)
	return &Generator{db: db, permutation: p}, err
}

// Write is DB.Write for a transaction that calls Next. A reservation has to
// commit on its own, so when the numbers run out change is run again after one.
func (m *Generator) Write(ctx context.Context, change func(*database.Tx) error) error {
	for {
		if err := m.db.Write(ctx, change); !errors.Is(err, errSpent) {
			return err
		}
		if err := m.reserve(ctx); err != nil {
			return err
		}
	}
}

// Next returns a code that was never minted before. An alias may still have taken it.
func (m *Generator) Next() (Spelling, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.next < m.end {
		code, ok := m.permutation.code(m.next)
		if !ok {
			return Spelling{}, fault.New(fault.Unavailable,
				"Every code of %d characters is in use. Raise LINNET_CODE_LENGTH.", m.permutation.Length)
		}
		m.next++
		if !Reserved(code) {
			return Spelling{Text: code, AnyCase: m.permutation.Alphabet == Base36}, nil
		}
	}
	return Spelling{}, errSpent
}

func (m *Generator) reserve(ctx context.Context) error {
	m.reserving.Lock()
	defer m.reserving.Unlock()
	m.mu.Lock()
	refilled := m.next < m.end
	m.mu.Unlock()
	if refilled {
		return nil
	}
	var end uint64
	err := m.db.Write(ctx, func(tx *database.Tx) error {
		const reserve = `UPDATE instances SET next_code = next_code + $1 RETURNING next_code`
		return tx.SQL.QueryRowContext(ctx, reserve, blockSize).Scan(&end)
	})
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.next, m.end = end-blockSize, end
	return nil
}
