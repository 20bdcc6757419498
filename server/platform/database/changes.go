package database

import (
	"context"
	"encoding/json"
	"time"
)

// Topic is a kind of change that in-memory caches must hear of. The names are stored.
type Topic string

// The topics, and what their keys are.
const (
	// Codes: the codes of this family (see shortcode.Family) redirect differently.
	Codes Topic = "codes"
	// Totals: the link with this id has new counts.
	Totals Topic = "totals"
	// Revocations: the credential with this id is gone, or the membership with this key. Other keys make streams
	// authenticate again; see onRevocation in the package account.
	Revocations Topic = "revocations"
	// Hosts: an admin has blocked or unblocked this host.
	Hosts Topic = "hosts"
	// Comparisons: a comparison with an old service has started or resumed. The key is empty.
	Comparisons Topic = "comparisons"
	// Domains: the domain with this host has changed.
	Domains Topic = "domains"
	// Certificates: the certificate of this host has changed, or its order. The key is empty for a challenge.
	Certificates Topic = "certificates"
	// Texts: the search text of this "owner link" is gone, or all those of this "owner". Both are ids.
	Texts Topic = "texts"
	// Forms: the visitor's form with this key has used a click of a cap.
	Forms Topic = "forms"
	// Tasks: the queue has a new task of this kind.
	Tasks Topic = "tasks"
	// Events: the feed of the workspace with this id has new events.
	Events Topic = "events"
	// Webhooks: a webhook of the workspace with this id was made, changed or deleted.
	Webhooks Topic = "webhooks"
	// Expiries: some link has a new expiry. The key is empty.
	Expiries Topic = "expiries"
	// Fetching: an admin has turned fetching on or off. The key is empty.
	Fetching Topic = "fetching"
	// Privacy: an admin has turned unique visitors or the built-in countries on or off. The key is empty.
	Privacy Topic = "privacy"
)

// Change is what one transaction published on one topic. A key may be reported
// although nothing changed.
type Change struct {
	// Position counts the log's entries, in the order of their commits. A large transaction has several.
	Position int64
	Keys     []string
	// All means that changes up to Position were missed, so any key may have changed.
	All bool
}

// Publish writes keys to the change log. This process's subscribers hear of them
// before Write returns, and those of other processes through PollChanges.
func (tx *Tx) Publish(topic Topic, keys ...string) {
	if len(keys) > 0 {
		tx.changes[topic] = append(tx.changes[topic], keys...)
	}
}

// Subscribe registers handle for every change on the topic. Call it before the database is in use.
func (db *DB) Subscribe(topic Topic, handle func(Change)) {
	db.SubscribeWithFollowUp(topic, func(change Change) FollowUp {
		handle(change)
		return nil
	})
}

// SubscribeWithFollowUp is Subscribe for a handler that may leave work for later.
func (db *DB) SubscribeWithFollowUp(topic Topic, handle func(Change) FollowUp) {
	db.subscribers[topic] = append(db.subscribers[topic], handle)
}

// logChanges is a transaction's last step. The position comes from a row that
// stays locked until the commit, and not from a sequence, so that positions
// become visible in order and without gaps, however long a transaction took.
func (tx *Tx) logChanges(ctx context.Context) (position int64, _ error) {
	if len(tx.changes) == 0 {
		return 0, nil
	}
	entries := splitChanges(tx.changes)
	const next = `UPDATE instances SET last_change = last_change + $1 RETURNING last_change`
	if err := tx.SQL.QueryRowContext(ctx, next, len(entries)).Scan(&position); err != nil {
		return 0, err
	}
	first := position - int64(len(entries)) + 1
	for i, entry := range entries {
		keys, err := json.Marshal(entry)
		if err != nil {
			return 0, err
		}
		tx.db.loggedBytes.Add(int64(len(keys) + entryAllowance))
		const insert = `INSERT INTO changes (position, at, origin, announced) VALUES ($1, $2, $3, $4)`
		_, err = tx.SQL.ExecContext(ctx, insert, first+int64(i), time.Now(), tx.db.origin.Load(), keys)
		if err != nil {
			return 0, err
		}
	}
	return position, nil
}

// deliver tells the subscribers of changes, and returns what they have left to do.
func (db *DB) deliver(position int64, changes map[Topic][]string) (followUps []FollowUp) {
	for topic, keys := range changes {
		for _, handle := range db.subscribers[topic] {
			if followUp := handle(Change{Position: position, Keys: keys}); followUp != nil {
				followUps = append(followUps, followUp)
			}
		}
	}
	return followUps
}
