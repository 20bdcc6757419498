package linkfile

import (
	"fmt"
	"strings"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Question is asked of a file that has several plausible readings. Until Options.Columns settles it, no row is valid.
type Question struct {
	// Message says what is unclear, in whole sentences.
	Message string   `json:"message"`
	Choices []Choice `json:"choices"`
}

// Choice is one reading of a file.
type Choice struct {
	// Label starts with a verb, as in "Keep the paths in column 1 as codes".
	Label   string  `json:"label"`
	Columns []Field `json:"columns"`
	// From and To are a row under this reading: its old address or code, and its destination. From is empty if
	// codes would be generated.
	From string `json:"from"`
	To   string `json:"to"`
}

// Fault is the refusal for a caller that cannot be asked. option is how that caller gives columns, such as "--columns".
func (q *Question) Fault(option string) error {
	var message strings.Builder
	message.WriteString(q.Message)
	for _, choice := range q.Choices {
		names := make([]string, len(choice.Columns))
		for i, field := range choice.Columns {
			names[i] = string(field)
		}
		fmt.Fprintf(&message, " %s with %s=%s.", choice.Label, option, strings.Join(names, ","))
	}
	return fault.At("columns", fault.Invalid, "%s", message.String())
}
