package link

import (
	"testing"

	"github.com/linnetlinks/linnet/server/platform/fair"
)

func TestDryRunStopsRememberingWhenMemoryRunsOut(t *testing.T) {
	const budget, perBatch = 1 << 20, 1000
	ctx, done := fair.NewMemoryBudget(budget, budget, nil).Open(fair.WithCaller(t.Context(), fair.Account(1)))
	defer done()
	im := &Importer{dryRunLinks: fingerprints{}}
	for batch := range int64(100) {
		seen := fingerprints{}
		for i := range int64(perBatch) {
			seen[batch*perBatch+i] = 1
		}
		im.remember(ctx, seen, nil)
		if all := len(im.dryRunLinks) == int(batch+1)*perBatch; all != im.RemembersAll() {
			t.Fatalf("after batch %d it has %d fingerprints, and says %t", batch, len(im.dryRunLinks), !all)
		}
	}
	if held := len(im.dryRunLinks) * fingerprintBytes; held > budget || held < budget/2 {
		t.Errorf("it holds %d bytes", held)
	}
}
