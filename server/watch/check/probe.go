package check

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/outbound"
)

const (
	probeTimeout                 = 5 * time.Second
	maxOwnProbes, maxOtherProbes = 6, 4
)

// probeQuery selects links whose hosts answered last time and asked for no pause, among the owner's 1,000 most clicked
// and the 1,000 that are due last. The order is random, so that probes are spread over hosts.
const probeQuery = `SELECT ` + entryColumns + `
	FROM (
		SELECT id FROM (SELECT id FROM links WHERE owner_id = $1 ORDER BY clicks DESC LIMIT 1000) AS own
		UNION SELECT link_id FROM (
			SELECT link_id FROM link_checks WHERE due_at IS NOT NULL ORDER BY due_at DESC LIMIT 1000) AS latest
	) AS sample CROSS JOIN link_checks c CROSS JOIN links l ` + withWorkspace + `
	WHERE c.link_id = sample.id AND l.id = c.link_id AND c.due_at IS NOT NULL
		AND c.http_status < 500 AND c.http_status <> 429
	ORDER BY random()`

// probe asks some hosts that have been answering whether they still do: the owner's, and one of each of a few other
// accounts. The usual checks cannot tell, because those that are due together may all be of dead links.
func (s *Service) probe(ctx context.Context, ownerID int64, failedHost string) []probe {
	// Other checks wait for this round, so it does not end with the one that began it.
	ctx, cancel := context.WithTimeout(fair.WithCaller(context.WithoutCancel(ctx), fair.Node), probeTimeout)
	defer cancel()
	candidates, err := readEntries(s.db.QueryKeys(ctx, probeQuery, ownerID))
	if err != nil {
		return nil // Storing the result will fail too, and report it.
	}
	var (
		mu       sync.Mutex
		probes   []probe
		requests sync.WaitGroup
	)
	for _, e := range chooseProbes(candidates, ownerID, failedHost) {
		requests.Go(func() {
			l, err := s.readCheckable(ctx, e.linkID, e.urlHash)
			if err != nil {
				return
			}
			urls := link.UsualDestinations(l)
			i := slices.IndexFunc(urls, func(url string) bool { return blocklist.HostOf(url) == e.host })
			if i < 0 {
				return
			}
			answer, _ := s.onDemand.Do(ctx, outbound.Request{Method: http.MethodHead, URL: urls[i]})
			answered := answer != nil && (answer.Status < 500 || answer.Status == http.StatusNotImplemented)
			mu.Lock()
			defer mu.Unlock()
			probes = append(probes, probe{e.host, e.account, answered})
		})
	}
	requests.Wait()
	return probes
}

// chooseProbes returns entries of different hosts. The owner's have the account 0.
func chooseProbes(candidates []entry, ownerID int64, failedHost string) []entry {
	var own, others []entry
	for _, e := range candidates {
		sameHost := func(chosen entry) bool { return chosen.host == e.host }
		sameAccount := func(chosen entry) bool { return chosen.account == e.account }
		switch {
		case e.host == failedHost || slices.ContainsFunc(own, sameHost) || slices.ContainsFunc(others, sameHost):
		case e.ownerID == ownerID && len(own) < maxOwnProbes:
			e.account = 0
			own = append(own, e)
		case e.ownerID != ownerID && len(others) < maxOtherProbes && !slices.ContainsFunc(others, sameAccount):
			others = append(others, e)
		}
	}
	return append(own, others...)
}
