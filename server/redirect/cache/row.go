package cache

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"strconv"
	"unsafe"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// linkRow is what visitors need of a link (l). Its columns are null if the link has been purged.
type linkRow struct {
	linkID, status, clicksLeft     sql.NullInt64
	url, fallback, passwordHash    sql.NullString
	enabled, blocked, forwardQuery sql.NullBool
	fallbackWhenBroken, broken     sql.NullBool
	startsAt, expiresAt            sql.NullTime
	rules                          storedRules
	card                           storedCard
	variants                       storedVariants
	failingVariants                sql.NullInt64
}

func (r *linkRow) columnsWithoutTexts() database.Columns {
	return database.Columns{
		"l.id":                               &r.linkID,
		"l.redirect_status":                  &r.status,
		"l.enabled AND l.trashed_at IS NULL": &r.enabled,
		"l.blocked":                          &r.blocked,
		"l.expires_at":                       &r.expiresAt,
		"l.starts_at":                        &r.startsAt,
		"l.max_clicks - l.used_clicks":       &r.clicksLeft,
		"l.password_hash":                    &r.passwordHash,
		"l.forward_query":                    &r.forwardQuery,
		"l.fallback_when_broken":             &r.fallbackWhenBroken,
		"l.broken":                           &r.broken,
	}
}

func (r *linkRow) columnsWithTexts() database.Columns {
	columns := r.columnsWithoutTexts()
	columns["l.url"] = &r.url
	columns["l.fallback_url"] = &r.fallback
	columns["l.social_card"] = &r.card
	columns["l.rules"] = &r.rules
	columns["l.variants"] = &r.variants
	columns["(SELECT positions FROM failing_variants WHERE link_id = l.id)"] = &r.failingVariants
	return columns
}

// storedRules is a link's rules, and about how much memory they take.
type storedRules struct {
	list  []*schema.Rule
	names []string
	bytes int
}

// Scan implements sql.Scanner.
func (r *storedRules) Scan(value any) error {
	*r = storedRules{}
	var encoded sql.Null[[]byte]
	if err := encoded.Scan(value); err != nil || !encoded.Valid {
		return err
	}
	err := json.Unmarshal(encoded.V, &r.list)
	r.bytes = 2*len(encoded.V) + len(r.list)*int(unsafe.Sizeof(schema.Rule{}))
	for _, one := range r.list {
		name := rule.Name(one)
		r.names = append(r.names, name)
		r.bytes += int(unsafe.Sizeof(name)) + len(name)
	}
	return err
}

// storedUTM is a channel's values, as destination.WithUTM takes them.
type storedUTM string

// Scan implements sql.Scanner.
func (u *storedUTM) Scan(value any) error {
	*u = ""
	var encoded sql.Null[[]byte]
	if err := encoded.Scan(value); err != nil || !encoded.Valid {
		return err
	}
	var utm schema.UTM
	err := json.Unmarshal(encoded.V, &utm)
	*u = storedUTM(destination.UTMQuery(&utm))
	return err
}

// codeRow is a code (c) joined with its link.
type codeRow struct {
	family, text       string
	codeID, ownerID    int64
	anyCase, utmSource bool
	channel            sql.NullString
	utm                storedUTM

	linkRow
	// long means that the link's texts have been left out.
	long sql.NullBool
	// position is that of the change log. It is read in the same statement, so from the same state of the database.
	position int64
}

// isLong counts any rules, variants or card as long, because PostgreSQL would have to read them to measure them.
var isLong = "(l.rules IS NOT NULL OR l.social_card IS NOT NULL OR l.variants IS NOT NULL OR " +
	"octet_length(l.url) + coalesce(octet_length(l.fallback_url), 0) > " + strconv.Itoa(longBytes) + ")"

var (
	shortURL      = "CASE WHEN NOT " + isLong + " THEN l.url END"
	shortFallback = "CASE WHEN NOT " + isLong + " THEN l.fallback_url END"
)

func (r *codeRow) columns() database.Columns {
	columns := r.columnsWithoutTexts()
	columns["c.family"] = &r.family
	columns["c.text"] = &r.text
	columns["c.any_case"] = &r.anyCase
	columns["c.id"] = &r.codeID
	columns["c.channel"] = &r.channel
	columns["c.utm_source"] = &r.utmSource
	columns["c.utm"] = &r.utm
	columns["coalesce(l.owner_id, abs(c.former_owner_id), 0)"] = &r.ownerID
	columns["(SELECT last_change FROM instances)"] = &r.position
	columns[isLong] = &r.long
	columns[shortURL] = &r.url
	columns[shortFallback] = &r.fallback
	return columns
}

func (r *codeRow) spelling() shortcode.Spelling {
	return shortcode.Spelling{Text: r.text, AnyCase: r.anyCase}
}

// temporaryStatus has the temporary counterpart of each permanent redirect.
var temporaryStatus = map[int]int{301: 302, 308: 307}

func (r *codeRow) target() Target {
	t := Target{
		Spelling:  r.spelling(),
		CodeID:    r.codeID,
		LinkID:    r.linkID.Int64,
		OwnerID:   r.ownerID,
		Location:  [1]string{r.url.String},
		Status:    int(r.status.Int64),
		Enabled:   r.enabled.Bool,
		ExpiresAt: r.expiresAt.Time.UTC(), // In the session's zone it could pass the year 9999, which JSON refuses.
		Blocked:   r.blocked.Bool,
	}
	source := ""
	if r.utmSource && r.long.Bool {
		source = r.channel.String
	} else if r.utmSource {
		t.Location[0] = destination.WithSource(t.Location[0], r.channel.String)
	}
	varies := r.startsAt.Valid || r.clicksLeft.Valid || r.passwordHash.String != "" || len(r.rules.list) > 0 ||
		r.fallbackWhenBroken.Bool || len(r.variants.choices) > 0
	if varies || r.fallback.String != "" || r.forwardQuery.Bool || source != "" || r.card.card != nil {
		t.Controls = r.controls(source)
	}
	if varies { // A browser must not cache an answer that the next visit might not get.
		t.Status = cmp.Or(temporaryStatus[t.Status], t.Status)
	}
	r.addUTM(&t)
	return t
}

// addUTM puts the channel's values into Location unless the link isLong, so that its redirect costs no more than a
// plain one.
func (r *codeRow) addUTM(t *Target) {
	if r.utm == "" || !r.long.Bool {
		t.Location[0] = destination.WithUTM(t.Location[0], string(r.utm))
		return
	}
	if t.Controls == nil {
		t.Controls = &Controls{}
	}
	t.Controls.UTM = string(r.utm)
	t.Controls.Bytes += len(r.utm)
}

func (r *linkRow) controls(source string) *Controls {
	return &Controls{
		StartsAt:     r.startsAt.Time.UTC(),
		Fallback:     r.fallback.String,
		FallsBack:    r.fallbackWhenBroken.Bool && r.broken.Bool,
		Capped:       r.clicksLeft.Valid,
		UsedUp:       r.clicksLeft.Valid && r.clicksLeft.Int64 <= 0,
		PasswordHash: r.passwordHash.String,
		Card:         r.card.card,
		ForwardQuery: r.forwardQuery.Bool,
		Rules:        r.rules.list,
		RuleNames:    r.rules.names,
		Variants:     r.variants.withFailing(split.Set(r.failingVariants.Int64)),
		Source:       source,
		Bytes: len(r.fallback.String) + len(r.passwordHash.String) + len(source) +
			r.rules.bytes + r.variants.bytes + r.card.bytes,
	}
}
