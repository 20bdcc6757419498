package link_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/linnetlinks/linnet/server/testing/apptest"

	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// The status of a link is worked out in Go, and filters by status run in SQL.
func TestStatusAndItsFilterAgree(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		s.Freeze()
		now := database.Timestamp(s.Now())
		s.Advance(now.Sub(s.Now()))
		owner := s.SignUp("owner")
		ids := owner.CreateMany(200, func(i int) Vars { return Vars{"url": fmt.Sprint("https://example.com/", i)} })
		random := rand.New(rand.NewPCG(3, 3))
		times := []*time.Time{nil, nil, new(now.Add(-time.Microsecond)), &now, new(now.Add(time.Microsecond))}
		Must(t, s.DB.Write(t.Context(), func(tx *database.Tx) error {
			var rows []database.Row
			for _, id := range ids {
				rows = append(rows, database.Row{
					entlink.FieldID:          id,
					entlink.FieldEnabled:     random.IntN(6) > 0,
					entlink.FieldBlocked:     random.IntN(8) == 0,
					entlink.FieldBlockReason: "Spam",
					entlink.FieldTrashedAt:   []*time.Time{&now, nil, nil, nil, nil, nil}[random.IntN(6)],
					entlink.FieldStartsAt:    times[random.IntN(len(times))],
					entlink.FieldExpiresAt:   times[random.IntN(len(times))],
					entlink.FieldMaxClicks:   []*int{nil, nil, new(2)}[random.IntN(3)],
					entlink.FieldUsedClicks:  random.IntN(4),
				})
			}
			return tx.Update(t.Context(), entlink.Table, rows)
		}))

		found := 0
		for _, status := range link.Statuses {
			nodes := owner.Do(`{ links(first: 200, filter: {status: [` + string(status) + `]}) {
				nodes { status trashedAt } } }`).Get("nodes").Array()
			Equal(t, len(nodes) > 0, true)
			found += len(nodes)
			for _, node := range nodes {
				got := link.Status(node.Get("status").Str)
				// A blocked link in the trash says BLOCKED, and is listed with the trash.
				if got == link.StatusBlocked && node.Get("trashedAt").Str != "" {
					got = link.StatusTrashed
				}
				Equal(t, got, status)
			}
		}
		Equal(t, found, len(ids))
	})
}
