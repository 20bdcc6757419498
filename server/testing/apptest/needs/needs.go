// Package needs skips tests whose programs or data are missing, in a way that `make test` can report.
package needs

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

// Root returns the top of the checkout. A test starts in its package's folder, which is below it.
func Root() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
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
