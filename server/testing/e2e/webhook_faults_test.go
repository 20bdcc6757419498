package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/hooktest"
	"github.com/linnetlinks/linnet/server/testing/apptest/mailtest"
)

func TestWebhookOutage(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.Freeze()
		owner := s.SignUp("ada")
		dead, hung, healthy := newHook(t, owner, Vars{}), newHook(t, owner, Vars{}), newHook(t, owner, Vars{})
		dead.AnswerWith(http.StatusServiceUnavailable)
		hung.AnswerWith(hooktest.Hang)
		numberedLinks(owner, "", 300)
		Eventually(t, healthy.Taken, 300)
		hung.call("webhookDelete", "", "")
		Eventually(t, func() bool { return dead.read("failingSince").Get("failingSince").Str != "" }, true)
		awaitRest(t, s)
		attempts, rows := dead.Count(), s.Rows("webhook_deliveries WHERE webhook_id = "+dead.id)
		if attempts > 16 || rows > 100 {
			t.Errorf("a dead receiver has cost %d attempts and %d rows", attempts, rows)
		}

		dead.Answer(func(_ hooktest.Request, header http.Header) int {
			header.Set("Retry-After", "600")
			return http.StatusTooManyRequests
		})
		before := dead.Count()
		s.Advance(4 * time.Second)
		Eventually(t, dead.Count, before+1)
		awaitRest(t, s)
		dead.AnswerWith(http.StatusOK)
		s.Advance(9 * time.Minute)
		owner.Create(Vars{"url": pageURL + "later"})
		Eventually(t, healthy.Taken, 301)
		Equal(t, dead.Count(), before+1)
		s.Advance(time.Minute)
		dead.awaitDeliveries("DELIVERED", 301)
		Equal(t, []int{dead.Taken(), healthy.Count()}, []int{301, 301})
		Equal(t, dead.read("state failingSince").Raw, `{"state":"ACTIVE","failingSince":null}`)
	}, hooktest.Allow)
}

func TestWebhookGoesOnPastRefusedEvents(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.Freeze()
		owner := s.SignUp("ada")
		h := newHook(t, owner, Vars{})
		h.Answer(func(r hooktest.Request, _ http.Header) int {
			if strings.Contains(r.Raw, "refused") {
				return http.StatusInternalServerError
			}
			return http.StatusOK
		})
		numberedLinks(owner, "refused", 20)
		Eventually(t, h.Count, 20)
		s.Advance(time.Second)
		numberedLinks(owner, "taken", 5)
		h.awaitDeliveries("DELIVERED", 5)
		for attempts := 2; attempts <= 5; attempts++ {
			awaitRest(t, s)
			s.Advance(20 * time.Hour)
			Eventually(t, h.Count, 5+20*attempts)
		}
		h.awaitDeliveries("FAILED", 20)
		Equal(t, h.state(), "ACTIVE")
		h.AnswerWith(http.StatusBadRequest)
		h.call("webhookTest", "", "")
		h.awaitDeliveries("FAILED", 21)
		h.AnswerWith(http.StatusOK)
		h.call("webhookReplayFailed", "", "")
		h.awaitDeliveries("DELIVERED", 26)
	}, hooktest.Allow)
}

