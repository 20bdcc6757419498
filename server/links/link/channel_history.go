package link

import (
	"encoding/json"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
)

// channelDifferences returns the names of the channels that an edit adds. It also returns a change for each channel
// that the edit alters, or adds with values.
func channelDifferences(before, after *ent.Link) (added []string, changes []schema.Change) {
	for _, c := range ChannelsOf(after.Edges.Codes) {
		// Codes keep their places, so a channel's first one tells what it was called before.
		first := slices.IndexFunc(after.Edges.Codes, func(code *ent.Code) bool { return inChannel(code, c.Name) })
		if first >= len(before.Edges.Codes) {
			added = append(added, c.Name)
			if c.Code.Utm != nil || c.Hidden {
				changes = append(changes, schema.Change{Field: "channel", After: describeChannel(c.Code)})
			}
			continue
		}
		old := channelCode(before, *before.Edges.Codes[first].Channel)
		if old == c.Code {
			continue
		}
		changes = append(changes,
			schema.Change{Field: "channel", Before: describeChannel(old), After: describeChannel(c.Code)})
	}
	return added, changes
}

// describeChannel returns a text such as "mail: /spring-mail, utm_medium=email, hidden", as JSON.
func describeChannel(current *ent.Code) json.RawMessage {
	description := *current.Channel + ": /" + current.Text
	if current.Utm != nil {
		description += ", " + destination.Readable(destination.UTMQuery(current.Utm))
	}
	if current.Hidden {
		description += ", hidden"
	}
	return encodeJSON(description)
}
