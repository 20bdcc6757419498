//go:build linux

package chaos

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// caddyOptions keep Caddy on loopback, and from asking for certificates or changing the machine.
const caddyOptions = `{
	admin off
	auto_https off
	skip_install_trust
	default_bind 127.0.0.1
}
`

// On Linux all of 127.0.0.0/8 is loopback, so each party can have an address of its own. Caddy has 127.0.0.1.
const (
	cdnAddress     = "127.0.0.2"
	visitorAddress = "127.0.0.3"
	otherAddress   = "127.0.0.4"
)

// startCaddy runs one of the manual's Caddyfiles, without TLS, in front of a node. It returns Caddy's URL.
// The replacements are pairs of a text in the manual and what takes its place.
func startCaddy(t *testing.T, heading, nodeAddress string, replacements ...string) string {
	program, address, home := Program(t, "caddy"), FreeAddress(t), t.TempDir()
	caddyfile := manualExample(t, heading, "caddyfile")
	replacements = append(replacements, "s.example.com", "http://"+address, "127.0.0.1:8080", nodeAddress)
	for i := 0; i < len(replacements); i += 2 {
		Contains(t, caddyfile, replacements[i])
	}
	file := filepath.Join(home, "Caddyfile")
	Must(t, os.WriteFile(file, []byte(caddyOptions+strings.NewReplacer(replacements...).Replace(caddyfile)), 0o600))
	StartDaemon(t, address, "env", "-i", "HOME="+home, program, "run", "--config", file)
	return "http://" + address
}

func TestCaddyCarriesStreamsAndLongDestinations(t *testing.T) {
	node := Start(t, config.Storage{DataDir: t.TempDir()})
	site := NewSite(t, startCaddy(t, "### Caddy", node.Addr.String()))
	checkStreamsAndLongDestinations(t, site.As(node.SignUp("owner").Token))
}

func TestCaddyCarriesABodyLargerThanItsBuffer(t *testing.T) {
	node := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := NewSite(t, startCaddy(t, "### Caddy", node.Addr.String())).As(node.SignUp("owner").Token)
	owner.CreateMany(8, func(i int) Vars { return Vars{"url": destination + strings.Repeat("x", 16384+i)} })
	Equal(t, node.Rows("links"), 8)
}

func TestCaddyLosesNoVisitorInARestart(t *testing.T) {
	storage, address := config.Storage{DataDir: t.TempDir()}, FreeAddress(t)
	url := startCaddy(t, "### Caddy", address)
	node := Serve(t, storage, "--listen="+address, WithMetrics)
	token := createLinks(node.Site)
	load := startLoad(t, url)
	for range shortOrLong(1, 6) {
		load.awaitMore()
		Must(t, node.Stop(syscall.SIGTERM))
		node = Serve(t, storage, "--listen="+address, WithMetrics)
	}
	load.awaitMore()
	load.expectNoLoss(token, node)
}

// visitFrom follows a link from an address, with an X-Forwarded-For header.
func visitFrom(t *testing.T, address, url, forwardedFor string) {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	Must(t, err)
	request.Header.Set("User-Agent", Browser)
	request.Header.Set("X-Forwarded-For", forwardedFor)
	response, err := (&http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}).RoundTrip(request)
	Must(t, err)
	Must(t, response.Body.Close())
	Equal(t, response.StatusCode, http.StatusFound)
}

// Linnet stores no address, so the number of unique visitors shows which ones it was given.
func TestCaddyPassesOnVisitorsAddresses(t *testing.T) {
	noon := time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)
	node := StartAt(t, config.Storage{DataDir: t.TempDir()}, noon, "--trusted-proxies=127.0.0.1,"+cdnAddress)
	owner := node.SignUp("owner")
	plain := startCaddy(t, "### Caddy", node.Addr.String())
	behindCDN := startCaddy(t, "### Behind a CDN", node.Addr.String(), "203.0.113.0/24", cdnAddress+"/32")

	type visit struct{ from, forwardedFor string }
	direct := []visit{{visitorAddress, "192.0.2.1"}, {visitorAddress, "192.0.2.2"}, {otherAddress, "192.0.2.3"}}
	throughCDN := []visit{{cdnAddress, "192.0.2.1"}, {cdnAddress, "192.0.2.9, 192.0.2.1"}, {cdnAddress, "192.0.2.2"}}
	for i, c := range []struct {
		url      string
		visits   []visit
		visitors int
	}{{plain, direct, 2}, {plain, throughCDN, 1}, {behindCDN, direct, 2}, {behindCDN, throughCDN, 2}} {
		l := owner.Create(Vars{"url": fmt.Sprint(destination, i)})
		for _, v := range c.visits {
			visitFrom(t, v.from, c.url+l.Path(), v.forwardedFor)
		}
		input := Vars{"linkId": l.ID, "from": noon.Add(-time.Hour), "to": noon.Add(time.Hour)}
		Eventually(t, func() string {
			const query = `query($input: AnalyticsInput!) { analytics(input: $input) { clicks visitors } }`
			return owner.Do(query, Vars{"input": input}).Raw
		}, fmt.Sprintf(`{"clicks":3,"visitors":%d}`, c.visitors))
	}
}
