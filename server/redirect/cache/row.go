package cache

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"unsafe"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// codeRow is a code (c) joined with its link (l). The link's columns are null if it has been purged.
type codeRow struct {
	family, text       string
	codeID             int64
	anyCase, utmSource bool
	channel            sql.NullString

	linkID, status, clicksLeft         sql.NullInt64
	url, fallback, passwordHash, rules sql.NullString
	enabled, blocked, forwardQuery     sql.NullBool
	startsAt, expiresAt                sql.NullTime

	// position is that of the change log.
	position int64
}

func (r *codeRow) columns() database.Columns {
	return database.Columns{
		"c.family":                            &r.family,
		"c.text":                              &r.text,
		"c.any_case":                          &r.anyCase,
		"c.id":                                &r.codeID,
		"c.channel":                           &r.channel,
		"c.utm_source":                        &r.utmSource,
		"l.id":                                &r.linkID,
		"l.url":                               &r.url,
		"l.redirect_status":                   &r.status,
		"l.enabled AND l.trashed_at IS NULL":  &r.enabled,
		"l.blocked":                           &r.blocked,
		"l.expires_at":                        &r.expiresAt,
		"l.starts_at":                         &r.startsAt,
		"l.fallback_url":                      &r.fallback,
		"l.max_clicks - l.used_clicks":        &r.clicksLeft,
		"l.password_hash":                     &r.passwordHash,
		"l.forward_query":                     &r.forwardQuery,
		"l.rules":                             &r.rules,
		"(SELECT last_change FROM instances)": &r.position,
	}
}

// temporaryStatus has the temporary counterpart of each permanent redirect.
var temporaryStatus = map[int]int{301: 302, 308: 307}

func (r *codeRow) target() (Target, error) {
	t := Target{
		Spelling:  shortcode.Spelling{Text: r.text, AnyCase: r.anyCase},
		CodeID:    r.codeID,
		LinkID:    r.linkID.Int64,
		Location:  [1]string{r.url.String},
		Status:    int(r.status.Int64),
		Enabled:   r.enabled.Bool,
		ExpiresAt: r.expiresAt.Time,
		Blocked:   r.blocked.Bool,
	}
	var rules []*schema.Rule
	if r.rules.Valid {
		if err := json.Unmarshal([]byte(r.rules.String), &rules); err != nil {
			return Target{}, err
		}
	}
	if r.utmSource {
		t.Location[0] = destination.WithSource(t.Location[0], r.channel.String)
		for _, rule := range rules {
			rule.URL = destination.WithSource(rule.URL, r.channel.String)
		}
	}
	varies := r.startsAt.Valid || r.clicksLeft.Valid || r.passwordHash.String != "" || len(rules) > 0
	if varies || r.fallback.String != "" || r.forwardQuery.Bool {
		t.Controls = r.controls(rules)
	}
	if varies { // A browser must not cache an answer that the next visit might not get.
		t.Status = cmp.Or(temporaryStatus[t.Status], t.Status)
	}
	return t, nil
}

func (r *codeRow) controls(rules []*schema.Rule) *Controls {
	rulesBytes := 2*len(r.rules.String) + len(rules)*int(unsafe.Sizeof(schema.Rule{}))
	return &Controls{
		StartsAt:     r.startsAt.Time,
		Fallback:     r.fallback.String,
		Capped:       r.clicksLeft.Valid,
		UsedUp:       r.clicksLeft.Valid && r.clicksLeft.Int64 <= 0,
		PasswordHash: r.passwordHash.String,
		ForwardQuery: r.forwardQuery.Bool,
		Rules:        rules,
		Bytes:        len(r.fallback.String) + len(r.passwordHash.String) + rulesBytes,
	}
}
