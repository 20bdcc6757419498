package graph

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/config"
)

const cookieName = "linnet_session"

// client is what is known about the other end of a request or socket.
type client struct {
	token     string
	trial     bool
	userAgent string
	// running counts the operations in progress on a socket.
	running atomic.Int64
	// cookies receives Set-Cookie. It is nil where the cookie is not to be touched.
	cookies    http.ResponseWriter
	secure     bool
	fromCookie bool
}

type (
	clientKey struct{}
	callerKey struct{}
)

func clientOf(ctx context.Context) *client { return ctx.Value(clientKey{}).(*client) }

func callerOf(ctx context.Context) account.Caller { return ctx.Value(callerKey{}).(account.Caller) }

func newClient(w http.ResponseWriter, r *http.Request, cfg config.Config) *client {
	authorization := r.Header.Get("Authorization")
	c := &client{userAgent: r.UserAgent(), token: account.BearerToken(authorization), secure: strings.HasPrefix(cfg.AppURL, "https:")}
	// To another site's page, the cookie neither counts nor can be set.
	if !fromOwnPage(r, cfg.AppURL) {
		return c
	}
	c.cookies, c.trial = w, cfg.Trial && isLocal(r)
	if cookie, err := r.Cookie(cookieName); err == nil && c.token == "" {
		c.token, c.fromCookie = cookie.Value, true
	}
	return c
}

// fromOwnPage reports whether the request comes from the app, or from no page at all.
func fromOwnPage(r *http.Request, appURL string) bool {
	origin := r.Header.Get("Origin")
	switch site := r.Header.Get("Sec-Fetch-Site"); {
	case origin == appURL:
		return true
	case site != "" && site != "same-origin" && site != "none":
		return false
	case origin == "":
		return true
	}
	parsed, err := url.Parse(origin)
	// A page served over plain HTTP is not the app, if the app is on HTTPS.
	return err == nil && parsed.Host == r.Host && (parsed.Scheme == "https" || strings.HasPrefix(appURL, "http:"))
}

var forwardingHeaders = []string{
	"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Cf-Connecting-Ip", "True-Client-Ip", "Via",
}

// isLocal tells somebody at this machine from a stranger who reaches a loopback
// listener through a proxy, a tunnel or a rebound DNS name.
func isLocal(r *http.Request) bool {
	return config.IsLoopback((&url.URL{Host: r.Host}).Hostname()) &&
		!slices.ContainsFunc(forwardingHeaders, func(name string) bool { return r.Header[name] != nil })
}

func (c *client) keepSession(grant account.Grant) {
	c.setCookie(grant.Token, int(grant.Credential.ExpiresAt.Sub(grant.Credential.CreatedAt).Seconds()))
}

func (c *client) forgetSession() {
	if c.fromCookie {
		c.setCookie("", -1)
	}
}

func (c *client) setCookie(value string, maxAge int) {
	if c.cookies != nil {
		http.SetCookie(c.cookies, &http.Cookie{
			Name: cookieName, Value: value, Path: "/", MaxAge: maxAge,
			HttpOnly: true, Secure: c.secure, SameSite: http.SameSiteStrictMode,
		})
	}
}
