//go:build unix

package chaos

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

// nginxFrame keeps all of nginx's files in its own folder.
const nginxFrame = `daemon off;
pid nginx.pid;
error_log stderr crit;
events {}
http {
  access_log off;
  client_body_buffer_size 64k; # Started by root, the workers may not write to that folder.
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  %s
}`

// balanced is two nodes behind nginx.
type balanced struct {
	t                    *testing.T
	seats                [2]seat
	nodes                [2]*Process
	nginx                *Daemon
	address, file, token string
}

func startBalanced(t *testing.T) *balanced {
	Program(t, "nginx")
	_, storage := startPostgres(t)
	b := &balanced{t: t, file: filepath.Join(t.TempDir(), "nginx.conf")}
	for i := range b.seats {
		b.seats[i] = newSeat(t, storage)
		b.nodes[i] = b.seats[i].serve(t)
	}
	b.address, b.token = FreeAddress(t), publish(b.nodes[0].Site)
	b.configure(-1)
	b.nginx = StartDaemon(t, b.address, "nginx", "-p", filepath.Dir(b.file), "-c", b.file, "-e", "stderr")
	return b
}

// configure writes the configuration that the manual gives, on loopback and
// without TLS. The node with the number down, if there is one, is marked so.
func (b *balanced) configure(down int) {
	manual, err := os.ReadFile(filepath.Join(needs.Root(), "docs", "deploy.md"))
	Must(b.t, err)
	_, config, _ := strings.Cut(string(manual), "```nginx\n")
	config, _, _ = strings.Cut(config, "```")
	mark := map[int]string{down: " down"}
	for pattern, replacement := range map[string]string{
		`server 127\.0\.0\.1:8080( .*);`: fmt.Sprintf("server %s${1}%s; server %s${1}%s;", b.seats[0].address, mark[0], b.seats[1].address, mark[1]),
		`listen 443 ssl`:                 "listen " + b.address,
		`ssl_certificate.*`:              "",
	} {
		line := regexp.MustCompile(pattern)
		if !line.MatchString(config) {
			b.t.Fatalf("the manual's nginx configuration has no %s", pattern)
		}
		config = line.ReplaceAllString(config, replacement)
	}
	Must(b.t, os.WriteFile(b.file, fmt.Appendf(nil, nginxFrame, config), 0o600))
}

func TestNginxCarriesSocketsAndLongDestinations(t *testing.T) {
	b := startBalanced(t)
	site, url := NewSite(t, "http://"+b.address), destination+strings.Repeat("x", 32768-len(destination))
	l := site.As(b.token).Create(Vars{"url": url})
	socket := site.As(b.token).OverSocket(`subscription($ids: [ID!]) { linkClicks(linkIds: $ids) { clicks } }`, Vars{"ids": []string{l.ID}})
	socket.Next()
	Equal(t, site.Visit(l.Path()).Location() == url, true)
	Equal(t, socket.Next().Get("data.linkClicks.0.clicks").Int(), 1)
}
