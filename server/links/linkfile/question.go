package linkfile

import (
	"cmp"
	"fmt"
	"slices"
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

// maxOffers is how many unused columns a question offers.
const maxOffers = 4

// ambiguity is a choice that the file leaves open.
type ambiguity struct {
	// swap is set if it is unclear whether this column leads to the destination or the destination to it.
	swap *candidate
	// unused may each hold the old addresses.
	unused []*candidate
}

// ask lists the readings that an ambiguity leaves, the likeliest first.
func (m *mapper) ask(open *ambiguity) *Question {
	d := m.destination
	q := &Question{}
	if open.swap != nil {
		open.swap.field = ""
	}
	offer := func(label string, old, destination *candidate) {
		mapping := m.mapping()
		mapping[d.index] = ""
		mapping[destination.index] = FieldURL
		if old != nil {
			mapping[old.index] = old.oldField()
		}
		for mapping[len(mapping)-1] == "" {
			mapping = mapping[:len(mapping)-1]
		}
		q.Choices = append(q.Choices, Choice{Label: label, Columns: mapping})
	}
	if s := open.swap; s != nil {
		q.Message = fmt.Sprintf("It is not clear whether %s leads to %s, or the other way round.", s, d)
		offer(fmt.Sprintf("Redirect from %s to %s", s, d), s, d)
		offer(fmt.Sprintf("Redirect from %s to %s", d, s), d, s)
	}
	var names []string
	for _, c := range open.unused[:min(len(open.unused), maxOffers)] {
		names = append(names, c.String())
		offer(fmt.Sprintf("Take the codes from %s", c), c, d)
	}
	if open.swap == nil {
		q.Message = fmt.Sprintf("It is not clear whether %s holds the links' old addresses, "+
			"which stop working if it is left out.", strings.Join(names, " or "))
	}
	if named := m.where((*candidate).givesCodes); len(named) > 0 {
		offer(fmt.Sprintf("Take the codes only from %s", named[0]), nil, d)
		return q
	}
	for _, c := range []*candidate{d, open.swap} {
		if c != nil && (c.holdsURLs() || open.swap == nil) {
			offer(fmt.Sprintf("Generate new codes for the URLs in %s", c), nil, c)
		}
	}
	return q
}

// addExamples gives each choice of the question the first row that has both ends, among the first rows.
func (f *File) addExamples() error {
	seen := 0
	for e, err := range f.source.entries {
		if err != nil {
			return err
		}
		for i := range f.Question.Choices {
			choice := &f.Question.Choices[i]
			cell := func(field Field) string {
				at := slices.Index(choice.Columns, field)
				if at < 0 || at >= len(e.cells) || e.problem != "" {
					return ""
				}
				return shorten(trim(e.cells[at]), 200)
			}
			from, to := cmp.Or(cell(FieldShortURL), cell(FieldCode)), cell(FieldURL)
			if to != "" && (choice.To == "" || choice.From == "" && from != "") {
				choice.From, choice.To = from, to
			}
		}
		seen++
		if seen == sampleRows {
			break
		}
	}
	return nil
}
