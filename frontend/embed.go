// Package frontend holds the built web app. dist is committed, so that Go alone
// can build the binary.
package frontend

import "embed"

// Dist has the app's files under dist/.
//
//go:embed all:dist
var Dist embed.FS
