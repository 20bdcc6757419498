package link

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// generateCodes returns n generated codes whose families are unused on the domain.
func (u *unitOfWork) generateCodes(ctx context.Context, domainName string, n int) ([]shortcode.Spelling, error) {
	var free []shortcode.Spelling
	for len(free) < n {
		candidates, families := make([]shortcode.Spelling, n-len(free)), make([]string, n-len(free))
		for i := range candidates {
			code, err := u.generator.Next()
			if err != nil {
				return nil, err
			}
			candidates[i], families[i] = code, shortcode.Family(domainName, code.Text)
		}
		used, err := u.tx.Code.Query().Where(database.In(entcode.FieldFamily, families)).
			Unique(true).Select(entcode.FieldFamily).Strings(ctx)
		if err != nil {
			return nil, err
		}
		for i, code := range candidates {
			if len(u.families[families[i]]) == 0 && !slices.Contains(used, families[i]) {
				free = append(free, code)
			}
		}
	}
	return free, nil
}

// codePool holds generated codes by domain, so that a batch needs one query for them.
type codePool map[string][]shortcode.Spelling

// generateCodesFor returns a code for each of the links.
func (u *unitOfWork) generateCodesFor(ctx context.Context, links []*ent.Link) (pool codePool, err error) {
	wanted := map[string]int{}
	for _, l := range links {
		wanted[l.Domain]++
	}
	pool = codePool{}
	for name, n := range wanted {
		pool[name], err = u.generateCodes(ctx, name, n)
		if err != nil {
			return nil, err
		}
	}
	return pool, nil
}

// take removes and returns a code for the link's domain.
func (p codePool) take(l *ent.Link) shortcode.Spelling {
	code := p[l.Domain][0]
	p[l.Domain] = p[l.Domain][1:]
	return code
}
