// Package acmetest runs Pebble, Let's Encrypt's authority for tests, in this process. It reaches nothing but loopback:
// it asks a DNS server of its own, which knows no other address, and its certificates name no OCSP server.
package acmetest

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/linnetlinks/linnet/server/testing/check"
)

// Authority is a running Pebble.
type Authority struct {
	// Flags make a server order its certificates here, and serve HTTPS on free ports of loopback.
	Flags []string
	// Roots verify the certificates that it issues.
	Roots *x509.CertPool
	// HTTP and TLS are what the authority takes for ports 80 and 443.
	HTTP, TLS *Port

	store *db.MemoryStore

	mu             sync.Mutex
	orders         int
	authorizations []string
	asked          []string
	unresolved     []string
}

// Pebble takes these settings only from the environment. Its defaults add chance and delay. Told to reuse no
// authorization, it still reuses one in a hundred, so it is told to reuse all.
var configure = sync.OnceFunc(func() {
	_ = os.Setenv("PEBBLE_VA_NOSLEEP", "1")
	_ = os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	_ = os.Setenv("PEBBLE_AUTHZREUSE", "100")
})

// Start runs an authority until the test ends. Its certificates last 90 days.
func Start(t testing.TB) *Authority {
	t.Helper()
	configure()
	silent, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	a := &Authority{Roots: x509.NewCertPool(), HTTP: newPort(t), TLS: newPort(t), store: store}
	resolver := &dns.Server{Listener: listen(t), Handler: dns.HandlerFunc(a.resolve)}
	go func() { _ = resolver.ActivateAndServe() }() // It ends when its listener is closed.

	profiles := map[string]ca.Profile{"default": {ValidityPeriod: 90 * 24 * 60 * 60}}
	issuer := ca.New(silent, store, "", "ecdsa", 0, 1, profiles)
	a.Roots.AddCert(issuer.GetRootCert(0).Cert)
	validator := va.New(silent, a.HTTP.number, a.TLS.number, false, resolver.Listener.Addr().String(), store)
	front := wfe.New(silent, store, validator, issuer, []string{"pebble.test"}, false, false, 0, 0)
	handler := front.Handler()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.record(r.URL.Path)
		handler.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = silent
	server.StartTLS()
	t.Cleanup(server.Close)

	rootFile := filepath.Join(t.TempDir(), "root.pem")
	root := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	check.Must(t, os.WriteFile(rootFile, root, 0o600))
	a.Flags = []string{
		"--https=on", "--https-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0",
		"--acme-directory=" + server.URL + wfe.DirectoryPath, "--acme-ca-file=" + rootFile,
	}
	return a
}

// record notes the orders and authorizations that clients ask for.
func (a *Authority) record(path string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if path == "/order-plz" {
		a.orders++
	}
	if id, found := strings.CutPrefix(path, "/authZ/"); found {
		a.authorizations = append(a.authorizations, id)
	}
}

func (a *Authority) resolve(w dns.ResponseWriter, query *dns.Msg) {
	question, answer := query.Question[0], new(dns.Msg).SetReply(query)
	host := strings.TrimSuffix(question.Name, ".")
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asked = append(a.asked, host)
	if question.Qtype == dns.TypeA && !slices.Contains(a.unresolved, host) {
		header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
		answer.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
	}
	_ = w.WriteMsg(answer) // If it is lost, the challenge fails.
}

// SetUnresolved names the hosts that have no DNS record. All others are at 127.0.0.1. The named hosts' authorizations
// expire, so that their next orders need a challenge.
func (a *Authority) SetUnresolved(hosts ...string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unresolved = hosts
	for _, id := range a.authorizations {
		authorization := a.store.GetAuthorizationByID(id)
		authorization.Lock()
		if slices.Contains(hosts, authorization.Identifier.Value) {
			authorization.ExpiresDate = time.Time{}
		}
		authorization.Unlock()
	}
}

// Orders returns how many orders were placed.
func (a *Authority) Orders() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.orders
}

// Checked returns the hosts whose challenges it has checked, in alphabetical order.
func (a *Authority) Checked() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(a.asked)))
}
