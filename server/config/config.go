package config

import (
	"errors"
	"log/slog"
	netmail "net/mail"
	"net/netip"
	"strings"
	"time"

	"github.com/redis/rueidis"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/clicks/privacy"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/identity/provider"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// Config holds settings that have been parsed and checked.
type Config struct {
	// RedirectListen is empty unless there is a visitors-only listener.
	Listen, RedirectListen string
	// PublicURL and AppURL have no trailing slash. Unless set, they are empty until WithPort.
	PublicURL, AppURL string
	// Trial is true for a loopback listener with no public URL.
	Trial                  bool
	Database               database.Location
	SignUp                 account.SignUpMode
	PasswordsOff           bool
	Provider               provider.Settings
	Codes                  shortcode.Format
	ExtraSchemes           []string
	Blocklist              []string
	RateLimits             bool
	KeepAccountsWithLinks  bool
	OutboundAllow          []netip.Prefix
	CORSOrigins            []string
	ExpiredStatus          int
	CacheBytes             uint64
	Visitors               visitor.Options
	JournalBytes           int64
	RedisURL, MetricsToken string
	StopDelay              time.Duration
	LogLevel               slog.Level
	LogJSON                bool
	Privacy                privacy.Fixed
	Backups                schedule.Settings
	// AnalyticsDays is 0 if all analytics are kept.
	AnalyticsDays int
	// SnapshotMaxAge is 0 if the node keeps no outage snapshot.
	SnapshotMaxAge time.Duration
	// HTTPS is nil unless built-in HTTPS is on.
	HTTPS *HTTPS
	// Fetch is nil if an admin decides whether destinations are fetched.
	Fetch *bool
	// MailServer and MailFrom are nil on a server that sends no mail.
	MailServer *mail.Server
	MailFrom   *netmail.Address
	// PasswordMemoryKiB lets tests make accounts' passwords cheap to hash. No setting changes it from 0.
	PasswordMemoryKiB uint32
}

// Check returns the database's location, or names what is wrong.
func (s Storage) Check() (database.Location, error) {
	var errs errorList
	if s.DataDir == "" {
		errs.add("data-dir", "the folder's name is empty")
	}
	if s.DatabaseURL != "" && !database.IsPostgresURL(s.DatabaseURL) {
		// The value is not repeated, as it may hold a password.
		errs.add("database-url",
			"expected postgres://USER:PASSWORD@HOST/DATABASE, with special characters percent-encoded")
	}
	return database.Location{URL: s.DatabaseURL, Dir: s.DataDir}, errors.Join(errs...)
}

// Check returns a configuration for a command, or names everything that is wrong.
func (s Site) Check() (Config, error) {
	location, err := s.Storage.Check()
	errs := errorList{err}
	c := Config{
		Listen:    s.Listen,
		PublicURL: parseBaseURL(&errs, "public-url", s.PublicURL),
		AppURL:    parseBaseURL(&errs, "app-url", s.AppURL),
		Trial:     api.IsLoopback(listenHost(&errs, "listen", s.Listen)) && s.PublicURL == "" && s.AppURL == "",
		Database:  location,
		Codes: shortcode.Format{
			Alphabet: shortcode.Base62,
			Length:   between(&errs, "code-length", s.CodeLength, 6, 12),
		},
	}
	if s.Signup != "" {
		modes := []account.SignUpMode{account.SignUpOpen, account.SignUpInvite, account.SignUpClosed}
		c.SignUp = oneOf(&errs, "signup", account.SignUpMode(s.Signup), modes...)
	}
	c.PasswordsOff = oneOf(&errs, "passwords", s.Passwords, "on", "off") == "off"
	if oneOf(&errs, "code-alphabet", s.CodeAlphabet, "base62", "base36") == "base36" {
		c.Codes.Alphabet = shortcode.Base36
	}
	for _, scheme := range s.ExtraSchemes {
		scheme = strings.TrimSpace(scheme)
		if err := destination.CheckScheme(scheme); err != nil {
			errs.add("extra-schemes", "%v", err)
		}
		c.ExtraSchemes = append(c.ExtraSchemes, scheme)
	}
	for _, path := range s.Blocklist {
		path = strings.TrimSpace(path)
		if path != "" {
			c.Blocklist = append(c.Blocklist, path)
		}
	}
	return c, errors.Join(errs...)
}

// Check returns a server's configuration, or names everything that is wrong.
func (s Settings) Check() (Config, error) {
	c, err := s.Site.Check()
	errs := errorList{err}
	c.ExpiredStatus = oneOf(&errs, "expired-status", s.ExpiredStatus, 404, 410, 498)
	c.CacheBytes = uint64(between(&errs, "cache-mb", s.CacheMB, 1, 1<<20)) << 20
	c.Visitors = s.withoutDefaultProxies().visitorOptions(&errs)
	c.HTTPS = s.https(&errs, c)
	c.Privacy = privacy.Fixed{
		Visitors:         optionalSwitch(&errs, "visitors", s.Visitors),
		BuiltinCountries: optionalSwitch(&errs, "builtin-countries", s.BuiltinCountries),
	}
	c.JournalBytes = int64(between(&errs, "journal-mb", s.JournalMB, 16, 1<<20)) << 20
	c.SnapshotMaxAge = s.snapshotMaxAge(&errs)
	c.Provider = s.provider()
	if c.PasswordsOff && !c.Provider.Enabled() {
		errs.add("passwords", "off needs a provider, or nobody could sign in; set LINNET_OIDC_ISSUER")
	}
	c.MailServer, c.MailFrom = s.mailSettings(&errs)
	errs = append(errs, s.Apply(&c))
	c.Backups, c.AnalyticsDays = s.schedule(&errs), s.analyticsDays(&errs)
	c.RedisURL = s.RedisURL
	c.MetricsToken = s.MetricsToken
	c.RateLimits = oneOf(&errs, "rate-limits", s.RateLimits, "on", "off") == "on"
	deletion := oneOf(&errs, "delete-accounts-with-links", s.DeleteAccountsWithLinks, "on", "off")
	c.KeepAccountsWithLinks = deletion == "off"
	c.LogJSON = oneOf(&errs, "log-format", s.LogFormat, "text", "json") == "json"
	c.RedirectListen = s.RedirectListen
	if c.RedirectListen != "" {
		listenHost(&errs, "redirect-listen", c.RedirectListen)
	}
	if _, err := rueidis.ParseURL(s.RedisURL); s.RedisURL != "" && err != nil {
		errs.add("redis-url", "expected redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT")
	}
	if s.StopDelay != nil {
		c.StopDelay = *s.StopDelay
	} else if s.DatabaseURL != "" {
		c.StopDelay = 2 * time.Second
	}
	if c.StopDelay < 0 || c.StopDelay > 5*time.Minute {
		errs.add("stop-delay", "%v is not between 0s and 5m", c.StopDelay)
	}
	if c.LogLevel.UnmarshalText([]byte(s.LogLevel)) != nil {
		errs.add("log-level", "%q is not one of [debug info warn error]", s.LogLevel)
	}
	for _, origin := range s.CorsOrigins {
		origin = strings.TrimSpace(origin)
		if origin != "*" {
			origin = parseBaseURL(&errs, "cors-origins", origin)
			if pathOf(origin) != "" {
				errs.add("cors-origins", "%q has a path, which an origin cannot", origin)
			}
		}
		c.CORSOrigins = append(c.CORSOrigins, origin)
	}
	return c, errors.Join(errs...)
}

// Apply checks the settings, and puts them in c.
func (s Outbound) Apply(c *Config) error {
	var errs errorList
	for _, allowed := range s.OutboundAllow {
		c.OutboundAllow = append(c.OutboundAllow, parsePrefix(&errs, "outbound-allow", allowed, ""))
	}
	c.Fetch = optionalSwitch(&errs, "fetch", s.Fetch)
	return errors.Join(errs...)
}
