package httpserver

import (
	"cmp"
	"log/slog"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

const (
	// connectionBytes is what a connection holds: its buffers and its goroutine's stack.
	connectionBytes = 24 << 10
	// reservedFiles are kept for the database, the journal, uploads and the like.
	reservedFiles = 256
)

// ConnectionLimits bounds a node's connections.
type ConnectionLimits struct {
	// Count is how many can be open, streams included.
	Count int64
	// Bytes bounds the memory of all connections but streams, which have a budget of their own. BytesPerPeer bounds
	// that of one address, unless it is a trusted proxy.
	Bytes, BytesPerPeer int64
	TrustedProxies      []netip.Prefix
}

// DefaultConnectionLimits returns limits that keep the process below its limit on open files.
func DefaultConnectionLimits(trustedProxies []netip.Prefix) ConnectionLimits {
	files := maxOpenFiles()
	return ConnectionLimits{
		Count:          max(files-reservedFiles, files/2),
		Bytes:          128 << 20,
		BytesPerPeer:   48 << 20,
		TrustedProxies: trustedProxies,
	}
}

// Connections keeps the connections of all of a node's listeners within their limits. It makes room by closing a
// connection of the peer that holds the most, so a peer's idle or unfinished connections lock nobody out.
type Connections struct {
	limits  ConnectionLimits
	log     *slog.Logger
	streams *fair.Semaphore
	// accepted counts connections. It is also the clock by which they are ordered, being cheaper than the time.
	accepted atomic.Int64

	mu    sync.Mutex
	open  map[*limitedConn]struct{}
	peers map[string]*peer
	bytes int64
	// closedForCount and closedForBytes count the connections that were closed to keep each limit.
	closedForCount, closedForBytes int64
}

// peer is an IPv4 address or an IPv6 /64 that has connections.
type peer struct {
	key          string
	trusted      bool
	count, bytes int64
}

// load is what peers are compared by. All those with a browser's few connections are equal, so that among them the
// longest wait decides.
func (p *peer) load() int64 { return max(p.bytes, 1<<20) }

// NewConnections returns a node's connections, of which none is open.
func NewConnections(limits ConnectionLimits, log *slog.Logger) *Connections {
	return &Connections{
		limits: limits,
		log:    log,
		// Streams are never closed to make room, so they must leave some.
		streams: fair.NewSemaphore(fair.Limits{
			Resource: "connections for streams", Total: limits.Count * 3 / 4, PerCaller: limits.Count * 2 / 3,
		}),
		open:  map[*limitedConn]struct{}{},
		peers: map[string]*peer{},
	}
}

type meterFunc func() fair.Usage

func (f meterFunc) Usage() fair.Usage { return f() }

// Meters returns the budgets of connections. A connection that is closed to make room counts as refused.
func (c *Connections) Meters() []fair.Meter {
	count := func() fair.Usage {
		c.mu.Lock()
		defer c.mu.Unlock()
		held := int64(len(c.open))
		return fair.Usage{Resource: "connections", Held: held, Total: c.limits.Count, Refused: c.closedForCount}
	}
	bytes := func() fair.Usage {
		c.mu.Lock()
		defer c.mu.Unlock()
		const resource = "memory for connections"
		return fair.Usage{Resource: resource, Held: c.bytes, Total: c.limits.Bytes, Refused: c.closedForBytes}
	}
	return []fair.Meter{meterFunc(count), meterFunc(bytes), c.streams}
}

// add counts a new connection, and reports whether there is room for it.
func (c *Connections) add(conn *limitedConn) bool {
	address := conn.address
	key := ratelimit.SourceOf(address)
	trusted := slices.ContainsFunc(c.limits.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
	if trusted {
		key = "proxy " + address.String() // Its neighbours in a /64 may not be trusted.
	}
	conn.waitingSince.Store(c.accepted.Add(1))
	c.mu.Lock()
	if c.peers[key] == nil {
		c.peers[key] = &peer{key: key, trusted: trusted}
	}
	conn.peer = c.peers[key]
	conn.peer.count++
	c.open[conn] = struct{}{}
	c.mu.Unlock()
	return c.resize(conn, conn.baseBytes.Load())
}

// resize sets the bytes that a connection holds, and closes connections until the limits hold. It reports whether this
// one is still open.
func (c *Connections) resize(conn *limitedConn, bytes int64) bool {
	var closing []*limitedConn
	c.mu.Lock()
	if c.isOpen(conn) {
		c.setBytes(conn, bytes)
	}
	for c.isOpen(conn) {
		peerIsFull := !conn.peer.trusted && conn.peer.bytes > c.limits.BytesPerPeer
		tooManyBytes := peerIsFull || c.bytes > c.limits.Bytes
		if !tooManyBytes && int64(len(c.open)) <= c.limits.Count {
			break
		}
		if tooManyBytes {
			c.closedForBytes++
		} else {
			c.closedForCount++
		}
		chosen := c.chooseToClose(conn, peerIsFull)
		c.forget(chosen)
		closing = append(closing, chosen)
	}
	open := c.isOpen(conn)
	c.mu.Unlock()
	for _, chosen := range closing {
		chosen.socket.Close()
	}
	return open
}

// chooseToClose returns the connection to close so that growing has room, which may be growing itself. A connection
// with a request in progress is closed only for a peer that holds less, and never if it is a trusted proxy's.
func (c *Connections) chooseToClose(growing *limitedConn, ofSamePeer bool) *limitedConn {
	chosen := growing
	for conn := range c.open {
		isStream := conn.bytes == 0
		isProtected := conn.isBusy() && (conn.peer.trusted || conn.peer.load() <= growing.peer.load())
		if conn == growing || isStream || isProtected || (ofSamePeer && conn.peer != growing.peer) {
			continue
		}
		if chosen == growing || closesBefore(conn, chosen) {
			chosen = conn
		}
	}
	if chosen.peer.load() < growing.peer.load() && !growing.peer.trusted {
		return growing
	}
	return chosen
}

// closesBefore orders by the peer that holds most, and then by the longest wait. A busy connection is not waiting.
func closesBefore(a, b *limitedConn) bool {
	return cmp.Or(
		cmp.Compare(b.peer.load(), a.peer.load()),
		cmp.Compare(a.waitingSince.Load(), b.waitingSince.Load()),
	) < 0
}

// closeAll cuts off every connection of the node.
func (c *Connections) closeAll() {
	c.mu.Lock()
	open := slices.Collect(maps.Keys(c.open))
	c.mu.Unlock()
	for _, conn := range open {
		_ = conn.cutOff()
	}
}

func (c *Connections) isOpen(conn *limitedConn) bool {
	_, open := c.open[conn]
	return open
}

func (c *Connections) setBytes(conn *limitedConn, bytes int64) {
	c.bytes += bytes - conn.bytes
	conn.peer.bytes += bytes - conn.bytes
	conn.bytes = bytes
}

func (c *Connections) forget(conn *limitedConn) {
	if !c.isOpen(conn) {
		return
	}
	c.setBytes(conn, 0)
	delete(c.open, conn)
	conn.peer.count--
	if conn.peer.count == 0 {
		delete(c.peers, conn.peer.key)
	}
}
