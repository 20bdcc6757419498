package password

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

func TestOnlyTheSamePasswordMatches(t *testing.T) {
	hasher := NewHasher(nil, ratelimit.Guesses{})
	phc, err := hasher.Hash(t.Context(), "password", "café", 4)
	if err != nil || !strings.HasPrefix(phc, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("%s, %v", phc, err)
	}
	if again, _ := hasher.Hash(t.Context(), "password", "café", 4); again == phc {
		t.Error("two hashes have the same salt")
	}
	for guess, want := range map[string]bool{
		"café": true, "cafe\u0301": true, "Café": false, "café ": false, "": false,
	} {
		if got, err := hasher.Matches(t.Context(), "ada", phc, guess); got != want || err != nil {
			t.Errorf("%+q gave %v, %v", guess, got, err)
		}
	}
	if got, err := hasher.Matches(t.Context(), "nobody", "", ""); got || err != nil {
		t.Errorf("an empty hash gave %v, %v", got, err)
	}
	if got, err := hasher.Matches(t.Context(), "ada", "café", "café"); got || err == nil {
		t.Errorf("a malformed hash gave %v, %v", got, err)
	}
}

func TestLengthIsCheckedInCharactersAndBytes(t *testing.T) {
	for password, want := range map[string]bool{
		strings.Repeat("é", 7):   false,
		strings.Repeat("é", 512): true,
		strings.Repeat("é", 513): false,
	} {
		_, err := NewHasher(nil, ratelimit.Guesses{}).Hash(t.Context(), "password", password, 8)
		if (err == nil) != want || fault.Is(err, fault.Invalid) == want {
			t.Errorf("%d bytes gave %v", len(password), err)
		}
	}
}

var cheapHash = hash{memoryKiB: 8, passes: 1, threads: 1, salt: []byte("salt"), key: make([]byte, 32)}.String()

func TestCostlyOrMalformedHashesAreRefused(t *testing.T) {
	for _, c := range []struct {
		old, replacement string
		want             bool
	}{
		{"m=8,t=1", "m=65536,t=4", true},
		{"m=8", "m=65537", false},
		{"m=8", "m=08", false},
		{"t=1", "t=5", false},
		{"t=1", "t=0", false},
		{"p=1", "p=2", false},
		{"p=1", "p=0", false},
		{"argon2id", "argon2i", false},
		{"v=19", "v=16", false},
		{"AAAA", "", false},
		{"p=1$", "p=1$" + strings.Repeat("AAAA", 21), false},
	} {
		if phc := strings.Replace(cheapHash, c.old, c.replacement, 1); IsHash(phc) != c.want {
			t.Errorf("IsHash(%s) is not %v", phc, c.want)
		}
	}
}

func TestConcurrentGuessesCannotPassTheLimit(t *testing.T) {
	const guesses, limit = 100, 10
	hasher := NewHasher(nil, ratelimit.New(func() time.Time { return time.Unix(1e9, 0) }).Guesses)
	hasher.slots = make(chan struct{}, 1)
	hasher.slots <- struct{}{}
	results := make(chan error)
	for range guesses {
		go func() {
			_, err := hasher.Matches(t.Context(), "ada", cheapHash, "wrong")
			results <- err
		}()
	}
	// All of them pass the first check and queue before any is counted.
	for hasher.waiting.Load() < guesses {
		time.Sleep(time.Millisecond)
	}
	hasher.release()

	checked := 0
	for range guesses {
		if !fault.Is(<-results, fault.RateLimited) {
			checked++
		}
	}
	if checked != limit {
		t.Fatalf("%d guesses were checked", checked)
	}
}

func TestACancelledRequestLeavesTheQueue(t *testing.T) {
	hasher := NewHasher(nil, ratelimit.Guesses{})
	for range cap(hasher.slots) {
		hasher.slots <- struct{}{}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := hasher.Matches(ctx, "ada", cheapHash, "guess")
	if !fault.Is(err, fault.Unavailable) || hasher.waiting.Load() != 0 || len(hasher.slots) != cap(hasher.slots) {
		t.Fatalf("error %v, %d waiting, %d slots taken", err, hasher.waiting.Load(), len(hasher.slots))
	}
}
