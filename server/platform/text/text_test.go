package text

import (
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Stored keys depend on these exact results.
func TestFold(t *testing.T) {
	for input, want := range map[string]string{
		"Ada-1":      "ada-1",
		"CAFÉ":       "café",
		"cafe\u0301": "café",
		"Straße":     "strasse",
		"ΟΔΟΣ":       "οδοσ",
		"οδος":       "οδοσ",
		"İstanbul":   "istanbul",
		"ısı":        "ısı",
		"\u212a":     "k",      // The Kelvin sign.
		"\u13a0":     "\uab70", // Cherokee, in both cases.
		"\uab70":     "\uab70",
		"Ａ":          "ａ",
	} {
		if got := Fold(input); got != want || Fold(got) != got {
			t.Errorf("Fold(%+q) = %+q, want %+q", input, got, want)
		}
	}
}

func TestStorable(t *testing.T) {
	for input, want := range map[string]bool{
		"": true, "é\n": true, "\x00": false, "a\xff": false, "\xed\xa0\x80": false,
	} {
		if Storable(input) != want {
			t.Errorf("Storable(%q) is not %v", input, want)
		}
	}
}

func TestSingleLine(t *testing.T) {
	for input, want := range map[string]string{"": "", " a\r\nb\tc\n": "a b c", "  ééééé  ": "ééééé"} {
		if got, err := SingleLine("field", "note", input, 5); got != want || err != nil {
			t.Errorf("%q gave %q, %v", input, got, err)
		}
	}
	for input, message := range map[string]string{
		"éééééé":   "The note has 6 characters; the limit is 5.",
		"a\xff":    "The note is not valid UTF-8.",
		"a\x00":    "The note contains a control character.",
		"a\u009bb": "The note contains a control character.",
	} {
		_, err := SingleLine("field", "note", input, 5)
		if f := fault.As(err); f == nil || *f != (fault.Error{Code: fault.Invalid, Field: "field", Message: message}) {
			t.Errorf("%q gave %v", input, err)
		}
	}
}

func TestParseTime(t *testing.T) {
	for input, want := range map[string]string{
		"2030-01-01T01:00:00+02:00": "2029-12-31T23:00:00Z",
		"9999-12-31T23:59:59Z":      "9999-12-31T23:59:59Z",
		"0001-01-01T00:00:00Z":      "0001-01-01T00:00:00Z",
		"9999-12-31T23:59:59-01:00": "",
		"0001-01-01T00:00:00+01:00": "",
		"2030-02-30T00:00:00Z":      "",
		"2030-01-01T00:00:00":       "",
	} {
		got, ok := ParseTime(input)
		if ok != (want != "") || (ok && got.Format(time.RFC3339) != want) {
			t.Errorf("%s gave %v, %v", input, got, ok)
		}
	}
}

func TestParseZone(t *testing.T) {
	for name, want := range map[string]string{"": "UTC", "Europe/Paris": "Europe/Paris"} {
		if zone, ok := ParseZone(name); !ok || zone.String() != want {
			t.Errorf("%q gave %v, %v", name, zone, ok)
		}
	}
	for _, name := range []string{"Local", "Europe//Paris", "./UTC", "Europe/../UTC", "Europe", "Mars/Olympus"} {
		if zone, ok := ParseZone(name); ok || zone != time.UTC {
			t.Errorf("%q gave %v, %v", name, zone, ok)
		}
	}
}
