package main

import (
	"database/sql"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// filledCode returns the code of the nth link that fill makes. Multiplying scatters them, as real codes are.
func filledCode(n int) string { return fmt.Sprintf("%08x", uint32(n)*2654435761) }

// fillStatements insert links as the API would. fill replaces CODE, NEVER, MOMENT, LINE_END, AS_JSON, NUMBERS and
// ADDRESS with each engine's SQL.
var fillStatements = []string{
	`INSERT INTO links (id, owner_id, primary_code, last_clicked_at, created_at, updated_at, url_hash, url,
			stored_bytes)
		SELECT n, 1, CODE, NEVER, MOMENT, MOMENT, n * 2246822519 % 4294967296 * 2147483647, ADDRESS, 1000
		FROM NUMBERS`,
	`INSERT INTO codes (link_id, text, family, any_case) SELECT n, CODE, CODE, false FROM NUMBERS`,
	`INSERT INTO link_texts (link_id, owner_id, version, trashed, body)
		SELECT n, 1, 1, false, LINE_END || CODE || LINE_END || ADDRESS FROM NUMBERS`,
	`INSERT INTO link_events (link_id, revision, kind, at, username, changes)
		SELECT n, 1, 'CREATED', MOMENT, 'bench',
			('[{"field":"url","after":"' || ADDRESS || '"},{"field":"code","after":"' || CODE || '"}]')AS_JSON
		FROM NUMBERS`,
	`UPDATE users SET text_version = 1`,
}

// fill writes links straight into an empty database, and builds the indexes afterwards.
// Ten million through the API would take half an hour.
func (env *environment) fill(links int) {
	driver, source := "sqlite", filepath.Join(env.dataDir(), database.FileName)
	before := `PRAGMA journal_mode = off; PRAGMA synchronous = off; PRAGMA cache_size = -1000000`
	after := `PRAGMA journal_mode = wal`
	indexes := `SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL`
	words := []string{
		"CODE", `printf('%08x', n * 2654435761 % 4294967296)`,
		"NEVER", "0",
		"MOMENT", "1700000000000000 + n * 1000000",
		"LINE_END", "char(10)",
		"AS_JSON", "",
		"NUMBERS", fmt.Sprintf(`(WITH RECURSIVE numbers(n) AS `+
			`(SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) SELECT n FROM numbers)`, links),
	}
	if env.databaseURL == "" {
		// Dropping an index would drop the planner's fixed statistics for it.
		before += `; CREATE TEMP TABLE statistics AS SELECT * FROM sqlite_stat1`
		after = `DELETE FROM sqlite_stat1; INSERT INTO sqlite_stat1 SELECT * FROM statistics; ` + after
	} else {
		driver, source = "postgres", env.databaseURL
		before = `SET session_replication_role = replica; SET maintenance_work_mem = '1GB'`
		after = fmt.Sprintf(`SELECT setval('links_id_seq', %d)`, links)
		indexes = `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname NOT LIKE '%_pkey'`
		words = []string{
			"CODE", `lpad(to_hex(n * 2654435761 % 4294967296), 8, '0')`,
			"NEVER", "to_timestamp(0)",
			"MOMENT", "to_timestamp(1700000000 + n)",
			"LINE_END", "chr(10)",
			"AS_JSON", "::jsonb",
			"NUMBERS", fmt.Sprintf(`generate_series(1::bigint, %d) AS n`, links),
		}
	}
	db := must(sql.Open(driver, source))
	defer db.Close()
	db.SetMaxOpenConns(1)
	must(db.Exec(before))
	definitions := must(database.ScanColumn[string](db.Query(indexes)))
	for _, definition := range definitions {
		_, name, _ := strings.Cut(definition, "INDEX ")
		must(db.Exec("DROP INDEX " + strings.Fields(name)[0]))
	}
	words = append(words, "ADDRESS", `'https://example.com/articles/' || n || '?utm_source=bench'`)
	dialect := strings.NewReplacer(words...)
	for _, statement := range slices.Concat(fillStatements, definitions, []string{after}) {
		must(db.Exec(dialect.Replace(statement)))
	}
	env.vacuum()
	check(exec.Command("sync").Run())
}
