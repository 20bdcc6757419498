-- Storage limits, jobs, the makers of tickets, and reports that outlast their links.

-- +goose Up
ALTER TABLE instances ADD COLUMN storage_limit integer NULL;
ALTER TABLE instances ADD COLUMN limits_storage_by_default bool NOT NULL DEFAULT (false);

ALTER TABLE users ADD COLUMN storage_bytes integer NOT NULL DEFAULT (0);
ALTER TABLE users ADD COLUMN storage_limit integer NULL;
ALTER TABLE users ADD COLUMN deleted bool NOT NULL DEFAULT (false);

ALTER TABLE links ADD COLUMN stored_bytes integer NOT NULL DEFAULT (0);

ALTER TABLE tickets ADD COLUMN creator_id integer NULL;
ALTER TABLE tickets ADD COLUMN creator_name text NULL;

-- SQLite cannot change a foreign key, so the table is made again. It keeps its counter, so that no id is used twice.
CREATE TABLE new_reports (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  link_id integer NULL,
  reason text NOT NULL,
  comment text NOT NULL,
  created_at datetime NOT NULL,
  url text NOT NULL,
  link_copy blob NULL,
  CONSTRAINT reports_links_reports FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE SET NULL
);
INSERT INTO sqlite_sequence (name, seq) SELECT 'new_reports', seq FROM sqlite_sequence WHERE name = 'reports';
INSERT INTO new_reports (id, link_id, reason, comment, created_at, url)
  SELECT id, link_id, reason, comment, created_at, url FROM reports;
DROP TABLE reports;
ALTER TABLE new_reports RENAME TO reports;
CREATE INDEX reports_by_link ON reports (link_id);

CREATE TABLE jobs (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  kind text NOT NULL,
  owner_id integer NOT NULL,
  step integer NOT NULL DEFAULT (0),
  created_at datetime NOT NULL,
  updated_at datetime NOT NULL,
  arguments blob NOT NULL,
  progress blob NOT NULL
);

-- Outside the ent model. Its one row says up to which id all links have their stored_bytes.
CREATE TABLE storage_cursor (
  id integer NOT NULL PRIMARY KEY,
  link_id integer NOT NULL
);
