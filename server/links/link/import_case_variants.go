package link

import (
	"context"
	"maps"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// A case variant is a code that matches only its own letter case, such as aB3 beside Ab3. A family has at most one
// other code, so only an import of case variants can make it large.

// countCaseVariants fills b.storedCaseVariants for the families of the codes. The owner's tombstones count too.
func (b *importBatch) countCaseVariants(ctx context.Context, codes []*ent.Code) error {
	var families []string
	for _, code := range codes {
		if !code.AnyCase {
			families = append(families, code.Family)
		}
	}
	if families == nil {
		return nil
	}
	condition, argument := database.OneOf(b.tx.Postgres(), "c.family", "$1", families)
	statement := `SELECT c.family, count(*) FROM codes c LEFT JOIN links l ON l.id = c.link_id WHERE ` + condition +
		` AND NOT c.any_case AND coalesce(l.owner_id, c.former_owner_id) = $2 GROUP BY c.family`
	rows, err := b.tx.SQL.QueryContext(ctx, statement, argument, b.caller.OwnerID())
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var (
			family string
			count  int64
		)
		if err := rows.Scan(&family, &count); err != nil {
			return err
		}
		b.storedCaseVariants[family] = count
	}
	return rows.Err()
}

// addCaseVariants counts a new link's case variants. If one is over the limit, it returns that and counts none.
// The counts are kept among the fingerprints, which a dry run carries from batch to batch.
func (b *importBatch) addCaseVariants(codes []*ent.Code) (excess *ent.Code) {
	added := fingerprints{}
	for _, code := range codes {
		replacesTombstone := slices.ContainsFunc(b.families[code.Family], func(old *ent.Code) bool {
			return old.Text == code.Text && !old.AnyCase
		})
		if code.AnyCase || replacesTombstone {
			continue
		}
		key := hashText("variants " + code.Family)
		if added[key] == 0 {
			added[key], _ = b.lookUp(key)
		}
		added[key]++
		if b.storedCaseVariants[code.Family]+added[key] > shortcode.MaxCaseVariants {
			return code
		}
	}
	maps.Copy(b.seen, added)
	return nil
}
