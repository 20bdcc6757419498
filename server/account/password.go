package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/server/fault"
)

const (
	minPasswordLength = 8
	maxPasswordBytes  = 1024
	// maxHashWait bounds the queue in front of the hasher.
	maxHashWait = 10 * time.Second
)

// cost is an argon2id setting. It is stored with each hash, so it can be raised.
type cost struct {
	memoryKiB, passes uint32
	threads           uint8
}

var currentCost = cost{memoryKiB: 19 * 1024, passes: 2, threads: 1}

const costFormat = "m=%d,t=%d,p=%d"

// hasher runs a few hashes at a time, so that a crowd of sign-ins takes neither
// all the memory nor the cores that redirects need.
type hasher struct{ slots chan struct{} }

func newHasher() *hasher {
	return &hasher{slots: make(chan struct{}, min(4, max(1, runtime.GOMAXPROCS(0)/2)))}
}

// hashNew checks a chosen password and returns its hash as a PHC string.
func (h *hasher) hashNew(ctx context.Context, field, password string) (string, error) {
	if utf8.RuneCountInString(password) < minPasswordLength {
		return "", fault.At(field, fault.Invalid, "A password needs at least %d characters.", minPasswordLength)
	}
	if len(password) > maxPasswordBytes {
		return "", fault.At(field, fault.Invalid, "A password can have at most 1,024 bytes.")
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	key, err := h.derive(ctx, password, salt, currentCost)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version,
		currentCost.memoryKiB, currentCost.passes, currentCost.threads, encode(salt), encode(key)), nil
}

// matches reports whether hash was made from password. An empty hash matches
// nothing but takes as long, which hides whether an account exists.
func (h *hasher) matches(ctx context.Context, hash, password string) (bool, error) {
	if len(password) > maxPasswordBytes {
		return false, nil
	}
	if hash == "" {
		_, err := h.derive(ctx, password, make([]byte, 16), currentCost)
		return false, err
	}
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return false, errors.New("a stored password hash is malformed")
	}
	var stored cost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &stored.memoryKiB, &stored.passes, &stored.threads)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return false, fmt.Errorf("a stored password hash is malformed: %w", err)
	}
	got, err := h.derive(ctx, password, salt, stored)
	return err == nil && subtle.ConstantTimeCompare(got, want) == 1, err
}

func (h *hasher) derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
		// Keyboards differ in how they compose accents.
		return argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.threads, 32), nil
	case <-ctx.Done():
		return nil, fault.New(fault.Unavailable, "Too many people are signing in at once. Try again in a moment.")
	}
}
