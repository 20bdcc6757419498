package link_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func signUpOwners(t *testing.T, s *Server, n int) (clients []*Client, callers []account.Caller) {
	for i := range n {
		client := s.SignUp(fmt.Sprint("owner", i))
		caller, err := s.Accounts.Authenticate(t.Context(), client.Token)
		Must(t, err)
		clients, callers = append(clients, client), append(callers, caller)
	}
	return clients, callers
}

func inputFor(path string) *link.CreateInput {
	return &link.CreateInput{URL: "https://example.com/" + path, Reuse: true}
}

// create fails if it has to wait for long. It passes the API by, which would log the errors that tests cause.
func create(t *testing.T, s *Server, caller account.Caller, input *link.CreateInput) link.Result {
	ctx, cancel := context.WithTimeout(caller.Attribute(t.Context()), 15*time.Second)
	defer cancel()
	return link.One(s.Links.Create(ctx, caller, "", input))
}

// holdTransaction keeps a transaction open after start, until release is called.
func holdTransaction(ctx context.Context, t *testing.T, s *Server, start func(*database.Tx) error) (release func()) {
	started, released, ended := make(chan error), make(chan struct{}), make(chan error)
	go func() {
		ended <- s.DB.Write(ctx, func(tx *database.Tx) error {
			started <- start(tx)
			<-released
			return nil
		})
	}()
	Must(t, <-started)
	return func() {
		close(released)
		Must(t, <-ended)
	}
}

func TestOwnersShareACommitAndNothingElse(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		clients, callers := signUpOwners(t, s, 6)
		clients[0].Create(Vars{"url": "https://example.com/earlier"})
		var inputs []*link.CreateInput
		for i := range callers {
			inputs = append(inputs, inputFor(strings.Repeat("x", 100*(i/2))))
		}
		commits := s.Rows("changes")
		answered, err := s.Links.CreateInOneTransaction(t.Context(), callers, inputs...)
		Must(t, err)
		Equal(t, CountEach(answered), map[bool]int{true: 6})
		Equal(t, s.Rows("changes"), commits+1)

		const wrongSums = `SELECT id FROM users WHERE
			storage_bytes <> (SELECT sum(stored_bytes) FROM links WHERE owner_id = users.id) OR
			text_version <> (SELECT max(version) FROM link_texts WHERE owner_id = users.id)`
		Equal(t, len(numbers(t, s, wrongSums)), 0)
		for i := 1; i < len(clients); i++ {
			found := clients[i].Do(`{ links(filter: {search: "example"}) { nodes { code } } }`).Get("nodes").Array()
			Equal(t, len(found), 1)
			Equal(t, s.Visit("/"+found[0].Get("code").Str).Location(), inputs[i].URL)
		}
	})
}

func TestReuseAndTagsAreExactAmongManyOwners(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		clients, _ := signUpOwners(t, s, 4)
		links := Concurrently(48, func(i int) Link {
			l := clients[i%4].Create(Vars{"url": fmt.Sprint("https://example.com/", i%3), "tags": []string{"a"}})
			// Another connection sees the link, so the answer came after the commit.
			Equal(t, numbers(t, s, `SELECT count(*) FROM codes WHERE text = '`+l.Code+`'`), []int64{1})
			return l
		})
		Equal(t, len(CountEach(links)), 12)
		Equal(t, s.Rows("links"), 12)
		Equal(t, numbers(t, s, `SELECT link_count FROM tags`), []int64{3, 3, 3, 3})
	})
}

func TestStorageLimitsAreExactAmongManyOwners(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		_, callers := signUpOwners(t, s, 4)
		s.Exec(`UPDATE users SET storage_limit = 1 WHERE id <> $1`, callers[3].OwnerID())
		Concurrently(16, func(i int) link.Result { return create(t, s, callers[i%4], inputFor(fmt.Sprint(i))) })
		Equal(t, numbers(t, s, `SELECT count(*) FROM links GROUP BY owner_id ORDER BY owner_id`), []int64{1, 1, 1, 4})
	})
}

func TestALoneCreationTakesOneCommit(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		_, callers := signUpOwners(t, s, 1)
		commits := s.Rows("changes")
		Must(t, create(t, s, callers[0], inputFor("")).Err)
		Equal(t, s.Rows("changes"), commits+1)
	})
}

