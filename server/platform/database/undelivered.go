package database

import (
	"context"
	"encoding/json"
)

// UndeliveredKeys returns the keys that other nodes have committed on a topic, and that this node's subscribers may not
// have heard of yet. It reads only the newest entries, so it suits a topic whose entries are small.
func (tx *Tx) UndeliveredKeys(ctx context.Context, topic Topic) (keys []string, _ error) {
	if !tx.Postgres() { // SQLite has one node.
		return nil, nil
	}
	const query = `SELECT announced FROM changes WHERE position > $1 AND origin <> $2 AND announced LIKE $3
		ORDER BY position DESC LIMIT $4`
	hasTopic := []byte(`%"` + topic + `":[%`)
	entries, err := ScanColumn[[]byte](
		tx.SQL.QueryContext(ctx, query, tx.db.Position(), tx.db.origin.Load(), hasTopic, maxEntriesPerRead))
	if err != nil {
		return nil, err
	}
	for _, encoded := range entries {
		var changes map[Topic][]string
		if err := json.Unmarshal(encoded, &changes); err != nil {
			return nil, err
		}
		keys = append(keys, changes[topic]...)
	}
	return keys, nil
}
