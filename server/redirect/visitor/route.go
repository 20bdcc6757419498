package visitor

import (
	"net/netip"
	"strings"
)

// Route says how a request reached this node.
type Route struct {
	// Peer made the connection, and Client is taken for the visitor.
	Peer, Client netip.Addr
	PeerTrusted  bool
	// Sender is the first address in X-Forwarded-For. It is not valid if there is none.
	Sender netip.Addr
}

// RouteOf says how a request arrived. The sender must not have set X-Forwarded-For itself, so that the header's first
// address is the sender's.
func (c *Classifier) RouteOf(r Request) Route {
	first, _, _ := strings.Cut(r.Header.Joined("X-Forwarded-For"), ",")
	return Route{
		Peer: r.Peer, Client: c.Client(r), PeerTrusted: c.proxies.trust(r.Peer),
		Sender: parseAddress(strings.TrimSpace(first)),
	}
}
