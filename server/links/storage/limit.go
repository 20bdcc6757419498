// Package storage says how much an account may store. The link package counts the bytes, and refuses what does not
// fit. Limits are read from the database whenever they are needed, so a change holds on all nodes at once.
package storage

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// The sizes that a limit can have. The smallest catches a number whose unit was forgotten.
const (
	minLimit = 1 << 10
	maxLimit = 1 << 50
)

// Limit is what an admin sets for an account or for the server: a size, None or Default.
type Limit struct {
	bytes int64
	set   bool
}

var (
	// Default makes an account follow the server's default, and the server follow the built-in one.
	Default = Limit{}
	// None allows any amount.
	None = Limit{set: true}
)

var errSize = fault.At("limit", fault.Invalid, "A storage limit must be from 1 KiB to 1 PiB.")

// Size returns the limit of so many bytes, or a fault.
func Size(bytes int64) (Limit, error) {
	if bytes < minLimit || bytes > maxLimit {
		return Limit{}, errSize
	}
	return Limit{bytes: bytes, set: true}, nil
}

// ParseLimit reads "none", "default", or a size such as "500MiB" or "2 GB".
func ParseLimit(text string) (Limit, error) {
	switch text {
	case "none":
		return None, nil
	case "default":
		return Default, nil
	}
	bytes, err := humanize.ParseBytes(text)
	if err != nil {
		return Limit{}, fault.At("limit", fault.Invalid, "Give a size such as 500MiB, or “none” or “default”.")
	}
	return Size(int64(min(bytes, maxLimit+1)))
}

// Column returns the limit as it is stored: nil for Default, and 0 for None.
func (l Limit) Column() *int64 {
	if !l.set {
		return nil
	}
	return &l.bytes
}

// String returns the limit in the words that ParseLimit reads.
func (l Limit) String() string {
	switch l {
	case Default:
		return "default"
	case None:
		return "none"
	default:
		return FormatBytes(l.bytes)
	}
}

// FormatBytes returns a size for people to read, such as "1.5 MiB" or "4 KiB".
func FormatBytes(bytes int64) string {
	return strings.Replace(humanize.IBytes(uint64(max(0, bytes))), ".0 ", " ", 1)
}
