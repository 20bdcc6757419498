package missed

import (
	"context"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// Any two very short codes are near each other, and a long one has too many neighbours to look up.
	minSuggestedLength = 3
	maxSuggestedLength = 32

	typoCharacters = string(shortcode.Base36) + "-_"
)

// Nearest returns the caller's most clicked code on the same domain that is one typo away, and its link's id.
// That is 0 if there is none. It looks up each possible typo, so its cost does not grow with the workspace.
func (s *Service) Nearest(ctx context.Context, caller account.Caller, c *Code) (code string, linkID int64, _ error) {
	var families []string
	for _, near := range oneEditAway(keyOf(c.Text)) {
		families = append(families, shortcode.Family(c.Domain, near))
	}
	if families == nil {
		return "", 0, nil
	}
	among, argument := database.OneOf(s.db.Postgres(), "codes.family", "$1", families)
	// CROSS JOIN makes SQLite start from the codes.
	rows, err := s.db.QueryKeys(ctx, `SELECT codes.text, links.id FROM codes CROSS JOIN links
		WHERE `+among+` AND links.id = codes.link_id AND links.owner_id = $2 AND links.trashed_at IS NULL
		ORDER BY codes.clicks DESC, codes.text LIMIT 1`, argument, caller.OwnerID())
	if err != nil {
		return "", 0, err
	}
	defer rows.Close()
	if !rows.Next() {
		return "", 0, rows.Err()
	}
	err = rows.Scan(&code, &linkID)
	return code, linkID, err
}

// oneEditAway returns the texts that have one character more, less or changed, or two neighbours swapped. The key
// itself is among them, since a code can also be missed by its letter case.
func oneEditAway(key string) []string {
	runes := []rune(key)
	if len(runes) < minSuggestedLength || len(runes) > maxSuggestedLength {
		return nil
	}
	near := []string{key}
	for _, other := range typoCharacters {
		near = append(near, key+string(other))
	}
	for i, r := range runes {
		before, after := string(runes[:i]), string(runes[i+1:])
		near = append(near, before+after)
		if i+1 < len(runes) {
			near = append(near, before+string(runes[i+1])+string(r)+string(runes[i+2:]))
		}
		for _, other := range typoCharacters {
			near = append(near, before+string(other)+after, before+string(other)+string(r)+after)
		}
	}
	return near
}
