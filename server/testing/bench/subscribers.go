package main

import (
	"context"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

const sockets = 5000

// subscribers measures how long a click takes to reach 5,000 sockets.
func subscribers(env *environment) {
	env.onClientCore()
	linnet := env.linnet(serverCore)
	p := linnet.probe()
	ctx := context.Background()
	totals := make(chan int64, sockets)
	for range sockets {
		conn, _, err := websocket.Dial(ctx, linnet.url+"/graphql", //nolint:bodyclose // The library owns the body.
			&websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
		check(err)
		env.cleanups = append(env.cleanups, func() { conn.CloseNow() })
		init := fmt.Appendf(nil, `{"type":"connection_init","payload":{"Authorization":"Bearer %s"}}`, linnet.token)
		check(conn.Write(ctx, websocket.MessageText, init))
		go listen(ctx, conn, p.id, totals)
		<-totals
	}
	var slowest time.Duration
	for clicks := int64(1); clicks <= 10; clicks++ {
		start := time.Now()
		p.visit(p.code)
		for range sockets {
			if <-totals != clicks {
				panic("a subscriber was told a wrong total")
			}
		}
		slowest = max(slowest, time.Since(start))
	}
	fmt.Printf("the slowest of 10 clicks reached all %d sockets in %.2f s; memory %d MiB\n",
		sockets, slowest.Seconds(), linnet.memory("VmRSS"))
}

func listen(ctx context.Context, conn *websocket.Conn, linkID string, totals chan<- int64) {
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return
		}
		switch message := gjson.ParseBytes(data); message.Get("type").Str {
		case "connection_ack":
			const subscribe = `{"type":"subscribe","id":"1",` +
				`"payload":{"query":"subscription { linkClicks(linkIds: [%s]) { clicks } }"}}`
			check(conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, subscribe, linkID)))
		case "ping":
			check(conn.Write(ctx, websocket.MessageText, []byte(`{"type":"pong"}`)))
		case "next":
			totals <- message.Get("payload.data.linkClicks.0.clicks").Int()
		}
	}
}
