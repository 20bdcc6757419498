package database

import (
	"context"
	"database/sql"
	"sync"
)

// preparedQueries keeps each query that it has run, because SQLite takes longer to compile a lookup than to run it.
// It suits a pool whose queries have only a few different texts.
type preparedQueries struct {
	*sql.DB
	statements sync.Map // By text.
}

func (p *preparedQueries) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, found := p.statements.Load(query)
	if !found {
		prepared, err := p.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		statement, found = p.statements.LoadOrStore(query, prepared)
		if found {
			prepared.Close()
		}
	}
	return statement.(*sql.Stmt).QueryContext(ctx, args...)
}
