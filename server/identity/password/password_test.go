package password

import (
	"context"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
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
		"café": true, "cafe\u0301": true, "Café": false, "café  ": false, "": false,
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
	release := occupy(t, hasher)
	results := make(chan error)
	for range guesses {
		go func() {
			_, err := hasher.Matches(t.Context(), "ada", cheapHash, "wrong")
			results <- err
		}()
	}
	// All of them pass the first check and queue before any is counted.
	for hasher.slots.Waiting() < guesses {
		time.Sleep(time.Millisecond)
	}
	release()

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
	occupy(t, hasher)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := hasher.Matches(ctx, "ada", cheapHash, "guess")
	if !fault.Is(err, fault.Unavailable) || hasher.slots.Waiting() != 0 || hasher.slots.Held() != 1 {
		t.Fatalf("error %v, %d waiting, %d slots taken", err, hasher.slots.Waiting(), hasher.slots.Held())
	}
}

// occupy leaves the hasher with one slot, and takes it.
func occupy(t *testing.T, hasher *Hasher) (release func()) {
	hasher.slots = newSlots(1)
	release, err := hasher.slots.Acquire(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return release
}

func TestAFullQueueOfOneAddressRefusesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hasher := NewHasher(nil, ratelimit.Guesses{})
		release := occupy(t, hasher)
		turns := make(chan string, maxWaiting+2)
		wait := func(address string) {
			release, err := hasher.acquire(ratelimit.WithSource(t.Context(), netip.MustParseAddr(address)))
			if err != nil {
				turns <- "refused " + address
				return
			}
			turns <- address
			release()
		}
		for range maxWaiting + 1 {
			go wait("192.0.2.1")
		}
		synctest.Wait()
		go wait("192.0.2.2")
		synctest.Wait()
		release()
		synctest.Wait()
		for _, want := range []string{"refused 192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.1"} {
			if got := <-turns; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}
