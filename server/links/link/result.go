package link

import (
	"context"
	"maps"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Result is what became of one link of a batch. Err is a fault that the caller can correct.
type Result struct {
	Link    *ent.Link
	Created bool
	Err     error
}

// One returns the result of a batch of one.
func One(results []Result, err error) Result {
	if err != nil {
		return Result{Err: err}
	}
	return results[0]
}

// failureOf keeps a correctable fault to its own link, and lets any other error end the transaction.
func failureOf(err error) (Result, error) {
	if f := fault.As(err); f != nil && f.Correctable() {
		return Result{Err: err}, nil
	}
	return Result{}, err
}

// resultsOfParts calls do for one part of ids after the other, and returns a result for each id. A link for which do
// returns none is missing.
func resultsOfParts(
	ctx context.Context, ids []int64, parts [][]int64, do func(context.Context, []int64) (map[int64]Result, error),
) ([]Result, error) {
	byID := map[int64]Result{}
	for _, part := range parts {
		err := inMemoryScope(ctx, func(ctx context.Context) error {
			results, err := do(ctx, part)
			maps.Copy(byID, results)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(ids))
	for i, id := range ids {
		result, found := byID[id]
		if !found {
			result.Err = errNotFound
		}
		results[i] = result
	}
	return results, nil
}