func TestNobodyWaitsForABusyOwner(t *testing.T) {
	t.Parallel()
	s := Start(t, OnPostgres(t))
	_, callers := signUpOwners(t, s, 2)
	busy, other := callers[0], callers[1]
	ctx := busy.Attribute(t.Context())
	for name, hold := range map[string]func(*database.Tx) error{
		"lock": func(tx *database.Tx) error { return link.LockOwner(ctx, tx, busy.OwnerID()) },
		"row":  func(tx *database.Tx) error { return tx.User.UpdateOne(busy.User).SetDisabled(false).Exec(ctx) },
	} {
		release := holdTransaction(ctx, t, s, hold)
		limited, cancel := context.WithTimeout(ctx, 15*time.Second)
		answered, err := s.Links.CreateInOneTransaction(limited, callers, inputFor(name), inputFor(name))
		cancel()
		var waiting sync.WaitGroup
		var late link.Result
		waiting.Go(func() { late = create(t, s, busy, inputFor(name)) })
		Eventually(t, s.DB.Waiting, 1)
		meanwhile := create(t, s, other, inputFor(name+"/meanwhile"))
		release()
		waiting.Wait()

		Must(t, err)
		Equal(t, answered, []bool{false, true})
		Equal(t, []bool{meanwhile.Created, late.Created}, []bool{true, true})
	}
}

func TestAliasesAndLargeLinksStayOutOfTheSharedTransaction(t *testing.T) {
	t.Parallel()
	s := Start(t, OnPostgres(t))
	clients, _ := signUpOwners(t, s, 1)
	release := holdTransaction(link.AsSharedCaller(t.Context()), t, s, func(*database.Tx) error { return nil })
	defer release()
	clients[0].Create(Vars{"url": "https://example.com/", "alias": "chosen"})
	clients[0].Create(Vars{"url": longURL(0)})
}

func TestOneOwnersErrorFailsNoOther(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		_, callers := signUpOwners(t, s, 4)
		if s.DB.Postgres() {
			s.Exec(`ALTER TABLE links ADD CHECK (url NOT LIKE '%/bad')`)
		} else {
			s.Exec(`CREATE TRIGGER refuse BEFORE INSERT ON links WHEN new.url LIKE '%/bad'
				BEGIN SELECT raise(ABORT, 'refused'); END`)
		}
		inputs := []*link.CreateInput{inputFor("bad"), inputFor("1"), inputFor("2"), inputFor("3")}
		answered, err := s.Links.CreateInOneTransaction(t.Context(), callers, inputs...)
		Must(t, err)
		Equal(t, CountEach(answered), map[bool]int{false: 4})

		s.Exec(`DELETE FROM users WHERE id = $1`, callers[3].OwnerID())
		created := Concurrently(4, func(i int) bool { return create(t, s, callers[i], inputs[i]).Created })
		Equal(t, created, []bool{false, true, true, false})
		Equal(t, s.Rows("links"), 2)
	})
}

func TestAFailedCommitIsNotRepeated(t *testing.T) {
	t.Parallel()
	s := Start(t, OnPostgres(t))
	_, callers := signUpOwners(t, s, 1)
	// Only the first commit fails, so a second attempt would leave a link.
	s.Exec(`CREATE SEQUENCE commits;
		CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN IF nextval(''commits'') = 1 THEN RAISE ''lost''; END IF; RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON links INITIALLY DEFERRED
			FOR EACH ROW EXECUTE FUNCTION fail_once()`)
	Contains(t, fmt.Sprint(create(t, s, callers[0], inputFor("")).Err), "lost")
	Equal(t, s.Rows("links"), 0)
	Equal(t, create(t, s, callers[0], inputFor("")).Created, true)
}

func TestEventsHaveTheTimeOfTheirUnitOfWork(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		owner.Create(Vars{"url": "https://example.com/created"})
		owner.Import("code,url\nimported,https://example.com/imported\n", "")
		const sameTime = `SELECT count(*) FROM link_events e JOIN links l ON l.id = e.link_id AND l.created_at = e.at`
		Equal(t, numbers(t, s, sameTime), []int64{2})
	})
}
