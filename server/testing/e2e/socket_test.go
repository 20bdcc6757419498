package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestSocketsFollowBothProtocols(t *testing.T) {
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	const (
		current, legacy = "graphql-transport-ws", "graphql-ws"
		operation       = `{"type":%q,"id":"1","payload":{"query":%q}}`
		subscription    = "subscription { linkClicks { clicks } }"
	)
	var (
		init      = `{"type":"connection_init","payload":{"Authorization":"Bearer ` + s.SignUp("ada").Token + `"}}`
		subscribe = fmt.Sprintf(operation, "subscribe", subscription)
		query     = fmt.Sprintf(operation, "subscribe", "{ viewer { id } }")
	)
	// A step that is not JSON is the type of the message, or the close code, that must come next.
	for _, c := range []struct {
		name, protocol string
		steps          []string
	}{
		{"an id is free again", current, []string{init, "connection_ack", query, "next", "complete", query, "next"}},
		{"stop", current, []string{init, "connection_ack", subscribe, `{"type":"complete","id":"1"}`, "complete"}},
		{"ping", current, []string{init, "connection_ack", `{"type":"ping"}`, "pong"}},
		{"repeated id", current, []string{init, "connection_ack", subscribe, subscribe, "4409"}},
		{"subscribe before init", current, []string{subscribe, "4401"}},
		{"second init", current, []string{init, "connection_ack", init, "4429"}},
		{"bad JSON before init", current, []string{`{`, "4400"}},
		{"bad JSON", current, []string{init, "connection_ack", `{`, "4400"}},
		{"bad payload", current, []string{init, "connection_ack", `{"type":"subscribe","payload":1}`, "4400"}},
		{"unknown type", current, []string{init, "connection_ack", `{"type":"start"}`, "4400"}},
		{"large init", current, []string{init + strings.Repeat(" ", 16<<10), "1009"}},
		{"legacy query", legacy, []string{
			init, "connection_ack", "ka", fmt.Sprintf(operation, "start", "{ viewer { id } }"), "data", "complete",
		}},
		{"legacy stop", legacy, []string{
			init, "connection_ack", "ka", fmt.Sprintf(operation, "start", subscription),
			`{"type":"stop","id":"1"}`, "complete", `{"type":"connection_terminate"}`, "1000",
		}},
		{"legacy signed out", legacy, []string{`{"type":"connection_init"}`, "connection_error", "4403"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			conn, _, err := websocket.Dial(t.Context(), s.URL+"/graphql", //nolint:bodyclose // The library owns it.
				&websocket.DialOptions{Subprotocols: []string{c.protocol}})
			Must(t, err)
			defer conn.CloseNow()
			for _, step := range c.steps {
				if strings.HasPrefix(step, "{") {
					Must(t, conn.Write(t.Context(), websocket.MessageText, []byte(step)))
				} else if _, data, err := conn.Read(t.Context()); err != nil {
					Equal(t, fmt.Sprintf("%d", websocket.CloseStatus(err)), step)
				} else {
					Equal(t, gjson.GetBytes(data, "type").Str, step)
				}
			}
		})
	}
}
