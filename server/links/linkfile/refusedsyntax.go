package linkfile

import (
	"regexp"
	"slices"
	"strings"
)

const useTable = "as CSV with the columns code and url, or as lines such as: /menu https://example.com/menu"

// refusedSyntax is tried after every format that can be read, so that these are not taken for tables.
var refusedSyntax = refusals{
	{someLine(`^(redir|reverse_proxy)\s+[/@*{h\d]\S*[/:{\s]|^(file_server|root \* \S+)$`),
		"The file is a Caddyfile. Write its redir lines " + useTable},
	{someLine(`^\[\[[\w.-]+\]\]$`),
		"The file is TOML, such as netlify.toml. Write its redirects " + useTable},
	{someLine(`^(module\.exports\b|export (default|const) |import .*(from ['"]|['"];?$)|package \w+;?$|` +
		`(const|let|var) [\w{].* = |(async )?(function|def) \w+\(|from \S+ import |\$?\w+ = [\[{]$|Route::)`),
		"The file is a program's source code. Have it write its redirects as JSON, or " + useTable},
	{isSettings, "The file is TOML, INI or another list of settings. Write its redirects " + useTable},
	{someLine(`\[[^\]]*\]\((https?://|/)`),
		"The file is Markdown. Write its links " + useTable},
	{isYAML, "The file is YAML. Convert it to JSON, as with yq -o json, or write its redirects " + useTable},
	{startsWithPattern(`^(<!--|<\w+(\s+[\w:-]+=|>))`), isMarkup},
}

func startsWithPattern(pattern string) func([]byte) bool {
	start := regexp.MustCompile(pattern)
	return func(head []byte) bool { return start.Match(head[:min(len(head), maxFirstLineBytes)]) }
}

func someLine(pattern string) func([]byte) bool {
	line := regexp.MustCompile(pattern)
	return func(head []byte) bool { return linesOfNoTable(head).some(line.MatchString) }
}

var urlCell = regexp.MustCompile(`^\s*"?\w+://[^\s"']+"?\s*$`)

// linesOfNoTable returns no lines for a table or a list of URLs, whose titles can look like anything.
func linesOfNoTable(head []byte) firstLines {
	first := configLines(head)
	withURL := first.count(func(line string) bool {
		return slices.ContainsFunc(looseCells(line), urlCell.MatchString) || isURL(line) && !strings.Contains(line, " ")
	})
	if 3*withURL >= len(first) {
		return nil
	}
	return first
}

var (
	yamlLine    = regexp.MustCompile(`^(---$|(- +)?("[^"]*"|'[^']*'|[^\s,;"']+):(\s|$)|- +[^\s:]+$)`)
	settingLine = regexp.MustCompile(`^(\[[\w. "-]+\]$|("[^"]*"|'[^']*'|[\w./-]+)\s*=\s*\S)`)
	// codeAndURL is a line of YAML or of settings that is also a line of a list with spaces between its columns.
	codeAndURL = regexp.MustCompile(`^(?:- +)?([^\s'"]+)(?::| +=) +\w+://\S+$`)
)

func isYAML(head []byte) bool     { return isMoreThanCodes(head, yamlLine) }
func isSettings(head []byte) bool { return isMoreThanCodes(head, settingLine) }

// isMoreThanCodes reports whether most lines have the syntax, but leaves a flat list of codes to be read as a table.
// A key such as "url" names a field, and is no code.
func isMoreThanCodes(head []byte, syntax *regexp.Regexp) bool {
	first := linesOfNoTable(head)
	return first.most(syntax.MatchString) && first.some(func(line string) bool {
		m := codeAndURL.FindStringSubmatch(line)
		return m == nil || knownHeaders[normalise(m[1])].field == FieldURL
	})
}
