package cache

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lib/pq"

	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// maxRows bounds the codes that one query returns. None of them comes with more than longBytes of its link's texts.
const maxRows = 2000

// pool is the connections to read with: those of visitors, or those of the API.
type pool interface {
	Query(ctx context.Context, query string, args ...any) (*database.Rows, error)
	QueryKeys(ctx context.Context, query string, args ...any) (*database.Rows, error)
}

const joinLinks = ` LEFT JOIN links l ON l.id = c.link_id`

var (
	selectCodes = `SELECT ` + strings.Join(new(codeRow).columns().Names(), ", ") + ` FROM `
	// firstCodes reads one more than MaxCaseVariants, which shows that a family is oversized. The order is the index's.
	firstCodes = fmt.Sprintf(` ORDER BY text LIMIT %d`, shortcode.MaxCaseVariants+1)
	// limitRows is no parameter, because SQLite would then compile the query again each time.
	limitRows = fmt.Sprintf(` LIMIT %d`, maxRows)

	selectFamily = selectCodes + `codes c` + joinLinks + ` WHERE family = $1` + firstCodes
	// The limits make PostgreSQL look up each code and link by itself, whatever its statistics say. So this query does
	// without the settings of QueryKeys, which take three more round trips.
	selectFamiliesPostgres = selectCodes + `unnest($1::text[]) n (value)
		CROSS JOIN LATERAL (SELECT * FROM codes WHERE family = n.value` + firstCodes + `) c
		LEFT JOIN LATERAL (SELECT * FROM links WHERE id = c.link_id LIMIT 1) l ON true` + limitRows
	selectFamiliesSQLite = selectCodes + `json_each($1) n
		CROSS JOIN codes c ON c.id IN (SELECT id FROM codes WHERE family = n.value` + firstCodes + `)` + joinLinks +
		limitRows
)

// queryFamilies returns the first codes of each family and of its twins, up to maxRows in all. One name never fills
// that: it has at most 16 families.
func (rd *reading) queryFamilies(ctx context.Context, names []string) ([]*codeRow, error) {
	var stored []string
	for _, name := range names {
		stored = append(stored, shortcode.FamiliesIn(name)...)
	}
	rd.queries.Add(1)
	switch {
	case len(stored) == 1:
		return scanCodes(rd.pool.Query(ctx, selectFamily, stored[0]))
	case rd.db.Postgres():
		return scanCodes(rd.pool.Query(ctx, selectFamiliesPostgres, pq.Array(stored)))
	default:
		list, _ := json.Marshal(stored) // Strings always encode.
		return scanCodes(rd.pool.Query(ctx, selectFamiliesSQLite, string(list)))
	}
}

// queryCandidates returns those codes of an oversized family and its twins that the addresses could match.
func (rd *reading) queryCandidates(ctx context.Context, name string, addresses []string) ([]*codeRow, error) {
	if len(addresses) == 0 {
		return nil, nil
	}
	stored, exactTexts := shortcode.FamiliesIn(name), shortcode.ExactTexts(addresses...)
	hasFamily, families := database.OneOf(rd.db.Postgres(), "c.family", "$1", stored)
	inFamily := selectCodes + `codes c` + joinLinks + ` WHERE ` + hasFamily + ` AND `
	textColumn := "c.text"
	if len(stored) > 1 {
		textColumn = "replace(c.text, '" + shortcode.EmojiSelector + "', '')"
		for i, text := range exactTexts {
			exactTexts[i] = strings.ReplaceAll(text, shortcode.EmojiSelector, "")
		}
	}
	hasText, texts := database.OneOf(rd.db.Postgres(), textColumn, "$2", exactTexts)
	rd.queries.Add(1)
	exact, err := scanCodes(rd.pool.Query(ctx, inFamily+hasText, families, texts))
	unmatched := func(address string) bool { return matchRow(address, exact) < 0 }
	if err != nil || len(stored) == 1 && !slices.ContainsFunc(addresses, unmatched) {
		return exact, err
	}
	// This goes through the family, so an address that is spelled exactly is spared it, unless it may have matched
	// only a twin. A family has at most one.
	rd.queries.Add(1)
	anyCase, err := scanCodes(rd.pool.Query(ctx, inFamily+`c.any_case LIMIT $2`, families, len(stored)))
	return append(exact, anyCase...), err
}

func scanCodes(rows *database.Rows, err error) (codes []*codeRow, _ error) {
	if err != nil {
		return nil, err
	}
	var row codeRow
	err = eachRow(rows, row.columns().Destinations(), func() { codes = append(codes, new(row)) })
	return codes, err
}

// queryLongLinks returns links with their texts, by id.
func (rd *reading) queryLongLinks(ctx context.Context, ids []int64) (map[int64]linkRow, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var row linkRow
	columns := row.columnsWithTexts()
	condition, argument := database.OneOf(rd.db.Postgres(), "l.id", "$1", ids)
	query := rd.pool.QueryKeys
	if len(ids) == 1 {
		query = rd.pool.Query
	}
	rd.queries.Add(1)
	rows, err := query(ctx, `SELECT `+strings.Join(columns.Names(), ", ")+` FROM links l WHERE `+condition, argument)
	if err != nil {
		return nil, err
	}
	links := map[int64]linkRow{}
	err = eachRow(rows, columns.Destinations(), func() { links[row.linkID.Int64] = row })
	return links, err
}

// eachRow scans each row into the destinations and calls scanned. It closes the rows.
func eachRow(rows *database.Rows, destinations []any, scanned func()) error {
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(destinations...); err != nil {
			return err
		}
		scanned()
	}
	return rows.Err()
}
