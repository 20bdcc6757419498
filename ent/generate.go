// Package ent is the database client generated from ./schema. Its structs are
// Linnet's model. It is not a public API.
package ent

//go:generate go tool ent generate --idtype int64 --feature sql/lock,sql/modifier,sql/execquery,sql/upsert ./schema
