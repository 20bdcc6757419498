package failures

import (
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyTheBeginningAndTheEndAreLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		l := NewLog(slog.New(slog.NewTextHandler(&out, nil)), "began", "ended")
		for range 2 {
			l.Record(nil)
			for range 20 {
				l.Record(errors.New("refused"))
				time.Sleep(time.Second)
				l.Record(nil)
			}
			time.Sleep(quietPeriod)
			l.Record(nil)
		}
		messages := strings.Join(regexp.MustCompile(`began|ended`).FindAllString(out.String(), -1), " ")
		if messages != "began ended began ended" || l.Count() != 40 {
			t.Errorf("%d failures, and the messages %s", l.Count(), messages)
		}
	})
}
