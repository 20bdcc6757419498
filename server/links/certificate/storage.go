package certificate

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// challengeFolder is in the path under which certmagic stores an open challenge.
	challengeFolder = "/challenge_tokens/"
	// challengeSpread gives the other nodes several polls in which to hear of a challenge before it is checked.
	challengeSpread = time.Second
	lockRetryDelay  = 250 * time.Millisecond
)

// storage is certmagic's file system, in the database.
type storage struct {
	db  *database.DB
	now func() time.Time
	// holder tells this node's locks from the others'.
	holder string
}

// Store implements certmagic.Storage.
func (s storage) Store(ctx context.Context, path string, content []byte) error {
	err := s.change(ctx, path, `INSERT INTO acme_files (path, content, modified_at) VALUES ($1, $2, $3)
		ON CONFLICT (path) DO UPDATE SET content = $2, modified_at = $3`, path, content, database.Timestamp(s.now()))
	if err == nil && s.db.Postgres() && strings.Contains(path, challengeFolder) {
		if !periodic.Sleep(ctx, challengeSpread) {
			return ctx.Err()
		}
	}
	return err
}

// Delete implements certmagic.Storage.
func (s storage) Delete(ctx context.Context, path string) error {
	return s.change(ctx, path, `DELETE FROM acme_files WHERE `+atOrBelow, path, path+"/")
}

// atOrBelow matches the file $1, and those in the folder $2.
const atOrBelow = `(path = $1 OR substr(path, 1, length($2)) = $2)`

func (s storage) change(ctx context.Context, path, statement string, args ...any) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		if strings.Contains(path, challengeFolder) {
			tx.Publish(database.Certificates, "")
		}
		_, err := tx.SQL.ExecContext(ctx, statement, args...)
		return err
	})
}

// Load implements certmagic.Storage.
func (s storage) Load(ctx context.Context, path string) ([]byte, error) {
	found, err := database.QueryColumn[[]byte](ctx, s.db, `SELECT content FROM acme_files WHERE path = $1`, path)
	if err != nil || len(found) == 0 {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	return found[0], nil
}

// Exists implements certmagic.Storage.
func (s storage) Exists(ctx context.Context, path string) bool {
	_, err := s.Stat(ctx, path)
	return err == nil
}

// Stat implements certmagic.Storage. A folder is as old as its newest file.
func (s storage) Stat(ctx context.Context, path string) (certmagic.KeyInfo, error) {
	rows, err := s.db.Query(ctx, `SELECT path = $1, length(content), modified_at FROM acme_files
		WHERE `+atOrBelow+` ORDER BY modified_at DESC LIMIT 1`, path, path+"/")
	if err != nil {
		return certmagic.KeyInfo{}, err
	}
	defer rows.Close()
	if !rows.Next() {
		return certmagic.KeyInfo{}, cmp.Or(rows.Err(), fs.ErrNotExist)
	}
	info := certmagic.KeyInfo{Key: path}
	err = rows.Scan(&info.IsTerminal, &info.Size, &info.Modified)
	return info, err
}

// List implements certmagic.Storage.
func (s storage) List(ctx context.Context, folder string, recursive bool) ([]string, error) {
	prefix := folder + "/"
	paths, err := database.QueryColumn[string](ctx, s.db,
		`SELECT path FROM acme_files WHERE substr(path, 1, length($1)) = $1`, prefix)
	if err != nil || len(paths) == 0 {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	if !recursive {
		for i, path := range paths {
			child, _, _ := strings.Cut(strings.TrimPrefix(path, prefix), "/")
			paths[i] = prefix + child
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// Lock implements certmagic.Locker. certmagic locks only within an order, so a lock never needs to outlast one.
func (s storage) Lock(ctx context.Context, name string) error {
	for {
		var taken int64
		err := s.db.Write(ctx, func(tx *database.Tx) error {
			now := database.Timestamp(s.now())
			result, err := tx.SQL.ExecContext(ctx, `INSERT INTO acme_locks (name, holder, expires_at)
				VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET holder = $2, expires_at = $3
				WHERE acme_locks.expires_at < $4`, name, s.holder, now.Add(orderTimeout), now)
			if err == nil {
				taken, err = result.RowsAffected()
			}
			return err
		})
		if err != nil || taken > 0 {
			return err
		}
		if !periodic.Sleep(ctx, lockRetryDelay) {
			return ctx.Err()
		}
	}
}

// Unlock implements certmagic.Locker.
func (s storage) Unlock(ctx context.Context, name string) error {
	return s.db.Write(ctx, func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(ctx, `DELETE FROM acme_locks WHERE name = $1 AND holder = $2`, name, s.holder)
		return err
	})
}
