package link

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/ent"
)

func TestParseTags(t *testing.T) {
	numbered := func(n int) (names []string) {
		for i := range n {
			names = append(names, fmt.Sprintf("%03d", i))
		}
		return names
	}
	for _, c := range []struct {
		given, want []string
		problem     string
	}{
		{given: []string{" ", ""}},
		{given: []string{"b", " A ", "C"}, want: []string{"A", "b", "C"}},
		{given: []string{"Straße", "STRASSE", "é", "E\u0301"}, want: []string{"Straße", "é"}},
		{given: []string{"two\nlines"}, want: []string{"two lines"}},
		{given: append(numbered(MaxTags), "000"), want: numbered(MaxTags)},
		{given: numbered(MaxTags + 1), problem: "at most 50 tags"},
		{given: []string{strings.Repeat("é", MaxTagLength+1)}, problem: "65 characters"},
		{given: []string{"a\x00"}, problem: "control character"},
	} {
		got, err := parseTags("tags", c.given)
		refused := err != nil && c.problem != "" && strings.Contains(err.Error(), c.problem)
		if !slices.Equal(got, c.want) || !refused && (err != nil || c.problem != "") {
			t.Errorf("%.60q: got %q, %v", c.given, got, err)
		}
	}
}

func TestTagChangesKeepCountsAndTaggingsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	names := []string{"a", "b", "c"}
	randomState := func(id int64) *ent.Link {
		l := &ent.Link{ID: id}
		for _, name := range names {
			if random.IntN(2) == 0 {
				l.TagNames = append(l.TagNames, []string{name, strings.ToUpper(name)}[random.IntN(2)])
			}
		}
		if random.IntN(3) == 0 {
			l.TrashedAt = &time.Time{}
		}
		return l
	}
	for range 300 {
		u := &unitOfWork{}
		for id := range int64(4) {
			p := &pendingLink{link: randomState(id)}
			if id > 0 {
				p.before = randomState(id)
			}
			u.pending = append(u.pending, p)
		}
		changes := u.tagChanges()
		for _, name := range names {
			has := func(l *ent.Link) bool { return l != nil && slices.Contains(tagKeys(l.TagNames), name) }
			var want tagChange
			for _, p := range u.pending {
				if has(p.link) && !has(p.before) {
					want.added = append(want.added, p.link.ID)
				} else if has(p.before) && !has(p.link) {
					want.removed = append(want.removed, p.link.ID)
				}
				if has(p.link) && !isTrashed(p.link) {
					want.counts.links++
				}
				if has(p.before) && !isTrashed(p.before) {
					want.counts.links--
				}
			}
			if !reflect.DeepEqual(changes[name], want) {
				t.Fatalf("tag %s: got %+v, want %+v", name, changes[name], want)
			}
		}
	}
}
