package backup_test

import (
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestColumnsOfLaterFormatsSurviveARoundTrip(t *testing.T) {
	onEachEngine(t, func(t *testing.T, empty func() database.Location) {
		source, now := empty(), time.Now()
		addUser(t, source)
		exec(t, source, `UPDATE instances SET storage_limit = 11, limits_storage_by_default = false`)
		exec(t, source, `INSERT INTO links (owner_id, primary_code, last_clicked_at, created_at, updated_at, url_hash,
			url, stored_bytes) VALUES (1, 'a', $1, $1, $1, 0, 'https://a.test/', 14)`, now)
		exec(t, source, `UPDATE links SET archived = true, notes = 'noted'`)
		exec(t, source, `INSERT INTO tags (owner_id, name, key, archived_count, color) VALUES (1, 'a', 'a', 17, 'RED')`)
		exec(t, source, `INSERT INTO request_keys (owner_id, key, fingerprint, result, created_at)
			VALUES (1, 'key', $2, $3, $1)`, now, []byte("fingerprint"), []byte("result"))
		exec(t, source, `UPDATE users SET storage_bytes = 12, storage_limit = 13, deleted = true`)
		exec(t, source, `INSERT INTO tickets (hash, note, created_at, expires_at, creator_id, creator_name)
			VALUES ('hash', '', $1, $1, 1, 'ada')`, now)
		exec(t, source, `INSERT INTO reports (reason, comment, created_at, url, link_copy)
			VALUES ('spam', '', $1, 'https://a.test/', $2)`, now, []byte("copy"))
		exec(t, source, `INSERT INTO jobs (id, kind, owner_id, step, created_at, updated_at, arguments, progress)
			VALUES (15, 'replace', 1, 16, $1, $1, $2, $3)`, now, []byte("arguments"), []byte{})

		target := empty()
		Equal(t, restore(t, target, save(t, source)), "<nil>")
		for query, want := range map[string]string{
			`storage_limit FROM instances WHERE NOT limits_storage_by_default`: "11",
			`storage_bytes || ' ' || storage_limit FROM users WHERE deleted`:   "12 13",
			`stored_bytes FROM links`:                                 "14",
			`creator_id || ' ' || creator_name FROM tickets`:          "1 ada",
			`link_copy FROM reports WHERE link_id IS NULL`:            "copy",
			`id || kind || step FROM jobs WHERE length(progress) = 0`: "15replace16",
			`notes FROM links WHERE archived`:                         "noted",
			`archived_count || color FROM tags`:                       "17RED",
			`result FROM request_keys WHERE key = 'key'`:              "result",
			`arguments FROM jobs`:                                     "arguments",
		} {
			Equal(t, queryColumn(t, target, "SELECT "+query), []string{want})
		}
	})
}
