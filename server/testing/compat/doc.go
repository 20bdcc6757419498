// Package compat holds the tests that keep the promises of earlier releases.
//
// Each folder in testdata is a snapshot of one release: its schema, command line
// and migrations, its data in every format, and what it answered from that data.
// Today's code is held to all of them, so a new snapshot excuses nothing.
package compat
