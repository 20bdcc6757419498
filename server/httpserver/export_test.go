package httpserver

import (
	"net"
	"net/http"
)

const VisitsBeforeRenewal = visitsBeforeRenewal

// Plain returns a server with the same routes and limits, but with no loop in front of it.
func (s *Server) Plain() *http.Server {
	return &http.Server{
		Handler:           s.routes,
		ReadHeaderTimeout: headTimeout,
		ReadTimeout:       requestTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeadBytes,
	}
}

// ListenerOf returns a listener that accepts what is sent on the channel.
func ListenerOf(conns chan net.Conn) net.Listener {
	return channelListener{newHandoverListener(&net.TCPAddr{}), conns}
}

type channelListener struct {
	*handoverListener
	conns chan net.Conn
}

func (l channelListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}
