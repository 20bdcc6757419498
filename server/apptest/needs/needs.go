// Package needs skips tests for want of something, in a way that `make test` can report.
package needs

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Skip skips the test, and adds what is skipped and why to the file in LINNET_TEST_SKIPS.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if path := os.Getenv("LINNET_TEST_SKIPS"); path != "" {
		file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		fmt.Fprintln(file, reason)
	}
	t.Skip(reason)
}

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Data reads a JSON file of public test data, which is kept outside the project.
func Data(t testing.TB, name string, into any) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(Root(), "..", "shared", "data", name))
	if errors.Is(err, os.ErrNotExist) {
		Skip(t, "public test data: the tests on "+name+", which is absent")
	}
	if err := errors.Join(err, json.Unmarshal(content, into)); err != nil {
		t.Fatal(err)
	}
}
