// Package chaos tests real Linnet processes under load while things break.
// The tests run briefly by default, and at length with -long, as "make faults" does.
package chaos
