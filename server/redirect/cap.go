package redirect

import (
	"context"
	"time"

	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// capTimeout is how long a visitor waits for the database.
	capTimeout = 1500 * time.Millisecond
	// maxCapWrites is how many visitors write at once, which leaves room for other writes.
	maxCapWrites = 2
)

// Caps counts visitors against links' caps on clicks. It counts in the database, so that a cap holds across nodes.
type Caps struct {
	db    *database.DB
	slots chan struct{}
}

// NewCaps returns the caps of the links in db.
func NewCaps(db *database.DB) *Caps { return &Caps{db: db, slots: make(chan struct{}, maxCapWrites)} }

// use takes one click of a link's cap, and reports whether there was one left. The write runs in a goroutine of its
// own, because lib/pq overruns a deadline when the server hangs. A click that is taken after the timeout still counts
// against the cap, so a cap may admit too few visitors but never too many.
func (c *Caps) use(linkID int64) (bool, error) {
	ctx, cancel := context.WithTimeout(context.Background(), capTimeout)
	defer cancel()
	select {
	case c.slots <- struct{}{}:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	done := make(chan error, 1)
	var admitted bool
	go func() {
		defer func() { <-c.slots }()
		var err error
		admitted, err = c.write(ctx, linkID)
		done <- err
	}()
	select {
	case err := <-done:
		return admitted, err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// useClickStatement returns no row if the cap is used up, and otherwise whether this click was the last. It also
// admits visitors to a link whose cap was removed after the link was looked up.
const useClickStatement = `UPDATE links SET used_clicks = used_clicks + 1
	WHERE id = $1 AND (max_clicks IS NULL OR used_clicks < max_clicks)
	RETURNING coalesce(used_clicks >= max_clicks, false)`

func (c *Caps) write(ctx context.Context, id int64) (admitted bool, _ error) {
	err := c.db.WriteForVisitors(ctx, func(tx *database.Tx) error {
		wasLast, err := database.ScanColumn[bool](tx.SQL.QueryContext(ctx, useClickStatement, id))
		admitted = len(wasLast) > 0
		if err != nil || !admitted || !wasLast[0] {
			return err
		}
		// Announce that the cap is used up, so that every node can refuse visitors from its cache.
		families, err := tx.Code.Query().Where(entcode.LinkID(id)).Select(entcode.FieldFamily).Strings(ctx)
		tx.Publish(database.Codes, families...)
		return err
	})
	return admitted, err
}
