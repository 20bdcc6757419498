package search_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	. "github.com/linnetlinks/linnet/server/testing/apptest"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// An account is very large once its texts do not fit the index, so a small index makes one of a few hundred links.
func TestSearchAgreesWithAModelInMemoryAndInTheDatabase(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		const maxIDs = 20
		owner := s.SignUp("owner")
		ownerID := owner.Do(`{ viewer { id } }`).Get("id").Int()
		vocabulary := []string{"Ärger", "100%", "a_b", `back\slash`, "Straße", "菜單", "rarę"}
		searches := [][]string{
			{"ärGER"}, {"0%"}, {"%"}, {"a_b"}, {"a_c"}, {`k\s`}, {"ASSE"}, {"菜", "ÄRGER"}, {"rarę", "100%"}, {"nö"},
		}
		s.SignUp("stranger").Create(Vars{"url": "https://example.com/", "title": strings.Join(vocabulary, " ")})

		random := rand.New(rand.NewPCG(4, 4))
		randomTitle := func() string {
			return vocabulary[random.IntN(len(vocabulary))] + " " + vocabulary[random.IntN(len(vocabulary))]
		}
		titles, trashed := map[string]string{}, map[string]bool{}
		indexes := map[string]*search.Index{
			"always fits":                  search.NewIndex(s.DB, 1<<20),
			"outgrown by the second round": search.NewIndex(s.DB, 30_000),
			"never fits":                   search.NewIndex(s.DB, 1000),
		}
		for round := range 3 {
			var added []string
			ids := owner.CreateMany(100, func(i int) Vars {
				added = append(added, randomTitle())
				alias := fmt.Sprint(round, "-", i) // A generated code could contain a search's letters by chance.
				return Vars{"url": "https://example.com/", "alias": alias, "title": added[i]}
			})
			for i, id := range ids {
				titles[id] = added[i]
			}
			for _, id := range slices.Sorted(maps.Keys(titles))[round*6 : round*6+6] {
				titles[id] = randomTitle()
				owner.Change(Link{ID: id}, "linkUpdate", fmt.Sprintf("input: {title: %q}", titles[id]))
				if random.IntN(2) == 0 {
					trashed[id] = true
					owner.Change(Link{ID: id}, "linkTrash", "")
				}
			}

			for _, words := range searches {
				var want []int64
				wantCount := 0
				for id, title := range titles {
					lacks := func(word string) bool { return !strings.Contains(text.Fold(title), text.Fold(word)) }
					if !slices.ContainsFunc(words, lacks) {
						want = append(want, gjson.Parse(id).Int())
						if !trashed[id] {
							wantCount++
						}
					}
				}
				slices.Sort(want)
				for name, index := range indexes {
					t.Log(round, name, words)
					result, err := index.Search(t.Context(), ownerID, words, maxIDs)
					Must(t, err)
					Equal(t, result.Count, wantCount)
					Equal(t, len(result.IDs), min(len(want), maxIDs+1))
					got := result.IDs
					if len(got) > maxIDs {
						got, err = s.DB.Read.Link.Query().Where(entlink.OwnerID(ownerID), result.Condition()).
							IDs(t.Context())
						Must(t, err)
					}
					Equal(t, slices.Sorted(slices.Values(got)), want)
				}
			}
		}
	})
}

func TestDocumentHoldsAllThatPeopleSearchFor(t *testing.T) {
	l := &ent.Link{ID: 7, Title: "Spring", TagNames: []string{"Print"}, TrashedAt: &time.Time{}}
	l.Edges.Codes = []*ent.Code{{Text: "aB3"}, {Text: "sale"}}
	got := search.NewDocument(l, []string{"https://example.com/caf%C3%A9", "https://example.org/"})
	Equal(t, got, search.Document{LinkID: 7, Trashed: true, Text: "spring\nprint\nab3\nsale\n" +
		"https://example.com/caf%c3%a9\nhttps://example.com/café\nhttps://example.org/"})
}

func TestWordsAreLimited(t *testing.T) {
	for typed, refused := range map[string]bool{
		strings.Repeat("a ", 16):    false,
		strings.Repeat("a ", 17):    true,
		strings.Repeat("a", 40_000): false,
		strings.Repeat("a", 40_001): true,
		"a\x00b":                    true,
	} {
		_, err := search.Words(typed)
		Equal(t, fault.Is(err, fault.BadRequest), refused)
	}
}
