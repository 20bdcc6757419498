// Package toggle describes a setting that is on or off. An admin decides it in the app, unless the operator has.
package toggle

import "github.com/linnetlinks/linnet/server/platform/fault"

// State says who has decided, and how. The values are those of the API.
type State string

// StateOf returns the state for the operator's setting and an admin's choice. Each is nil if there is none.
func StateOf(fixed, chosen *bool) State {
	switch {
	case fixed != nil && *fixed:
		return "FIXED_ON"
	case fixed != nil:
		return "FIXED_OFF"
	case chosen == nil:
		return "UNDECIDED"
	case *chosen:
		return "ON"
	default:
		return "OFF"
	}
}

// On reports whether the setting is on. An undecided one is not.
func (s State) On() bool { return s == "ON" || s == "FIXED_ON" }

// ErrDecided refuses a choice that applies only to an undecided setting, once an admin has decided it.
var ErrDecided = fault.At("enabled", fault.Invalid, "An admin has already decided this. Reload to see how.")

// FixedBy refuses an admin's choice of what the operator has set with a variable.
func FixedBy(variable string) error {
	return fault.At("enabled", fault.Invalid,
		"The server's operator has decided this with %s. Remove that setting to decide here.", variable)
}
