package graph

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/links/rule"
)

func (m mutation) LinkSplitEnd(
	ctx context.Context, id, winner string, expectedRevision *int64,
) (*model.LinkPayload, error) {
	return linkPayload(m.Links.EndSplit(ctx, callerOf(ctx), model.RowID(id), winner, expectedRevision))
}

type ruleFields struct{}

func (ruleFields) Name(_ context.Context, r *schema.Rule) (string, error) { return rule.Name(r), nil }

// decodeVariants reports whether a value from history is a list of variants. A list of rules fails, because its
// conditions are unknown fields.
func decodeVariants(recorded json.RawMessage, variants *[]*schema.Variant) bool {
	decoder := json.NewDecoder(bytes.NewReader(recorded))
	decoder.DisallowUnknownFields()
	return decoder.Decode(variants) == nil
}
