package e2e

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func TestForgedTokensAreRejected(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		claims := jwt.MapClaims{}
		_, _, err := jwt.NewParser().ParseUnverified(owner.Token, claims)
		Must(t, err)
		who := func(method jwt.SigningMethod, key any) string {
			token, err := jwt.NewWithClaims(method, claims).SignedString(key)
			Must(t, err)
			return s.As(token).Do(viewer).Get("username").Str
		}
		key := s.DB.Instance.JwtKey
		Equal(t, who(jwt.SigningMethodHS256, key), "owner")
		Equal(t, who(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType), "")
		Equal(t, who(jwt.SigningMethodHS256, []byte("another key")), "")
		Equal(t, who(jwt.SigningMethodHS512, key), "")
		claims["exp"] = time.Now().Add(-time.Minute).Unix()
		Equal(t, who(jwt.SigningMethodHS256, key), "")
		NotContains(t, s.Log.String(), owner.Token)
	})
}

func TestLineBreaksReachNoHeader(t *testing.T) {
	RunOnBothListeners(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		const injected = "\r\nSet-Cookie: a=b"
		l := owner.Create(Vars{"url": pageURL + injected + "\u2028\u0085c"})
		const addChannel = `mutation($id: ID!, $c: String!) {
			linkChannelsAdd(id: $id, channels: [$c], utmSource: true) { __typename } }`
		owner.Do(addChannel, Vars{"id": l.ID, "c": "x" + injected})
		Equal(t, UserError(owner.TryCreate(Vars{"url": pageURL, "alias": "a" + injected})), "INVALID alias")
		for _, code := range Strings(owner.Read(l, "codes { code }").Get("codes.#.code")) {
			answer := s.Visit("/" + code)
			Contains(t, answer.Location(), pageURL+"Set-Cookie:%20a=b%E2%80%A8%C2%85c")
			Equal(t, answer.Header.Get("Set-Cookie"), "")
		}
		for _, path := range []string{"/", "/app/", "/app/../", "/api/"} {
			Equal(t, s.Visit(path+url.PathEscape(injected)).Header.Get("Set-Cookie"), "")
		}
	})
}

func TestSlowAndOversizedRequestsAreCutOff(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	Equal(t, s.Visit("/a", "X-Padding", strings.Repeat("x", 100_000)).Status, 431)
	Equal(t, s.As("").Try(`{ __typename }`+strings.Repeat(" ", 4<<20)).Status, 413)

	slow, err := net.Dial("tcp", s.Addr.String())
	Must(t, err)
	defer slow.Close()
	fmt.Fprint(slow, "GET /a HTTP/1.1\r\nHost: x\r\n")
	Equal(t, s.Visit("/a").Status, 404)
	Must(t, slow.SetReadDeadline(time.Now().Add(time.Minute)))
	_, err = io.ReadAll(slow)
	Must(t, err)
}

func TestSignInFloodBoundsMemoryAndKeepsRedirecting(t *testing.T) {
	t.Parallel()
	p := Serve(t, config.Storage{DataDir: t.TempDir()}, "--rate-limits=off", WithMetrics)
	l := p.SignUp("owner").Create(Vars{"url": pageURL})
	done := make(chan []string)
	go func() {
		done <- Concurrently(100, func(int) string {
			return p.As("").Try(signIn, Vars{"u": "owner", "p": "wrong password"}).Code()
		})
	}()
	for {
		Equal(t, p.Visit(l.Path()).Status, 302)
		select {
		case codes := <-done:
			Equal(t, CountEach(codes)[""]+CountEach(codes)["UNAVAILABLE"], 100)
			// All at once, they would take 100 times 19 MiB.
			if taken := p.Metric("go_memstats_sys_bytes"); taken > 400<<20 {
				t.Fatalf("the server took %.0f MiB", taken/(1<<20))
			}
			return
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func TestDataFolderIsPrivate(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	s := Start(t, config.Storage{DataDir: dir})
	s.Visit(s.SignUp("owner").Create(Vars{"url": pageURL}).Path())
	Must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return err
	}))
}
