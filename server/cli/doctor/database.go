package doctor

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/lib/pq"

	"github.com/linnetlinks/linnet/server/platform/backup"
	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// storedFacts is what other checks need of the database.
type storedFacts struct {
	// answered is true if the database could be read, even if it was empty.
	answered bool
	id       string
	// journalPositions says, by a journal's id, how far all stages have stored it.
	journalPositions map[string]int64
	// The rest is read only from a database of the current format.
	certificates []storedCertificate
	backups      *schedule.Status
}

func (c *checker) checkDatabase(ctx context.Context, r *report) (facts storedFacts) {
	db, err := openReadOnly(c.Config.Database)
	if errors.Is(err, fs.ErrNotExist) && c.Config.Database.URL == "" {
		r.warn("There is no database in %s.", c.Config.Database.Dir).
			advise("The server creates one at its first start. If it has run before, give this command its settings.")
		return facts
	}
	if err == nil {
		defer db.Close()
		facts, err = c.inspect(ctx, r, db)
	}
	if err != nil {
		r.problem("Cannot read the database: %s.", c.cause(ctx, err)).advise("%s", c.databaseAdvice(err))
	}
	facts.answered = err == nil
	return facts
}

func (c *checker) inspect(ctx context.Context, r *report, db database.RawDB) (facts storedFacts, _ error) {
	format, formatErr := backup.ReadFormat(ctx, db, db.Postgres)
	newest, err := database.NewestFormat()
	if err := cmp.Or(formatErr, err); err != nil {
		return facts, err
	}
	reportFormat(r, db, format, newest)
	if db.Postgres {
		err = checkPostgres(ctx, r, db, format)
	}
	if err != nil || format == 0 {
		return facts, err
	}
	facts, err = readFacts(ctx, db)
	if err != nil || format != newest {
		return facts, err
	}
	facts.certificates, err = readCertificates(ctx, db.DB)
	if err == nil {
		facts.backups, err = c.readBackups(ctx, db.DB, facts.id)
	}
	return facts, err
}

// openReadOnly differs from database.OpenRaw in that it neither checkpoints SQLite's log nor makes files for one.
func openReadOnly(location database.Location) (database.RawDB, error) {
	if location.URL != "" {
		return database.OpenRaw(location)
	}
	path, err := filepath.Abs(filepath.Join(location.Dir, database.FileName))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return database.RawDB{}, err
	}
	options := "mode=ro&_pragma=busy_timeout(5000)"
	if _, err := os.Stat(path + "-wal"); errors.Is(err, fs.ErrNotExist) {
		options += "&immutable=1" // Nobody has it open, and the file is the whole database.
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	pool, err := sql.Open("sqlite", address.String())
	return database.RawDB{DB: pool}, err
}

func reportFormat(r *report, db database.RawDB, format, newest int64) {
	name := "The SQLite database"
	if db.Postgres {
		name = "The PostgreSQL database"
	}
	switch {
	case format == 0:
		r.warn("%s is empty.", name).
			advise("The server fills it at its first start. If it has run before, give this command its settings.")
	case format < newest:
		r.warn("%s has format %d. The next start or command migrates it to %d, for good.", name, format, newest).
			advise(`Run "linnet backup FILE" first, which does not migrate.`)
	case format > newest:
		r.problem("%s has format %d, but this Linnet knows formats up to %d.", name, format, newest).
			advise("Install the newer Linnet that has used it.")
	default:
		r.ok("%s answers, and has the current format, %d.", name, format)
	}
}

func checkPostgres(ctx context.Context, r *report, db database.RawDB, format int64) error {
	var encoding string
	var readOnly, canCreate bool
	const query = `SELECT current_setting('server_encoding'), current_setting('transaction_read_only') = 'on',
		coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)`
	if err := db.QueryRowContext(ctx, query).Scan(&encoding, &readOnly, &canCreate); err != nil {
		return err
	}
	if readOnly {
		r.problem("It is read-only, so no link can change and no click is stored.").
			advise("Point LINNET_DATABASE_URL at the primary, or turn default_transaction_read_only off.")
	}
	if !canCreate {
		add := r.warn
		if format == 0 {
			add = r.problem
		}
		add("Linnet's role cannot create tables in it, as a first start and an upgrade do.").
			advise("Make the role the database's owner, or grant it CREATE on the schema.")
	}
	if encoding != "UTF8" {
		r.warn("Its encoding is %s, so text outside ASCII may be refused.", encoding).
			advise(`Create a database with ENCODING 'UTF8', and move there with "linnet backup" and "linnet restore".`)
	}
	return nil
}

func readFacts(ctx context.Context, db database.RawDB) (storedFacts, error) {
	facts := storedFacts{journalPositions: map[string]int64{}}
	if err := db.QueryRowContext(ctx, `SELECT coalesce(max(uid), '') FROM instances`).Scan(&facts.id); err != nil {
		return storedFacts{}, err
	}
	rows, err := db.QueryContext(ctx, `SELECT id, position FROM journal_cursors ORDER BY position DESC`)
	if err != nil {
		return storedFacts{}, err
	}
	defer rows.Close()
	for rows.Next() {
		var cursor string
		var position int64
		if err := rows.Scan(&cursor, &position); err != nil {
			return storedFacts{}, err
		}
		journalID, _, _ := strings.Cut(cursor, "/")
		facts.journalPositions[journalID] = position
	}
	return facts, rows.Err()
}

func (c *checker) databaseAdvice(err error) string {
	refusal, refused := errors.AsType[*pq.Error](err)
	switch {
	case c.Config.Database.URL == "" && !canOpen(filepath.Join(c.Config.Database.Dir, database.FileName)):
		return "Run this with sudo, or as the account that runs the server."
	case c.Config.Database.URL == "":
		return "If the file is damaged, stop the server, move the file away, and restore a backup."
	case errors.Is(err, pq.ErrSSLNotSupported):
		return "Turn TLS on in PostgreSQL. On this machine or a trusted network, add ?sslmode=disable to the URL."
	case refused && refusal.Code.Class() == "28":
		return "Check the user and password in LINNET_DATABASE_URL, with special characters percent-encoded, " +
			"and PostgreSQL's pg_hba.conf."
	case refused && refusal.Code == "3D000":
		return "Create the database, or correct its name in LINNET_DATABASE_URL."
	default:
		return "Check that PostgreSQL runs, and the host, port and parameters in LINNET_DATABASE_URL."
	}
}

func canOpen(path string) bool {
	file, err := os.Open(path)
	return err == nil && file.Close() == nil
}
