package database

// Topic is a kind of change that copies held in memory must follow.
type Topic string

// The topics, and what their keys are.
const (
	// Codes: a family of codes leads somewhere else now.
	Codes Topic = "codes"
	// Totals: the link with this id has new counts.
	Totals Topic = "totals"
	// Revocations: the credential with this id is gone.
	Revocations Topic = "revocations"
)

// Announce tells the topic's listeners about keys once the transaction has
// committed, and before Write returns.
func (tx *Tx) Announce(topic Topic, keys ...string) {
	tx.changes[topic] = append(tx.changes[topic], keys...)
}

// Listen has follow called with the keys of every change. A key may be reported
// although nothing changed. Call Listen before the database is in use.
func (db *DB) Listen(topic Topic, follow func(keys []string)) {
	db.listeners[topic] = append(db.listeners[topic], follow)
}

func (db *DB) deliver(changes map[Topic][]string) {
	for topic, keys := range changes {
		for _, follow := range db.listeners[topic] {
			follow(keys)
		}
	}
}
