-- Times are microseconds since the Unix epoch.

-- +goose Up
CREATE TABLE instances (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  jwt_key blob NOT NULL,
  code_key blob NOT NULL,
  admin_invitation text NOT NULL,
  next_code integer NOT NULL DEFAULT (0)
);

CREATE TABLE users (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  username text NOT NULL,
  username_key text NOT NULL,
  password_hash text NOT NULL,
  admin bool NOT NULL DEFAULT (false),
  created_at datetime NOT NULL
);
CREATE UNIQUE INDEX users_username_key_key ON users (username_key);

CREATE TABLE credentials (
  id text NOT NULL PRIMARY KEY,
  user_id integer NOT NULL,
  created_at datetime NOT NULL,
  expires_at datetime NULL,
  CONSTRAINT credentials_users_credentials FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE INDEX credential_user_id ON credentials (user_id);

CREATE TABLE links (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  owner_id integer NOT NULL,
  primary_code text NOT NULL,
  enabled bool NOT NULL DEFAULT (true),
  expires_at datetime NULL,
  clicks integer NOT NULL DEFAULT (0),
  bot_clicks integer NOT NULL DEFAULT (0),
  last_clicked_at datetime NOT NULL,
  created_at datetime NOT NULL,
  updated_at datetime NOT NULL,
  url_hash integer NOT NULL,
  title text NOT NULL DEFAULT (''),
  url text NOT NULL,
  CONSTRAINT links_users_links FOREIGN KEY (owner_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE INDEX links_by_age ON links (owner_id, created_at, id);
CREATE INDEX links_by_clicks ON links (owner_id, clicks, created_at, id);
CREATE INDEX links_by_last_click ON links (owner_id, last_clicked_at, created_at, id);
CREATE INDEX links_by_url ON links (owner_id, url_hash, created_at);

CREATE TABLE codes (
  id integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  text text NOT NULL,
  family text NOT NULL,
  any_case bool NOT NULL,
  link_id integer NULL,
  clicks integer NOT NULL DEFAULT (0),
  last_clicked_at datetime NULL,
  CONSTRAINT codes_links_codes FOREIGN KEY (link_id) REFERENCES links (id) ON DELETE SET NULL
);
CREATE UNIQUE INDEX codes_by_family ON codes (family, text);
CREATE INDEX codes_by_link ON codes (link_id);
