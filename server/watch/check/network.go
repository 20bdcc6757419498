package check

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	// minOutageHosts is how many different hosts must fail before our own network is suspected.
	minOutageHosts = 3
	// evidenceFor is how long an answer or a round of probes tells how our network is.
	evidenceFor = 10 * time.Second
	// failuresFor is how long a failure is remembered. It outlasts retryInterval, so an outage stays recognised.
	failuresFor = retryInterval + 5*time.Minute
)

// probe is a request to a host that answered when it was last checked.
type probe struct {
	host string
	// account is the account that the link counts against, or 0 for the workspace whose link has failed.
	account  int64
	answered bool
}

// isOutage decides whether a workspace's failed hosts are our own network's fault. One other account's probes can show
// that the network works. To show that it is down takes two, so that no account can hide another's broken links.
func isOutage(failedHosts []string, probes []probe) bool {
	ownHosts, allHosts, accounts := map[string]bool{}, map[string]bool{}, map[int64]bool{}
	for _, host := range failedHosts {
		ownHosts[host], allHosts[host] = true, true
	}
	var own, others struct{ asked, answered int }
	for _, p := range probes {
		tally := &others
		if p.account == 0 {
			tally = &own
		}
		tally.asked++
		switch {
		case p.answered:
			tally.answered++
		case p.account == 0:
			ownHosts[p.host], allHosts[p.host] = true, true
		default:
			accounts[p.account], allHosts[p.host] = true, true
		}
	}
	// A fifth may answer in an outage, as hosts on the local network do.
	if own.answered*5 > own.asked || others.answered*5 > others.asked {
		return false
	}
	return len(ownHosts) >= minOutageHosts || len(accounts) >= 2 && len(allHosts) >= minOutageHosts
}

// networkIsDown is asked before a link's failure counts. failedBefore has other hosts that have failed for its owner.
func (s *Service) networkIsDown(ctx context.Context, ownerID int64, host string, failedBefore []string) bool {
	probes := s.network.probesOf(ownerID, s.now(), func() []probe { return s.probe(ctx, ownerID, host) })
	return isOutage(append(failedBefore, host), probes)
}

// networkLog remembers what a node's latest fetches have shown of its network.
type networkLog struct {
	mu       sync.Mutex
	answers  recentHosts
	byOwner  map[int64]*ownerLog
	prunedAt time.Time
}

type ownerLog struct {
	failures recentHosts
	probes   func() []probe
	probedAt time.Time
	usedAt   time.Time
}

// recentHosts holds the last few different hosts, with the time of each.
type recentHosts [minOutageHosts]struct {
	host string
	at   time.Time
}

func (r *recentHosts) add(host string, now time.Time) {
	slot := 0
	for i, entry := range r {
		if entry.host == host {
			slot = i
			break
		}
		if entry.at.Before(r[slot].at) {
			slot = i
		}
	}
	r[slot].host, r[slot].at = host, now
}

func (r *recentHosts) since(start time.Time) (hosts []string) {
	for _, entry := range r {
		if entry.at.After(start) {
			hosts = append(hosts, entry.host)
		}
	}
	return hosts
}

// note records a scheduled fetch. For a failure, it returns the owner's hosts that have failed lately, and whether
// too few hosts have answered lately to show that our own network works.
func (n *networkLog) note(ownerID int64, host string, seen outcome, now time.Time) (failed []string, doubtful bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !seen.mayBeOurs {
		if seen.status != 0 {
			n.answers.add(host, now)
		}
		return nil, false
	}
	failures := &n.of(ownerID, now).failures
	failures.add(host, now)
	return failures.since(now.Add(-failuresFor)), len(n.answers.since(now.Add(-evidenceFor))) < minOutageHosts
}

// probesOf calls run unless a round for the owner is recent or under way, so that many failures cause few probes.
func (n *networkLog) probesOf(ownerID int64, now time.Time, run func() []probe) []probe {
	n.mu.Lock()
	log := n.of(ownerID, now)
	if now.Sub(log.probedAt).Abs() > evidenceFor {
		log.probes, log.probedAt = sync.OnceValue(run), now
	}
	probes := log.probes
	n.mu.Unlock()
	return probes()
}

func (n *networkLog) of(ownerID int64, now time.Time) *ownerLog {
	if now.Sub(n.prunedAt).Abs() > failuresFor {
		n.prunedAt = now
		maps.DeleteFunc(n.byOwner, func(_ int64, log *ownerLog) bool { return now.Sub(log.usedAt) > failuresFor })
	}
	if n.byOwner == nil {
		n.byOwner = map[int64]*ownerLog{}
	}
	if n.byOwner[ownerID] == nil {
		n.byOwner[ownerID] = &ownerLog{}
	}
	n.byOwner[ownerID].usedAt = now
	return n.byOwner[ownerID]
}
