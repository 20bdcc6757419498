package compat

import (
	"encoding/json"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

type object = map[string]any

func decode(t *testing.T, answer []byte) (value any) {
	t.Helper()
	Must(t, json.Unmarshal(answer, &value))
	return value
}

// imported returns the links as the documentation says that an export brings them back.
func imported(t *testing.T, exported []byte, format string) any {
	answer := decode(t, exported).(object)
	for _, node := range answer["data"].(object)["links"].(object)["nodes"].([]any) {
		link := node.(object)
		if format == "csv" && link["hasPassword"] == true {
			link["hasPassword"], link["enabled"], link["status"] = false, false, "DISABLED"
		}
	}
	return answer
}

// assertSameAnswer compares JSON values, and shows only the part around the first difference.
func assertSameAnswer(t *testing.T, answer string, released any) {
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
