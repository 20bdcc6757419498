// Package password hashes and checks the passwords of accounts and links.
package password

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

const (
	maxBytes = 1024
	// maxWait and maxWaiting bound each caller's queue in front of the hasher.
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

// standardMemoryKiB is the memory that a hash fills, which is what makes it slow.
const standardMemoryKiB = 19 * 1024

func newHash(memoryKiB uint32) hash {
	h := hash{memoryKiB: memoryKiB, passes: 2, threads: 1, salt: make([]byte, 16)}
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
// all the memory nor the cores that redirects need. Callers take turns, so a burst delays only its sender.
type Hasher struct {
	// MemoryKiB, unless it is 0, replaces the standard cost of new passwords. It is for tests.
	MemoryKiB uint32

	slots   *fair.Semaphore
	rate    *ratelimit.Limiter
	guesses ratelimit.Guesses
}

// NewHasher returns a hasher with queues of its own. Every hash counts against the source's rate.
func NewHasher(rate *ratelimit.Limiter, guesses ratelimit.Guesses) *Hasher {
	return &Hasher{slots: newSlots(min(4, max(1, fair.Cores()/2))), rate: rate, guesses: guesses}
}

// newSlots lets one caller use every slot. A hash is short, so another caller's turn comes soon.
func newSlots(n int64) *fair.Semaphore {
	return fair.NewSemaphore(fair.Limits{Resource: "password hashers", Total: n, PerCaller: n, MaxWaiting: maxWaiting})
}

func (h *Hasher) cost() uint32 { return cmp.Or(h.MemoryKiB, standardMemoryKiB) }

// Hash checks a chosen password and returns its hash as a PHC string.
func (h *Hasher) Hash(ctx context.Context, field, password string, minLength int) (string, error) {
	if utf8.RuneCountInString(password) < minLength {
		return "", fault.At(field, fault.Invalid, "A password needs at least %d characters.", minLength)
	}
	if len(password) > maxBytes {
		return "", fault.At(field, fault.Invalid, "A password can have at most 1,024 bytes.")
	}
	release, err := h.acquire(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	created := newHash(h.cost())
	created.key = created.derive(password)
	return created.String(), nil
}

// Rehash is Hash for a password that replaces the one with the hash old. It returns old if the two are the same.
// That is no guess, because the caller may choose the password.
func (h *Hasher) Rehash(ctx context.Context, field, password, old string) (string, error) {
	if stored, ok := parse(old); ok && len(password) <= maxBytes {
		release, err := h.acquire(ctx)
		if err != nil {
			return "", err
		}
		same := subtle.ConstantTimeCompare(stored.derive(password), stored.key) == 1
		release()
		if same {
			return old, nil
		}
	}
	return h.Hash(ctx, field, password, 1)
}

// Digest returns a hash that is as slow to guess as a password's, and is always the same for one secret and salt.
func (h *Hasher) Digest(ctx context.Context, secret, salt []byte) ([]byte, error) {
	release, err := h.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	salted := newHash(standardMemoryKiB)
	salted.salt = salt
	return salted.derive(base64.RawStdEncoding.EncodeToString(secret)), nil
}

// Matches reports whether phc is the hash of password, and limits wrong guesses at
// the subject. An empty phc matches nothing but takes as long, which hides whether
// an account exists. Guesses count against one hash, so a new password ends a lock-out on every node.
func (h *Hasher) Matches(ctx context.Context, subject, phc, password string) (bool, error) {
	stored, ok := parse(phc)
	if phc == "" {
		stored = newHash(h.cost())
	} else if !ok {
		return false, errors.New("a stored password hash is malformed")
	}
	subject += " " + phc
	source := ratelimit.Source(ctx)
	if err := h.guesses.Check(source, subject); err != nil || len(password) > maxBytes {
		return false, err
	}
	release, err := h.acquire(ctx)
	if err != nil {
		return false, err
	}
	defer release()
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

// acquire waits in the caller's queue for a free slot. A visitor's request has no caller, so it counts as its address.
func (h *Hasher) acquire(ctx context.Context) (release func(), _ error) {
	source := ratelimit.Source(ctx)
	if err := h.rate.Take(source, 1); err != nil {
		return nil, err
	}
	if fair.CallerOf(ctx) == fair.Node {
		ctx = fair.WithCaller(ctx, fair.Address(source))
	}
	release, err := h.slots.AcquireWithin(ctx, 1, maxWait)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "Too many passwords are being checked at once. Try again in a moment.")
	}
	return release, nil
}

// Usage reports the hashes that are running.
func (h *Hasher) Usage() fair.Usage { return h.slots.Usage() }

// IsHash reports whether phc is a hash that Matches can check.
func IsHash(phc string) bool {
	_, ok := parse(phc)
	return ok
}
