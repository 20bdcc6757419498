// Package password hashes and checks the passwords of accounts and links.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

const (
	maxBytes = 1024
	// maxWait and maxWaiting bound the queue in front of the hasher.
	maxWait    = 10 * time.Second
	maxWaiting = 1000
)

// hash is an argon2id key with the parameters that produced it. The cost is stored, so it can be raised.
type hash struct {
	memoryKiB, passes uint32
	threads           uint8
	salt, key         []byte
}

const phcFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

func newHash() hash {
	h := hash{memoryKiB: 19 * 1024, passes: 2, threads: 1, salt: make([]byte, 16)}
	rand.Read(h.salt)
	return h
}

func (h hash) String() string {
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(phcFormat, h.memoryKiB, h.passes, h.threads, encode(h.salt)+"$"+encode(h.key))
}

// parse refuses a cost that would let an imported hash tie up the server.
func parse(phc string) (h hash, ok bool) {
	var rest string
	_, costErr := fmt.Sscanf(phc, phcFormat, &h.memoryKiB, &h.passes, &h.threads, &rest)
	salt, key, _ := strings.Cut(rest, "$")
	var saltErr, keyErr error
	h.salt, saltErr = base64.RawStdEncoding.DecodeString(salt)
	h.key, keyErr = base64.RawStdEncoding.DecodeString(key)
	wellFormed := errors.Join(costErr, saltErr, keyErr) == nil && h.String() == phc && len(h.key) == 32
	affordable := len(h.salt) <= 64 && h.memoryKiB <= 64*1024 && h.passes >= 1 && h.passes <= 4 && h.threads == 1
	return h, wellFormed && affordable
}

func (h hash) derive(password string) []byte {
	// Keyboards differ in how they compose accents.
	return argon2.IDKey(norm.NFC.Bytes([]byte(password)), h.salt, h.passes, h.memoryKiB, h.threads, 32)
}

// Hasher runs a few hashes at a time, so that a burst of sign-ins takes neither
// all the memory nor the cores that redirects need.
type Hasher struct {
	slots   chan struct{}
	waiting atomic.Int64
	rate    *ratelimit.Limiter
	guesses ratelimit.Guesses
}

// NewHasher returns a hasher with a queue of its own. Every hash counts against the source's rate.
func NewHasher(rate *ratelimit.Limiter, guesses ratelimit.Guesses) *Hasher {
	return &Hasher{slots: make(chan struct{}, min(4, max(1, runtime.GOMAXPROCS(0)/2))), rate: rate, guesses: guesses}
}

// Hash checks a chosen password and returns its hash as a PHC string.
func (h *Hasher) Hash(ctx context.Context, field, password string, minLength int) (string, error) {
	if utf8.RuneCountInString(password) < minLength {
		return "", fault.At(field, fault.Invalid, "A password needs at least %d characters.", minLength)
	}
	if len(password) > maxBytes {
		return "", fault.At(field, fault.Invalid, "A password can have at most 1,024 bytes.")
	}
	if err := h.acquire(ctx); err != nil {
		return "", err
	}
	defer h.release()
	created := newHash()
	created.key = created.derive(password)
	return created.String(), nil
}

// Matches reports whether phc is the hash of password, and limits wrong guesses at
// the subject. An empty phc matches nothing but takes as long, which hides whether
// an account exists.
func (h *Hasher) Matches(ctx context.Context, subject, phc, password string) (bool, error) {
	stored, ok := parse(phc)
	if phc == "" {
		stored = newHash()
	} else if !ok {
		return false, errors.New("a stored password hash is malformed")
	}
	source := ratelimit.Source(ctx)
	if err := h.guesses.Check(source, subject); err != nil || len(password) > maxBytes {
		return false, err
	}
	if err := h.acquire(ctx); err != nil {
		return false, err
	}
	defer h.release()
	// Checked again, because other guesses may have failed while this one was queued.
	if err := h.guesses.Check(source, subject); err != nil {
		return false, err
	}
	matches := subtle.ConstantTimeCompare(stored.derive(password), stored.key) == 1
	if !matches {
		h.guesses.RecordFailure(source, subject)
	}
	return matches, nil
}

// acquire waits for a free slot. The caller must release it, unless there is an error.
func (h *Hasher) acquire(ctx context.Context) error {
	if err := h.rate.Take(ratelimit.Source(ctx), 1); err != nil {
		return err
	}
	defer h.waiting.Add(-1)
	if h.waiting.Add(1) <= maxWaiting {
		ctx, cancel := context.WithTimeout(ctx, maxWait)
		defer cancel()
		select {
		case h.slots <- struct{}{}:
			return nil
		case <-ctx.Done():
		}
	}
	return fault.New(fault.Unavailable, "Too many passwords are being checked at once. Try again in a moment.")
}

func (h *Hasher) release() { <-h.slots }

// IsHash reports whether phc is a hash that Matches can check.
func IsHash(phc string) bool {
	_, ok := parse(phc)
	return ok
}
