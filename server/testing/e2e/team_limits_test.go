package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/platform/jobs"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func storageUsed(c *Client) int64 { return c.Do(`{ storage { usedBytes } }`).Get("usedBytes").Int() }

func whyNotCreated(c *Client, url string) string {
	return c.TryCreate(Vars{"url": url}).Get("userErrors.0.message").Str
}

func TestTeamsShareTheirOldestOwnersStorage(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		admin, ann, bob := s.SignUp("admin"), s.SignUp("ann"), s.SignUp("bob")
		press, sales := ann.NewTeam("Press"), ann.NewTeam("Sales")
		bobInPress := press.Add(bob, "OWNER")
		admin.Do(`mutation { storageDefaultSet(limit: {kind: SIZE, bytes: 4096}) { __typename } }`)
		ann.Create(Vars{"url": pageURL})
		atHome := storageUsed(ann)
		bobInPress.Create(Vars{"url": pageURL + strings.Repeat("x", 2000)})
		inAll := storageUsed(ann)
		Equal(t, []int64{storageUsed(press), storageUsed(sales), storageUsed(bob)}, []int64{inAll, inAll, 0})

		Contains(t, whyNotCreated(ann, pageURL+"1"), "in teams of which you are the oldest owner")
		Contains(t, whyNotCreated(sales, pageURL), "“Sales” is full: the team counts against its oldest owner, ann,")
		Contains(t, whyNotCreated(ann.NewTeam("Another"), pageURL), "is full")
		Equal(t, bobInPress.Import(pageURL+"1", "").Get("1.storageFull").Bool(), true)
		bob.Create(Vars{"url": pageURL})

		s.Exec(`UPDATE users SET storage_limit = 2048 WHERE id = $1`, press.WorkspaceID)
		Equal(t, []int64{storageUsed(ann), storageUsed(press)}, []int64{atHome, inAll - atHome})
		Contains(t, whyNotCreated(bobInPress, pageURL), "and its limit is 2 KiB")
		Equal(t, whyNotCreated(sales, pageURL), "")

		s.Exec(`UPDATE users SET storage_limit = NULL WHERE id = $1`, press.WorkspaceID)
		bobInPress.Remove(ann)
		Equal(t, whyNotCreated(ann, pageURL+"1"), "")
		Contains(t, whyNotCreated(bobInPress, pageURL), "its oldest owner, bob,")
	})
}

func TestADeletedTeamsCodesGoOnCounting(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ann, bob := s.SignUp("ann"), s.SignUp("bob")
		team := ann.NewTeam("Press")
		team.Create(Vars{"url": pageURL, "alias": "first"})
		team.Do(`mutation { workspaceDelete(name: "Press") { __typename } }`)
		purged := bob.Create(Vars{"url": pageURL, "alias": "other"})
		bob.Change(purged, "linkTrash", "")
		bob.Do(`mutation { linkPurge(id: "` + purged.ID + `") { __typename } }`)
		Equal(t, storageUsed(bob) > 0, true)
		Equal(t, storageUsed(ann), storageUsed(bob))
	})
}

func TestTheRateOfCreationBelongsToThePerson(t *testing.T) {
	s := startWithFrozenClock(t)
	ann := s.SignUp("ann")
	press := ann.NewTeam("Press")
	bob := press.Add(s.SignUp("bob"), "EDITOR")
	press.CreateMany(10_000, func(int) Vars { return Vars{"url": pageURL} })
	for _, spent := range []*Client{press, ann, ann.NewTeam("Sales")} {
		Equal(t, spent.Try(keyedCreate, Vars{"input": Vars{"url": pageURL}}).Code(), "RATE_LIMITED")
	}
	bob.Create(Vars{"url": pageURL})
}

func TestRequestKeysBelongToOnePersonInOneWorkspace(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		ann := s.SignUp("ann")
		press := ann.NewTeam("Press")
		ids := map[string]bool{}
		for i, c := range []*Client{ann, press, ann.NewTeam("Sales"), press.Add(s.SignUp("bob"), "EDITOR")} {
			vars := Vars{"key": "same", "input": Vars{"url": fmt.Sprint(pageURL, i), "reuse": false}}
			first := c.Do(keyedCreate, vars)
			Equal(t, UserError(first), "")
			Equal(t, c.Do(keyedCreate, vars).Raw, first.Raw)
			ids[first.Get("link.id").Str] = true
		}
		Equal(t, len(ids), 4)
		Equal(t, s.Rows("request_keys WHERE owner_id = "+ann.UserID()), 3)
	})
}

func TestJobsBelongToThePersonAndOutlastTheirMembership(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("ann").NewTeam("Press")
		bob := s.SignUp("bob")
		editor, sales := owner.Add(bob, "EDITOR"), bob.NewTeam("Sales")
		createTagged(owner)
		sales.Create(Vars{"url": "https://a.test/"})
		holdJobs(s, 0)
		for range jobs.MaxPerAccount {
			Equal(t, editor.Try(replaceWithWWW).Code(), "UNAVAILABLE")
		}
		Equal(t, sales.Try(replaceWithWWW).Code(), "RATE_LIMITED")
		Equal(t, owner.Try(replaceWithWWW).Code(), "UNAVAILABLE")
		s.Exec(`DELETE FROM jobs WHERE id > (SELECT min(id) FROM jobs)`)
		owner.Remove(editor)
		releaseJobs(t, s.Storage)
		awaitJobs(t, s)
		Equal(t, s.Rows(replacedLinks), taggedLinks)
		Equal(t, s.Rows("link_events WHERE username = 'bob' AND kind = 'UPDATED'"), taggedLinks)
	})
}

func TestAnImportTakesThePersonsSlot(t *testing.T) {
	s := startWithFrozenClock(t)
	s.SignUp("admin")
	ann := s.SignUp("ann")
	press := ann.NewTeam("Press")
	bob := press.Add(s.SignUp("bob"), "EDITOR")
	body, upload := io.Pipe()
	request, err := http.NewRequest(http.MethodPost, s.URL+"/api/import", body)
	Must(t, err)
	request.Header.Set("Authorization", "Bearer "+ann.Token)
	request.Header.Set("Linnet-Workspace", press.WorkspaceID)
	ended := make(chan error, 1)
	go func() {
		response, err := http.DefaultTransport.RoundTrip(request)
		if err == nil {
			err = response.Body.Close()
		}
		ended <- err
	}()
	importAtHome := func() int {
		return s.Send("POST", "/api/import", pageURL, "Authorization", "Bearer "+ann.Token).Status
	}
	Eventually(t, importAtHome, http.StatusTooManyRequests)
	Equal(t, bob.Import(pageURL, "").Get("1.outcome").Str, "new")
	Must(t, upload.Close())
	Must(t, <-ended)
}
