// Package e2e tests Linnet from outside: over HTTP, and as a program.
package e2e
