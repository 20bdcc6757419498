-- Times are microseconds since the Unix epoch.

-- +goose Up
CREATE TABLE instances (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  uid text NOT NULL,
  jwt_key blob NOT NULL,
  code_key blob NOT NULL,
  admin_invitation text NOT NULL,
  last_change integer NOT NULL DEFAULT (0),
  blocklist_sum integer NOT NULL DEFAULT (0),
  next_code integer NOT NULL DEFAULT (0)
);

CREATE TABLE users (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  username text NOT NULL,
  username_key text NOT NULL,
  password_hash text NOT NULL,
  admin bool NOT NULL DEFAULT (false),
  disabled bool NOT NULL DEFAULT (false),
  text_version integer NOT NULL DEFAULT (0),
  created_at datetime NOT NULL
);
CREATE UNIQUE INDEX users_username_key_key ON users (username_key);

CREATE TABLE credentials (
  id text NOT NULL PRIMARY KEY,
  user_id integer NOT NULL,
  session bool NOT NULL,
  name text NOT NULL,
  scopes json NOT NULL,
  last_used_at datetime NULL,
  created_at datetime NOT NULL,
  expires_at datetime NULL,
  CONSTRAINT credentials_users_credentials FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE INDEX credential_user_id ON credentials (user_id);

CREATE TABLE links (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  owner_id integer NOT NULL,
  domain text NOT NULL DEFAULT (''),
  primary_code text NOT NULL,
  enabled bool NOT NULL DEFAULT (true),
  blocked bool NOT NULL DEFAULT (false),
  listed bool NOT NULL DEFAULT (false),
  expires_at datetime NULL,
  starts_at datetime NULL,
  max_clicks integer NULL,
  used_clicks integer NOT NULL DEFAULT (0),
  forward_query bool NOT NULL DEFAULT (false),
  trashed_at datetime NULL,
  redirect_status integer NOT NULL DEFAULT (302),
  revision integer NOT NULL DEFAULT (1),
  made_by text NULL,
  clicks integer NOT NULL DEFAULT (0),
  bot_clicks integer NOT NULL DEFAULT (0),
  last_clicked_at datetime NOT NULL,
  reset_at datetime NULL,
  created_at datetime NOT NULL,
  updated_at datetime NOT NULL,
  url_hash integer NOT NULL,
  title text NOT NULL DEFAULT (''),
  block_reason text NULL,
  password_hash text NULL,
  tag_names json NULL,
  url text NOT NULL,
  fallback_url text NULL,
  rules json NULL,
  CONSTRAINT links_users_links FOREIGN KEY (owner_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE INDEX links_by_age ON links (owner_id, created_at, id);
CREATE INDEX links_by_clicks ON links (owner_id, clicks, created_at, id);
CREATE INDEX links_by_last_click ON links (owner_id, last_clicked_at, created_at, id);
CREATE INDEX links_by_status ON links (owner_id, trashed_at, enabled, expires_at, blocked, listed, starts_at, max_clicks, used_clicks);
CREATE INDEX links_busiest ON links (clicks) WHERE clicks > 0;
CREATE INDEX links_by_url ON links (owner_id, url_hash, created_at);

CREATE TABLE codes (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  text text NOT NULL,
  family text NOT NULL,
  any_case bool NOT NULL,
  link_id integer NULL,
  former_owner_id integer NULL,
  channel text NULL,
  utm_source bool NOT NULL DEFAULT (false),
  clicks integer NOT NULL DEFAULT (0),
  last_clicked_at datetime NULL,
  CONSTRAINT codes_links_codes FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE SET NULL
);
CREATE UNIQUE INDEX codes_by_family ON codes (family, text);
CREATE INDEX codes_by_link ON codes (link_id);

CREATE TABLE tags (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  owner_id integer NOT NULL,
  name text NOT NULL,
  key text NOT NULL,
  link_count integer NOT NULL DEFAULT (0),
  CONSTRAINT tags_users_tags FOREIGN KEY (owner_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX tags_by_key ON tags (owner_id, key);

CREATE TABLE taggings (
  tag_id integer NOT NULL,
  link_id integer NOT NULL,
  PRIMARY KEY (tag_id, link_id),
  CONSTRAINT taggings_tags_tag FOREIGN KEY (tag_id) REFERENCES tags (id) ON DELETE CASCADE,
  CONSTRAINT taggings_links_link FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE CASCADE
);
CREATE INDEX taggings_by_link ON taggings (link_id);

CREATE TABLE link_events (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  link_id integer NOT NULL,
  revision integer NOT NULL,
  kind text NOT NULL,
  at datetime NOT NULL,
  username text NOT NULL,
  token_name text NULL,
  replacement_id text NULL,
  changes json NOT NULL,
  CONSTRAINT link_events_links_events FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX link_events_by_revision ON link_events (link_id, revision);
CREATE INDEX link_events_by_replacement ON link_events (replacement_id, link_id) WHERE replacement_id IS NOT NULL;

CREATE TABLE domains (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  host text NOT NULL,
  retired bool NOT NULL DEFAULT (false),
  used bool NOT NULL DEFAULT (false),
  root_url text NOT NULL DEFAULT (''),
  not_found_url text NOT NULL DEFAULT ('')
);
CREATE UNIQUE INDEX domains_host_key ON domains (host);

CREATE TABLE tickets (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  hash text NOT NULL,
  user_id integer NULL,
  note text NOT NULL,
  created_at datetime NOT NULL,
  expires_at datetime NOT NULL,
  CONSTRAINT tickets_users_tickets FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE UNIQUE INDEX tickets_hash_key ON tickets (hash);

CREATE TABLE blocked_hosts (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  host text NOT NULL,
  reason text NOT NULL,
  created_at datetime NOT NULL
);
CREATE UNIQUE INDEX blocked_hosts_host_key ON blocked_hosts (host);

CREATE TABLE reports (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  link_id integer NOT NULL,
  reason text NOT NULL,
  comment text NOT NULL,
  created_at datetime NOT NULL,
  url text NOT NULL,
  CONSTRAINT reports_links_reports FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE CASCADE
);
CREATE INDEX reports_by_link ON reports (link_id);

CREATE TABLE admin_actions (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  at datetime NOT NULL,
  username text NULL,
  action text NOT NULL,
  subject text NOT NULL,
  detail text NOT NULL
);

CREATE TABLE journal_cursors (
  id text NOT NULL PRIMARY KEY,
  position integer NOT NULL,
  batch_end integer NOT NULL,
  last_link integer NOT NULL
);

-- The tables from here on are outside the ent model.

-- The change log: what each transaction announced to other processes.
CREATE TABLE changes (
  position integer NOT NULL PRIMARY KEY,
  at datetime NOT NULL,
  origin integer NOT NULL,
  announced blob NOT NULL
);

-- Clicks packed by day and quarter hour, as the analytics package describes.
CREATE TABLE click_sums (
  link_id integer NOT NULL REFERENCES links (id) ON DELETE CASCADE,
  slot integer NOT NULL,
  owner_id integer NOT NULL,
  data blob NOT NULL,
  PRIMARY KEY (link_id, slot)
);
CREATE INDEX click_sums_by_owner ON click_sums (owner_id, slot);

-- What a search looks through.
CREATE TABLE link_texts (
  link_id integer NOT NULL PRIMARY KEY REFERENCES links (id) ON DELETE CASCADE,
  owner_id integer NOT NULL,
  version integer NOT NULL,
  trashed bool NOT NULL,
  body text NOT NULL
);
CREATE INDEX link_texts_by_version ON link_texts (owner_id, version);

-- SQLite only.
-- Fixed statistics, so that plans do not depend on when ANALYZE last ran. Without
-- any, the planner takes an owner to have ten links, and walks them all.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
  ('links', 'links_by_age', '1000000 100000 1 1'),
  ('links', 'links_by_clicks', '1000000 100000 1000 1 1'),
  ('links', 'links_by_last_click', '1000000 100000 1000 1 1'),
  ('links', 'links_by_status', '1000000 100000 90000 80000 70000 70000 70000 70000 70000 70000'),
  ('links', 'links_by_url', '1000000 100000 1 1'),
  ('click_sums', 'sqlite_autoindex_click_sums_1', '1000000 1000 1'),
  ('click_sums', 'click_sums_by_owner', '1000000 100000 100'),
  ('tags', 'tags_by_key', '10000 1000 1'),
  ('taggings', 'sqlite_autoindex_taggings_1', '1000000 10000 1'),
  ('taggings', 'taggings_by_link', '1000000 2');
