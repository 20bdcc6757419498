package compat

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/apptest"
)

type object = map[string]any

// decode also decodes the JSON that history holds as text, because PostgreSQL
// orders its keys in another way than SQLite.
func decode(t *testing.T, answer []byte) (value any) {
	t.Helper()
	Must(t, json.Unmarshal(answer, &value))
	return expand(t, value)
}

func expand(t *testing.T, value any) any {
	switch value := value.(type) {
	case object:
		for key := range value {
			value[key] = expand(t, value[key])
		}
	case []any:
		for i := range value {
			value[i] = expand(t, value[i])
		}
	case string:
		if strings.HasPrefix(value, `[{"`) {
			return object{"text of": decode(t, []byte(value))}
		}
	}
	return value
}

// imported returns the links as the documentation says that an export brings them back.
func imported(t *testing.T, exported []byte, format string) any {
	answer := decode(t, exported).(object)
	for _, node := range answer["data"].(object)["links"].(object)["nodes"].([]any) {
		link := node.(object)
		// An export lists the primary code first, so it comes back as the oldest.
		codes := link["codes"].([]any)
		primary := slices.IndexFunc(codes, func(code any) bool { return code.(object)["code"] == link["code"] })
		link["codes"] = slices.Concat(codes[primary:primary+1], codes[:primary], codes[primary+1:])
		if format == "csv" && link["hasPassword"] == true {
			link["hasPassword"], link["enabled"], link["status"] = false, false, "DISABLED"
		}
	}
	return answer
}

// sameAnswer shows only where long answers part.
func sameAnswer(t *testing.T, answer string, released any) {
	t.Helper()
	got, err := json.Marshal(decode(t, []byte(answer)))
	Must(t, err)
	want, err := json.Marshal(released)
	Must(t, err)
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	if from := max(0, same-150); same < max(len(got), len(want)) {
		t.Errorf("the answer has changed\ngot      …%.400s\nreleased …%.400s", got[from:], want[from:])
	}
}
