package link

import (
	"encoding/json"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/search"
)

// What a row takes with its index entries, apart from its texts, in bytes. Stored sizes are changed by differences, so
// after a change to these, or to how sizes are worked out, all links must be measured again.
const (
	linkAllowance  = 320
	codeAllowance  = 64
	tagAllowance   = 64
	eventAllowance = 80
)

// documentOf returns the search document of a link that has its codes loaded.
func documentOf(l *ent.Link) search.Document { return search.NewDocument(l, Destinations(l)) }

// linkBytes returns the size of a link with its codes, tags and search text, but without its history.
func linkBytes(l *ent.Link, document search.Document) int64 {
	size := linkAllowance + len(document.Text) + settingsBytes(l) + len(l.Domain) + len(l.PrimaryCode) +
		len(l.PasswordHash) + len(l.ExternalID) // Its index has the external id again.
	for _, name := range l.TagNames {
		size += tagAllowance + 2*len(name)
	}
	total := int64(size)
	for _, code := range l.Edges.Codes {
		total += tombstoneBytes(code) + int64(lengthOf(code.Channel)+len(encodeUTM(code.Utm)))
	}
	return total
}

// settingsBytes returns the stored size of the settings that can be long. byteCount is the same in SQL.
func settingsBytes(l *ent.Link) int {
	size := len(l.URL) + len(l.FallbackURL) + len(l.Title) + len(l.Notes) + len(l.ExternalID)
	if len(l.Rules) > 0 {
		size += len(encodeJSON(l.Rules))
	}
	if len(l.Variants) > 0 {
		size += len(encodeJSON(l.Variants))
	}
	if l.SocialCard != nil {
		size += len(encodeJSON(l.SocialCard))
	}
	return size
}

// tombstoneBytes returns the size of what stays of a code when its link is purged. The index repeats both texts.
func tombstoneBytes(code *ent.Code) int64 {
	return int64(codeAllowance + 2*(len(code.Text)+len(code.Family)))
}

// encodeUTM returns a code's values as they are stored, or nil.
func encodeUTM(utm *schema.UTM) json.RawMessage {
	if utm == nil {
		return nil
	}
	return encodeJSON(utm)
}

// encodeJSON returns a checked setting or an event's changes as they are stored. A value that was read from either
// engine encodes to the length that it was written with, because encoding removes spaces and escapes in one way.
func encodeJSON(value any) json.RawMessage {
	encoded, _ := json.Marshal(value) // Strings, numbers and checked times always encode.
	return encoded
}

// eventBytes returns the size of an event whose changes encode to encodedChanges.
func eventBytes(event *ent.LinkEvent, encodedChanges json.RawMessage) int64 {
	texts := len(event.Username) + lengthOf(event.TokenName) + 2*lengthOf(event.ReplacementID)
	return int64(eventAllowance + texts + len(encodedChanges))
}

// estimateGrowth returns about how many bytes the replacement adds to a link, without parsing its destinations.
func (r Replacement) estimateGrowth(l *ent.Link) int64 {
	const eventTexts = 150 // Who did it, the replacement's id, and the JSON around the values.
	growth := eventAllowance + eventTexts
	for _, location := range Destinations(l) {
		if replaced := r.applyTo(location); replaced != location {
			longer := min(len(replaced)-len(location), maxReplaceBytes)
			// History has the old and the new destination, and the link and its search text each have the new one.
			growth += 2*len(location) + 3*longer
		}
	}
	return int64(growth)
}

func lengthOf(optional *string) int {
	if optional == nil {
		return 0
	}
	return len(*optional)
}
