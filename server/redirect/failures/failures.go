// Package failures counts the failures of something that is done for every visitor, and logs only when they begin and
// when they have ended.
package failures

import (
	"log/slog"
	"sync/atomic"
	"time"
)

// quietPeriod is how long there must be no failure before a success counts as the end of them. Without it, something
// that fails every other time would fill the log.
const quietPeriod = 10 * time.Second

// Log follows one kind of operation.
type Log struct {
	log          *slog.Logger
	began, ended string

	count atomic.Int64
	// latest is the time of the latest failure, or nil if the failures have ended.
	latest atomic.Pointer[time.Time]
}

// NewLog returns a Log that writes the two messages when failures have begun and ended.
func NewLog(log *slog.Logger, began, ended string) *Log {
	return &Log{log: log, began: began, ended: ended}
}

// Record notes an outcome. A nil error is a success.
func (l *Log) Record(err error) {
	if err != nil {
		l.count.Add(1)
		if l.latest.Swap(new(time.Now())) == nil {
			l.log.Warn(l.began, "error", err)
		}
		return
	}
	latest := l.latest.Load()
	if latest != nil && time.Since(*latest) >= quietPeriod && l.latest.CompareAndSwap(latest, nil) {
		l.log.Info(l.ended)
	}
}

// Count returns how many failures there have been.
func (l *Log) Count() int64 { return l.count.Load() }
