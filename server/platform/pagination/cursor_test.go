package pagination

import (
	"encoding/base64"
	"slices"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

func FuzzCursor(f *testing.F) {
	type row struct {
		n  int64
		at time.Time
		s  string
	}
	order := Order[row]{Name: "A", Key: func(r *row) []any { return []any{r.n, r.at, r.s} }}
	f.Add("A\x001\x002\x00tag")
	f.Add("A\x00-9223372036854775808\x009223372036854775807\x00\xff")
	f.Fuzz(func(t *testing.T, raw string) {
		key, err := order.decode(new(base64.RawURLEncoding.EncodeToString([]byte(raw))))
		if err != nil {
			if !fault.Is(err, fault.BadRequest) {
				t.Fatal(err)
			}
			return
		}
		r := &row{key[0].(int64), key[1].(time.Time), key[2].(string)}
		again, err := order.decode(new(order.encode(r)))
		if err != nil || !slices.Equal(again, key) || !text.Storable(r.s) {
			t.Fatalf("%v came back as %v: %v", key, again, err)
		}
	})
}
