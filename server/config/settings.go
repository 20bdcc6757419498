// Package config turns flags and environment variables into one checked value.
package config

import "time"

// Storage says where the data is. Every command that opens the database takes it.
//
//nolint:lll // A struct tag cannot be wrapped.
type Storage struct {
	DataDir     string `env:"LINNET_DATA_DIR" default:"./linnet-data" help:"Folder for the SQLite file and this node's own files."`
	DatabaseURL string `env:"LINNET_DATABASE_URL" placeholder:"URL" help:"PostgreSQL URL. Without one, SQLite is used."`
}

// Site is what commands that work on links and accounts must share with the server.
//
//nolint:lll // A struct tag cannot be wrapped.
type Site struct {
	Listen    string `env:"LINNET_LISTEN" default:"127.0.0.1:8080" help:"Address to serve on."`
	PublicURL string `env:"LINNET_PUBLIC_URL" placeholder:"URL" help:"What short URLs start with. By default, the listen address."`
	AppURL    string `env:"LINNET_APP_URL" placeholder:"URL" help:"Where people open the web app, without /app. By default, the public URL."`

	Storage `embed:""`

	Signup       string   `env:"LINNET_SIGNUP" placeholder:"MODE" help:"Who may sign up: open, invite or closed. By default, open to this machine in a trial and otherwise invite."`
	Passwords    string   `env:"LINNET_PASSWORDS" default:"on" help:"Passwords and passkeys: on, or off to let people sign in only through the OpenID provider."`
	CodeLength   int      `env:"LINNET_CODE_LENGTH" default:"7" help:"Length of generated codes, 6 to 12."`
	CodeAlphabet string   `env:"LINNET_CODE_ALPHABET" default:"base62" help:"Alphabet of generated codes: base62, or base36 for codes that work in any letter case."`
	ExtraSchemes []string `env:"LINNET_EXTRA_SCHEMES" placeholder:"SCHEME" help:"Schemes that destinations may have besides http, https, mailto, tel and sms."`
	Blocklist    []string `env:"LINNET_BLOCKLIST" placeholder:"FILE" help:"Files of hosts that no link may lead to. They are read again when they change."`
}

// Outbound holds the settings for requests to addresses that users choose.
//
//nolint:lll // A struct tag cannot be wrapped.
type Outbound struct {
	Fetch         string   `env:"LINNET_FETCH" placeholder:"on|off" help:"Whether Linnet fetches destinations, for their titles and to check them. Unset, an admin decides, and it starts off."`
	OutboundAllow []string `env:"LINNET_OUTBOUND_ALLOW" placeholder:"RANGE" help:"Addresses or CIDR ranges that webhooks and fetching may reach although they are not public."`
}

// Settings is everything that an operator can set for a server, as it was typed.
//
//nolint:lll // A struct tag cannot be wrapped.
type Settings struct {
	Site `embed:""`
	OIDC `embed:""`
	TLS  `embed:""`

	RedirectListen string `env:"LINNET_REDIRECT_LISTEN" placeholder:"ADDRESS" help:"A second, faster address that serves visitors only: no app and no API."`
	RateLimits     string `env:"LINNET_RATE_LIMITS" default:"on" help:"Rate limits: on, or off for benchmarks."`

	DeleteAccountsWithLinks string `env:"LINNET_DELETE_ACCOUNTS_WITH_LINKS" default:"on" help:"Whether people can delete their account together with its links: on, or off to make them hand the links over or delete them first."`

	ExpiredStatus int            `env:"LINNET_EXPIRED_STATUS" default:"404" help:"HTTP status of an expired link: 404, 410 or 498."`
	CorsOrigins   []string       `env:"LINNET_CORS_ORIGINS" placeholder:"ORIGIN" help:"Origins whose pages may call the API with a bearer token, or * for all."`
	CacheMB       int            `env:"LINNET_CACHE_MB" default:"64" help:"Memory for cached links, in MiB."`
	JournalMB     int            `env:"LINNET_JOURNAL_MB" default:"1024" help:"Disk space for clicks that are not yet in the database, in MiB."`
	RedisURL      string         `env:"LINNET_REDIS_URL" placeholder:"URL" help:"Redis or Valkey, single or cluster, as a cache that the nodes share."`
	MetricsToken  string         `env:"LINNET_METRICS_TOKEN" placeholder:"TOKEN" help:"Serves /-/metrics to requests with this bearer token."`
	StopDelay     *time.Duration `env:"LINNET_STOP_DELAY" placeholder:"TIME" help:"How long to go on serving after readiness has dropped, for a load balancer to notice. By default 0s, or 2s on PostgreSQL."`
	LogLevel      string         `env:"LINNET_LOG_LEVEL" default:"info" help:"Least level to log: debug, info, warn or error."`
	LogFormat     string         `env:"LINNET_LOG_FORMAT" default:"text" help:"Form of log lines: text or json."`

	SnapshotMaxAge string `env:"LINNET_SNAPSHOT_MAX_AGE" default:"72h" help:"How old the outage snapshot may be for a start without the database, or off to keep none."`

	SMTPURL  string `env:"LINNET_SMTP_URL" name:"smtp-url" placeholder:"URL" help:"Mail server, as smtp://USER:PASSWORD@HOST:PORT for STARTTLS or smtps:// for TLS. Without one, no mail is sent."`
	MailFrom string `env:"LINNET_MAIL_FROM" placeholder:"ADDRESS" help:"Sender of all mail, such as links@example.com."`

	Outbound `embed:""`
	Backups  `embed:""`

	TrustedProxies []string `env:"LINNET_TRUSTED_PROXIES" default:"127.0.0.0/8,::1" help:"Addresses or CIDR ranges of proxies whose X-Forwarded-For and country header are believed, or none. With HTTPS on, the default list counts as none."`
	GeoIPDB        string   `env:"LINNET_GEOIP_DB" name:"geoip-db" placeholder:"FILE" help:"An .mmdb file that gives visitors' countries."`
	CountryHeader  string   `env:"LINNET_COUNTRY_HEADER" placeholder:"NAME" help:"Header in which a trusted proxy gives the visitor's country, such as CF-IPCountry."`

	Visitors         string `env:"LINNET_VISITORS" placeholder:"on|off" help:"Whether unique visitors are counted. Unset, an admin decides; it starts on in a new database."`
	BuiltinCountries string `env:"LINNET_BUILTIN_COUNTRIES" placeholder:"on|off" help:"Whether the built-in database finds visitors' countries. Unset, an admin decides; it starts on in a new database."`
}
