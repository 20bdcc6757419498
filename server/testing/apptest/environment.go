package apptest

import (
	"os"
	"strings"
)

// Tests run commands in their own process. A developer's settings must not reach those, or a test could write to the
// developer's own database.
func init() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		isForTests := name == "LINNET_BIN" || strings.HasPrefix(name, "LINNET_TEST_")
		if strings.HasPrefix(name, "LINNET_") && !isForTests {
			_ = os.Unsetenv(name) // It fails only for an invalid name.
		}
	}
}
