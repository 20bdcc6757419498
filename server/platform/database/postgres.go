package database

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"entgo.io/ent/dialect"
	"github.com/lib/pq"
)

// The sizes of the pools, and how many of the readers one caller can use. With the probe, a node opens at most 20
// connections.
const (
	postgresReaders          = 8
	postgresReadersPerCaller = 3
	postgresWriters          = 5
	postgresLookups          = 4
	postgresVisitorWriters   = 2
)

// IsPostgresURL reports whether raw has the form of a PostgreSQL URL.
func IsPostgresURL(raw string) bool {
	parsed, err := url.Parse(raw)
	return err == nil && (parsed.Scheme == "postgres" || parsed.Scheme == "postgresql")
}

func postgresConfig(address string) (pq.Config, error) {
	cfg, err := pq.NewConfig(address)
	if err != nil {
		return pq.Config{}, fmt.Errorf("PostgreSQL: %w", err)
	}
	cfg.ConnectTimeout = cmp.Or(cfg.ConnectTimeout, connectTimeout)
	// This sends a statement and its values together, which saves a round trip, and which PgBouncer needs.
	cfg.BinaryParameters = true
	return cfg, nil
}

func newPostgres(address string) (*DB, error) {
	cfg, err := postgresConfig(address)
	if err != nil {
		return nil, err
	}
	tracker := newConnTracker()
	db := &DB{
		dialect: dialect.Postgres,
		conns:   tracker,
		probe:   postgresPool(cfg, dialer{tracker: tracker, forProbe: true}, 1),
	}
	open := func(name string, size int, perCaller int64) *Pool {
		return db.newPool(name, postgresPool(cfg, dialer{tracker: tracker}, size), perCaller)
	}
	db.readers = open(readersName, postgresReaders, postgresReadersPerCaller)
	db.writers = open(writersName, postgresWriters, 1)
	db.Lookups = open(lookupsName, postgresLookups, postgresLookups/2)
	db.visitorWriters = open(visitorWritersName, postgresVisitorWriters, 1)
	db.migrate = func(ctx context.Context, log *slog.Logger) error {
		err := (&migrator{RawDB: RawDB{DB: db.writers.conns, Postgres: true}, log: log}).run(ctx)
		if err == nil {
			err = warnOfSetup(ctx, db.writers.conns, cfg, log)
		}
		if err != nil {
			return fmt.Errorf("PostgreSQL: %w", err)
		}
		return nil
	}
	return db, nil
}

func postgresPool(cfg pq.Config, d dialer, size int) *sql.DB {
	connector, _ := pq.NewConnectorConfig(cfg) // It has no way to fail.
	connector.Dialer(d)
	pool := sql.OpenDB(postgresConnector{connector, cfg})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	return pool
}

// postgresConnector explains failures to connect, and tells the dialer which connections are sessions.
type postgresConnector struct {
	*pq.Connector
	cfg pq.Config
}

func (c postgresConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(forSession(ctx))
	if err != nil {
		return nil, connectError{explainParameter(err, c.cfg)}
	}
	return conn, nil
}

// explainParameter names the URL's parameter that a server refused. lib/pq sends every parameter that it does not know
// as a setting, which PostgreSQL refuses with the first of these codes, and PgBouncer with the second.
func explainParameter(err error, cfg pq.Config) error {
	refusal, ok := errors.AsType[*pq.Error](err)
	if !ok || refusal.Code != "42704" && refusal.Code != "08P01" {
		return err
	}
	var named []string
	for name := range cfg.Runtime {
		if strings.Contains(refusal.Message, name) || isLibpqParameter(name) {
			named = append(named, name)
		}
	}
	if named == nil {
		return err
	}
	slices.Sort(named)
	const message = "remove %s from LINNET_DATABASE_URL: not supported by Linnet's driver or by the server (%w)"
	return fmt.Errorf(message, strings.Join(named, ", "), err)
}

// isLibpqParameter reports whether psql accepts a parameter in a URL that lib/pq does not.
func isLibpqParameter(name string) bool {
	return strings.HasPrefix(name, "keepalives") || slices.Contains([]string{
		"channel_binding", "gssdelegation", "gssencmode", "gsslib", "require_auth", "requirepeer", "requiressl",
		"sslcertmode", "sslcompression", "sslcrl", "sslcrldir", "sslpassword",
	}, name)
}

// warnOfSetup logs what works only in part. It refuses nothing, because such a database may be in use.
func warnOfSetup(ctx context.Context, pool *sql.DB, cfg pq.Config, log *slog.Logger) error {
	for name := range cfg.Runtime {
		if isLibpqParameter(name) { // PgBouncer can be told to ignore it.
			log.Warn("a parameter in LINNET_DATABASE_URL has no effect; remove it", "parameter", name)
		}
	}
	var encoding string
	if err := pool.QueryRowContext(ctx, `SHOW server_encoding`).Scan(&encoding); err != nil {
		return err
	}
	if encoding != "UTF8" {
		log.Warn("the database is not UTF-8, so text outside ASCII may be refused or mishandled; "+
			"create one with ENCODING 'UTF8', and move the data with linnet backup and linnet restore",
			"encoding", encoding)
	}
	return nil
}
