package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

const (
	keyedReplace = `mutation($key: String, $find: String! = "a.test") {
		linksReplace(input: {find: $find, replace: "www.a.test"}, requestKey: $key) {
			replacementId changed skipped userErrors { code field } } }`
	keyedUndo = `mutation($key: String, $id: ID!) {
		linksReplaceUndo(replacementId: $id, requestKey: $key) { changed skipped userErrors { code field } } }`
	keyedCreate = `mutation($key: String, $input: LinkCreateInput!) {
		linkCreate(input: $input, requestKey: $key) { created link { id } userErrors { code field } } }`
	keyedBatch = `mutation($key: String, $inputs: [LinkCreateInput!]!) {
		linksCreate(inputs: $inputs, requestKey: $key) {
			results { created link { id } userErrors { code field } } userErrors { code field } } }`
	refusedKey = "INVALID requestKey"
)

// nodesOf returns a server, and on PostgreSQL a second one on the same database.
func nodesOf(t *testing.T, storage config.Storage) []*Server {
	nodes := []*Server{Start(t, storage)}
	if storage.DatabaseURL != "" {
		nodes = append(nodes, Start(t, config.Storage{DatabaseURL: storage.DatabaseURL, DataDir: t.TempDir()}))
	}
	return nodes
}

// sendAtOnce sends one request several times at once, to all nodes, and returns the answer, which must always be the
// same.
func sendAtOnce(t *testing.T, nodes []*Server, owner *Client, query string, vars Vars) gjson.Result {
	t.Helper()
	answers := Concurrently(4, func(i int) string { return nodes[i%len(nodes)].As(owner.Token).Try(query, vars).Body })
	Equal(t, CountEach(answers), map[string]int{answers[0]: len(answers)})
	NotContains(t, answers[0], `"errors"`)
	return gjson.Get(answers[0], "data.*")
}

func TestRetriedReplacementActsOnce(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := nodesOf(t, storage)
		s := nodes[0]
		owner := s.SignUp("owner")
		createTagged(owner)

		first := sendAtOnce(t, nodes, owner, keyedReplace, Vars{"key": "one"})
		Equal(t, first.Get("changed").Int(), taggedLinks)
		Equal(t, owner.Do(keyedReplace, Vars{"key": "one"}).Raw, first.Raw)
		Equal(t, s.Rows(replacedLinks), taggedLinks)
		Equal(t, UserError(owner.Do(keyedReplace, Vars{"key": "one", "find": "test"})), refusedKey)
		id := first.Get("replacementId").Str
		Equal(t, UserError(owner.Do(keyedUndo, Vars{"key": "one", "id": id})), refusedKey)

		undone := sendAtOnce(t, nodes, owner, keyedUndo, Vars{"key": "two", "id": id})
		Equal(t, undone.Get("[changed,skipped]").Raw, fmt.Sprintf("[%d,0]", taggedLinks))
		Equal(t, owner.Do(keyedUndo, Vars{"key": "two", "id": id}).Raw, undone.Raw)

		// Finding nothing is a result too.
		nothing := Vars{"key": "three", "find": "b.test"}
		Equal(t, owner.Do(keyedReplace, nothing).Get("changed").Int(), 0)
		owner.Create(Vars{"url": "https://b.test/"})
		Equal(t, owner.Do(keyedReplace, nothing).Get("changed").Int(), 0)
		Equal(t, s.Rows(replacedLinks), 0)
	})
}

func TestRetryGetsTheResultOfAnInterruptedReplacement(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		createTagged(owner)
		key := Vars{"key": "one"}
		holdJobs(s, 1)
		for range 2 {
			response := owner.Try(keyedReplace, key)
			Equal(t, response.Code(), "UNAVAILABLE")
			Contains(t, response.Body, "Try again")
		}
		Equal(t, s.Rows("jobs"), 1)
		s.Stop()
		releaseJobs(t, storage)

		s = Start(t, storage)
		owner = s.As(owner.Token)
		result := owner.Do(keyedReplace, key)
		Equal(t, result.Get("changed").Int(), taggedLinks)
		Equal(t, s.Rows(replacedLinks), taggedLinks)
		s.Exec("DELETE FROM jobs")
		Equal(t, owner.Do(keyedReplace, key).Raw, result.Raw)
	})
}

