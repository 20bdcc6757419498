package linkfile

import (
	"fmt"
	"slices"
)

// OptionNames are what a caller's user types to give an option, such as "--base-url".
type OptionNames struct{ BaseURL, Encoding string }

// Advice says which options the file may need, by the caller's names for them. Warnings and the problems of rows name
// none, because the app shows them too, and it has fields in place of flags and parameters.
func (f *File) Advice(names OptionNames) []string {
	advice := []string{}
	if slices.Contains(f.Warnings, assumedEncoding) {
		advice = append(advice,
			fmt.Sprintf("Give the encoding with %s, such as windows-1251, gbk or shift_jis.", names.Encoding))
	}
	if f.RelativeDestinations {
		advice = append(advice,
			fmt.Sprintf("Give the base URL of relative destinations with %s.", names.BaseURL))
	}
	return advice
}
