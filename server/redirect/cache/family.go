package cache

import (
	"container/list"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// longBytes is the size above which a link's texts are read apart from its codes, and shared between them.
const longBytes = 2 << 10

// lookup names an entry of the cache: a whole family, or with an address, what that one address means in it.
type lookup struct{ name, address string }

// family is the unit of caching. Nearly always it has all the codes that share a shortcode.Family, and their
// twins, so that every spelling of an address hits the same entry. Its name is their shortcode.Group.
//
// A family that is large, or that has several owners, is split: each address has an entry of its own, with the one
// target that it matches, or none. So nobody can make another owner's entry heavy.
type family struct {
	lookup
	targets []Target
	// visited is set by visits, and cleared by the store as it looks for something to evict.
	visited atomic.Bool
	first   [1]Target // Backs targets while there is only one.
	ownerID int64

	// The store's lock guards these.
	tier    *tier
	element *list.Element
}

// newFamily puts all that a redirect reads into two allocations: the family with its first target, and one string for
// the texts. With many links in use, CPU cache misses are most of what a lookup costs.
func newFamily(key lookup, ownerID int64, targets []Target) *family {
	f := &family{lookup: lookup{key.name, strings.Clone(key.address)}, ownerID: ownerID}
	if len(targets) != 1 || len(targets[0].Location[0]) > longBytes {
		f.name = strings.Clone(key.name) // It may be part of a long request line.
		f.targets = targets
		return f
	}
	t := targets[0]
	texts := key.name + t.Text + t.Location[0]
	nameEnd := len(key.name)
	textEnd := nameEnd + len(t.Text)
	f.name = texts[:nameEnd]
	t.Text = texts[nameEnd:textEnd]
	t.Location[0] = texts[textEnd:]
	f.first[0] = t
	f.targets = f.first[:]
	return f
}

func (f *family) bytes() int64 {
	const overhead = 240 // The family's own fields, and its places in the store.
	size := overhead + len(f.name) + len(f.address)
	for i := range f.targets {
		t := &f.targets[i]
		size += int(unsafe.Sizeof(*t)) + len(t.Text) + len(t.Location[0])
		if t.Controls != nil {
			size += int(unsafe.Sizeof(*t.Controls)) + t.Controls.Bytes
		}
	}
	return int64(size)
}

// isOtherSpelling reports whether this is a split family's entry for an address that is not exactly one of its codes.
func (f *family) isOtherSpelling() bool {
	return f.address != "" && (len(f.targets) == 0 || f.targets[0].Text != f.address)
}

func (f *family) match(address string) *Target {
	i := shortcode.Match(address, f.targets, func(t *Target) shortcode.Spelling { return t.Spelling })
	if i < 0 {
		return nil
	}
	return &f.targets[i]
}