func TestRetriedCreationActsOnce(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := nodesOf(t, storage)
		s := nodes[0]
		owner := s.SignUp("owner")
		for i, input := range []Vars{
			{"url": "https://a.test/", "reuse": false},
			{"url": "https://a.test/", "reuse": false, "alias": "sale"},
			{"url": "https://a.test/", "password": "open sesame"},
		} {
			payload := sendAtOnce(t, nodes, owner, keyedCreate, Vars{"key": fmt.Sprint(i), "input": input})
			Equal(t, payload.Get("created").Bool(), true)
			Equal(t, s.Rows("links"), i+1)
		}
		create := func(c *Client, key string, input Vars) string {
			return UserError(c.Do(keyedCreate, Vars{"key": key, "input": input}))
		}
		another := Vars{"url": "https://a.test/", "reuse": false}
		Equal(t, create(owner, "2", Vars{"url": "https://a.test/", "password": "open barley"}), refusedKey)
		Equal(t, create(owner, "0", Vars{"url": "https://b.test/", "reuse": false}), refusedKey)
		for _, malformed := range []string{"a b", "é", strings.Repeat("k", 256)} {
			Equal(t, create(owner, malformed, another), refusedKey)
		}
		cannotRead, _ := owner.NewToken("Script", "CREATE")
		Equal(t, create(cannotRead, "0", another), refusedKey)
		Equal(t, s.Rows("links"), 3)

		// A refusal does not use a key up, and each account has its own.
		Equal(t, create(owner, "3", Vars{"url": "javascript:1"}), "INVALID url")
		Equal(t, create(owner, "3", another), "")
		Equal(t, create(s.SignUp("other"), "3", another), "")
		Equal(t, s.Rows("links"), 5)

		owner.Change(Link{ID: "1"}, "linkTrash", "")
		owner.Do(`mutation { linkPurge(id: "1") { purgedId } }`)
		Equal(t, create(owner, "0", another), "NOT_FOUND")
	})
}

func TestRetriedBatchMakesOnlyTheMissingLinks(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		nodes := nodesOf(t, storage)
		s := nodes[0]
		owner := s.SignUp("owner")
		// With so many tags, the links take several transactions.
		tags := make([]string, 50)
		for i := range tags {
			tags[i] = fmt.Sprint("t", i)
		}
		inputs := []Vars{{"url": "javascript:1"}}
		for range 90 {
			inputs = append(inputs, Vars{"url": "https://a.test/", "tags": tags, "reuse": false})
		}
		inputs = append(inputs, Vars{"url": "https://last.test/", "reuse": false})
		batch := Vars{"key": "one", "inputs": inputs}
		if s.DB.Postgres() {
			s.Exec(`ALTER TABLE links ADD CONSTRAINT hold CHECK (url <> 'https://last.test/')`)
		} else {
			s.Exec(`CREATE TRIGGER hold BEFORE INSERT ON links WHEN NEW.url = 'https://last.test/'
				BEGIN SELECT RAISE(ABORT, 'held'); END`)
		}
		Equal(t, owner.Try(keyedBatch, batch).Code(), "INTERNAL")
		Contains(t, s.Log.String(), "request failed")
		s.Log = &Log{} // That error is expected, and would fail the test.
		if made := s.Rows("links"); made == 0 || made > 90 {
			t.Fatalf("the interrupted batch made %d links", made)
		}
		if s.DB.Postgres() {
			s.Exec(`ALTER TABLE links DROP CONSTRAINT hold`)
		} else {
			s.Exec(`DROP TRIGGER hold`)
		}

		payload := sendAtOnce(t, nodes, owner, keyedBatch, batch)
		Equal(t, UserError(payload.Get("results.0")), "INVALID url")
		Equal(t, len(payload.Get("results.#(created==true)#").Array()), 91)
		Equal(t, s.Rows("links"), 91)
	})
}

func TestRequestKeysExpireAndAreBounded(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		request := Vars{"key": "newest", "input": Vars{"url": "https://a.test/", "reuse": false}}
		s.SignUp("other").Do(keyedCreate, request)
		s.Exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10600)
			INSERT INTO request_keys (owner_id, key, fingerprint, result, created_at)
			SELECT 1, 'k' || n, fingerprint, result, created_at FROM numbers, request_keys ORDER BY n`)
		first := owner.Do(keyedCreate, request).Raw

		s.Advance(23 * time.Hour)
		Eventually(t, func() int { return s.Rows("request_keys WHERE owner_id = 1") }, 10_000)
		Equal(t, s.Rows("request_keys WHERE owner_id = 2"), 1)
		Equal(t, owner.Do(keyedCreate, request).Raw, first)

		s.Advance(2 * time.Hour)
		Eventually(t, func() int { return s.Rows("request_keys") }, 0)
		owner.Do(keyedCreate, request)
		Equal(t, s.Rows("links WHERE owner_id = 1"), 2)
	})
}
