package config

import (
	"fmt"
	"slices"
	"strings"
)

// errorList gathers every bad setting, so that one start names them all.
type errorList []error

func (errs *errorList) add(flag, format string, args ...any) {
	variable := "LINNET_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
	*errs = append(*errs, fmt.Errorf("%s (--%s): %s", variable, flag, fmt.Sprintf(format, args...)))
}

func oneOf[T comparable](errs *errorList, flag string, value T, allowed ...T) T {
	if !slices.Contains(allowed, value) {
		errs.add(flag, "%#v is not one of %v", value, allowed)
	}
	return value
}

func between(errs *errorList, flag string, value, low, high int) int {
	if value < low || value > high {
		errs.add(flag, "%d is not between %d and %d", value, low, high)
	}
	return value
}

// optionalSwitch reads on or off, and returns nil if the setting is left to an admin.
func optionalSwitch(errs *errorList, flag, value string) *bool {
	if value == "" {
		return nil
	}
	return new(oneOf(errs, flag, value, "on", "off") == "on")
}
