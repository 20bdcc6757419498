package main

import (
	"context"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

const sockets = 5000

// subscribers times a click's way to 5,000 sockets.
func subscribers(l *lab) {
	l.onClientCore()
	linnet := l.linnet(serverCore)
	p, ctx, told := linnet.probe(), context.Background(), make(chan int64, sockets)
	for range sockets {
		conn, _, err := websocket.Dial(ctx, linnet.url+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}}) //nolint:bodyclose // The library owns the body.
		check(err)
		l.cleanups = append(l.cleanups, func() { conn.CloseNow() })
		check(conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"connection_init","payload":{"Authorization":"Bearer %s"}}`, linnet.token)))
		go listen(ctx, conn, p.id, told)
		<-told
	}
	var slowest time.Duration
	for clicks := int64(1); clicks <= 10; clicks++ {
		start := time.Now()
		p.visit(p.code)
		for range sockets {
			if <-told != clicks {
				panic("a subscriber was told a wrong total")
			}
		}
		slowest = max(slowest, time.Since(start))
	}
	fmt.Printf("the slowest of 10 clicks reached all %d sockets in %.2f s; memory %d MiB\n", sockets, slowest.Seconds(), linnet.memory("VmRSS"))
}

func listen(ctx context.Context, conn *websocket.Conn, linkID string, told chan<- int64) {
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return
		}
		switch message := gjson.ParseBytes(data); message.Get("type").Str {
		case "connection_ack":
			check(conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"subscribe","id":"1","payload":{"query":"subscription { linkClicks(linkIds: [%s]) { clicks } }"}}`, linkID)))
		case "ping":
			check(conn.Write(ctx, websocket.MessageText, []byte(`{"type":"pong"}`)))
		case "next":
			told <- message.Get("payload.data.linkClicks.0.clicks").Int()
		}
	}
}
