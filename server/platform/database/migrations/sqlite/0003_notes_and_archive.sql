-- Notes, archived links, the colours of tags, and request keys.

-- +goose Up
ALTER TABLE links ADD COLUMN archived bool NOT NULL DEFAULT (false);
ALTER TABLE links ADD COLUMN notes text NOT NULL DEFAULT ('');
CREATE INDEX links_by_archived ON links (owner_id, archived, created_at, id, trashed_at);
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES ('links', 'links_by_archived', '1000000 100000 90000 1 1 1');
DROP INDEX links_busiest;

ALTER TABLE tags ADD COLUMN archived_count integer NOT NULL DEFAULT (0);
ALTER TABLE tags ADD COLUMN color text NOT NULL DEFAULT ('');

ALTER TABLE link_texts ADD COLUMN archived bool NOT NULL DEFAULT (false);

CREATE TABLE request_keys (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  owner_id integer NOT NULL,
  key text NOT NULL,
  fingerprint blob NOT NULL,
  result blob NOT NULL,
  created_at datetime NOT NULL
);
CREATE UNIQUE INDEX request_keys_by_key ON request_keys (owner_id, key);
CREATE INDEX request_keys_by_age ON request_keys (created_at);
