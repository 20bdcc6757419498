package redirect

import (
	"sync"
	"time"
)

const (
	// repeatWindow is long enough for somebody who taps again because the destination is slow to load.
	repeatWindow = 30 * time.Second
	maxRepeats   = 4
	// formsPerGeneration bounds the memory, to about 4 MiB for each sentForms.
	formsPerGeneration = 16_384
)

// sentForms remembers the forms that have just taken effect, by their formKey, so that a double tap acts once.
// The zero value is empty. It is safe for concurrent use.
type sentForms struct {
	mu sync.Mutex
	// When current is full it becomes previous, whose forms are forgotten.
	current, previous map[string]*sentForm
}

type sentForm struct {
	at      time.Time
	repeats int
}

// add remembers a form, and reports whether it is new.
func (s *sentForms) add(key string, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find(key, now) != nil {
		return false
	}
	if s.current == nil || len(s.current) >= formsPerGeneration {
		s.previous = s.current
		s.current = map[string]*sentForm{}
	}
	s.current[key] = &sentForm{at: now}
	return true
}

// takeRepeat reports whether the form is remembered and has a repeat left, and uses that up.
func (s *sentForms) takeRepeat(key string, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	sent := s.find(key, now)
	if sent == nil || sent.repeats == maxRepeats {
		return false
	}
	sent.repeats++
	return true
}

// isRepeat remembers a form, and reports whether this sending only repeats an earlier one. The key may be "".
func (s *sentForms) isRepeat(key string, now time.Time) bool {
	return key != "" && !s.add(key, now) && s.takeRepeat(key, now)
}

// forget is for a form that has not taken effect after all.
func (s *sentForms) forget(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.current, key)
	delete(s.previous, key)
}

func (s *sentForms) find(key string, now time.Time) *sentForm {
	for _, sent := range [...]*sentForm{s.current[key], s.previous[key]} {
		if sent != nil && now.Sub(sent.at) < repeatWindow {
			return sent
		}
	}
	return nil
}
