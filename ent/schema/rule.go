package schema

import "time"

// Rule is a destination for the visitors who meet all its conditions. The JSON is
// what links store and what exports hold.
type Rule struct {
	URL        string     `json:"url"`
	Devices    []string   `json:"devices,omitempty"`
	Systems    []string   `json:"systems,omitempty"`
	Languages  []string   `json:"languages,omitempty"`
	Countries  []string   `json:"countries,omitempty"`
	From       *time.Time `json:"from,omitempty"`
	Until      *time.Time `json:"until,omitempty"`
	Weekdays   []Weekday  `json:"weekdays,omitempty"`
	DailyFrom  *string    `json:"dailyFrom,omitempty"`
	DailyUntil *string    `json:"dailyUntil,omitempty"`
	TimeZone   *string    `json:"timeZone,omitempty"`
}

// Weekday is a day's English name in capitals.
type Weekday string