func TestWebhookIsSwitchedOff(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		smtp := mailtest.Start(t, mailtest.Options{})
		s := Start(t, storage, smtp.Flags(hooktest.Allow)...)
		admin := s.SignUp("admin")
		owner := s.SignUp("ada").NewTeam("Press")
		s.Exec(`UPDATE users SET email = 'ada@example.com' WHERE id = $1`, owner.UserID())
		gone, dead := newHook(t, owner, Vars{}), newHook(t, owner, Vars{})
		gone.AnswerWith(http.StatusGone)
		dead.AnswerWith(http.StatusNotFound)
		owner.Create(Vars{"url": pageURL})
		Eventually(t, gone.state, "FAILED")
		notice := smtp.Next("ada@example.com").Body
		Contains(t, notice, "answered 410")
		NotContains(t, notice, "private-path")
		Eventually(t, func() bool { return dead.read("failingSince").Get("failingSince").Str != "" }, true)
		s.Advance(73 * time.Hour)
		Eventually(t, dead.state, "FAILED")
		Contains(t, owner.Do(`{ workspace { actions { nodes { detail } } } }`).Raw, "failed for three days")

		var left []*hook
		for _, name := range []string{"demoted", "removed", "disabled", "deleted"} {
			left = append(left, newHook(t, owner.Add(s.SignUp(name), "OWNER"), Vars{}))
		}
		owner.SetRole(left[0].owner, "EDITOR")
		Equal(t, left[0].owner.Do(`{ workspace { stoppedWebhooks } }`).Raw, `{"stoppedWebhooks":0}`)
		owner.Remove(left[1].owner)
		admin.Do(`mutation { userSetDisabled(id: "` + left[2].owner.UserID() + `", disabled: true) { __typename } }`)
		left[3].owner.Do(`mutation { accountDelete(password: "` + Password + `") { __typename } }`)
		owner.Create(Vars{"url": pageURL + "later"})
		for _, h := range left {
			h.owner = owner
			Eventually(t, h.state, "CREATOR_LEFT")
			Equal(t, h.Count(), 0)
		}
		Equal(t, owner.Do(`{ workspace { stoppedWebhooks } }`).Raw, `{"stoppedWebhooks":6}`)
		Equal(t, left[0].call("webhookSetEnabled", "enabled: true", "webhook { creatorName }").
			Get("webhook.creatorName").Str, "ada")
		Eventually(t, left[0].Taken, 1)

		// The feed has dropped the second event.
		s.Exec(`DELETE FROM events WHERE owner_id = $1`, owner.WorkspaceID)
		dead.AnswerWith(http.StatusOK)
		dead.call("webhookSetEnabled", "enabled: true", "")
		owner.Create(Vars{"url": pageURL + "last"})
		dead.awaitDeliveries("DELIVERED", 2)
		Contains(t, dead.read(`deliveries(state: FAILED) { nodes { error } }`).Raw, "could send them: 1.")

		owner.Do(`mutation { workspaceDelete(name: "Press") { __typename } }`)
		Eventually(t, func() int { return s.Rows("webhooks", "webhook_deliveries") }, 0)
	})
}

func TestWebhookSurvivesAKillAndARestore(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		process := Serve(t, storage, hooktest.Allow)
		owner := process.SignUp("ada")
		h := newHook(t, owner, Vars{})
		h.AnswerWith(hooktest.Hang)
		numberedLinks(owner, "", 150)
		Eventually(t, func() bool { return h.Count() > 0 }, true)
		_ = process.Stop(os.Kill) // The error is the signal.
		file, restored := filepath.Join(t.TempDir(), "linnet.backup"), config.Storage{DataDir: t.TempDir()}
		Contains(t, runOnFile(t, storage, "backup", file), "0 Wrote")
		Contains(t, runOnFile(t, restored, "restore", file), "0 Restored")

		for _, storage := range []config.Storage{storage, restored} {
			ids := map[string]bool{}
			h.Answer(func(r hooktest.Request, _ http.Header) int {
				ids[r.Get("id").Str] = true
				return http.StatusOK
			})
			s := Start(t, storage, hooktest.Allow)
			s.Advance(16 * time.Second) // The killed process's lease.
			Eventually(t, func() int { return s.Rows("webhook_deliveries WHERE state = 'DELIVERED'") }, 150)
			s.Stop()
			h.AnswerWith(http.StatusOK)
			Equal(t, len(ids), 150)
		}
	})
}

func TestWebhookOnSeveralNodes(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t)
	first, second := Start(t, storage, hooktest.Allow), Start(t, AnotherNode(t, storage), hooktest.Allow)
	owner := first.SignUp("ada")
	h := newHook(t, owner, Vars{})
	numberedLinks(owner, "first", 800)
	numberedLinks(owner.On(second.Site), "second", 800)
	// Beside other tests, sending all of them can take longer than one wait.
	for taken := 200; taken <= 1600; taken += 200 {
		Eventually(t, func() int { return min(h.Taken(), taken) }, taken)
	}
	awaitRest(t, first)
	Equal(t, h.Count(), 1600)
	Eventually(t, func() bool { return first.Rows("webhook_deliveries") < 1600 }, true)

	first.Stop()
	owner.On(second.Site).Create(Vars{"url": pageURL})
	Eventually(t, h.Taken, 1601)
	awaitRest(t, second)

	second.Exec(`UPDATE webhook_deliveries SET last_attempt_at = $1`, time.Now().Add(-31*24*time.Hour))
	restarted := Start(t, storage)
	Eventually(t, func() int { return restarted.Rows("webhook_deliveries") }, 0)
}
