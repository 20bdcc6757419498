// Package audit keeps the audit log: who did what to whom. An entry is written in the transaction of the change
// that it describes, and refers to no other row, so that it outlasts its subject.
package audit

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// Entry is one action.
type Entry struct {
	At time.Time
	// Username is nil for a command run at the server, and for what Linnet does by itself.
	Username                *string
	Action, Subject, Detail string
}

// Write adds an entry to the log.
func Write(ctx context.Context, tx *database.Tx, entry Entry) error {
	return tx.AdminAction.Create().
		SetAt(database.Timestamp(entry.At)).
		SetNillableUsername(entry.Username).
		SetAction(entry.Action).
		SetSubject(entry.Subject).
		SetDetail(entry.Detail).
		Exec(ctx)
}
