package app

import (
	"github.com/linnetlinks/linnet/graph"
	"github.com/linnetlinks/linnet/server/api/mcp"
	"github.com/linnetlinks/linnet/server/api/rest"
	v1 "github.com/linnetlinks/linnet/server/api/rest/v1"
	"github.com/linnetlinks/linnet/server/api/shlink"
	"github.com/linnetlinks/linnet/server/api/signin"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/httpserver/reportpage"
	"github.com/linnetlinks/linnet/server/identity/passkey"
	"github.com/linnetlinks/linnet/server/moderation/report"
	"github.com/linnetlinks/linnet/server/redirect"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

func (a *App) newGraphQLHandler(classifier *visitor.Classifier) *graph.Handler {
	cfg := a.Config
	return graph.NewHandler(graph.Options{
		Site: graph.Site{
			PublicURL: cfg.PublicURL,
			AppOrigin: cfg.AppOrigin(),
			AppPath:   cfg.AppPath(),
			Trial:     cfg.Trial,
		},
		Accounts:         a.Accounts,
		Workspaces:       a.Workspaces,
		Provider:         a.Provider,
		Links:            a.Links,
		Checks:           a.checks,
		Feed:             a.Events,
		Webhooks:         a.webhooks,
		Fetching:         a.Fetching,
		Emails:           a.Email,
		Pages:            a.Pages,
		Images:           a.Images,
		Admin:            a.Admin,
		Domains:          a.Domains,
		Comparer:         a.Comparisons,
		Sharing:          a.sharing,
		Digests:          a.digests,
		Missed:           a.missed,
		Backups:          a.backups,
		Analytics:        a.Analytics,
		Now:              a.now,
		HealthReports:    a.health,
		RecordsCountries: classifier.KnowsCountries,
		Privacy:          a.Privacy,
		Gate:             a.gate,
		Memory:           a.memory,
		AllMemory:        a.allMemory,
		Live:             a.live,
		Subscribers:      events.NewHub(a.Events, a.Links.GetLeading),
		Log:              a.log,
		Passkeys: passkey.NewService(a.DB, passkey.Options{
			Accounts: a.Accounts, AppOrigin: cfg.AppOrigin(), Limits: a.limits, Now: a.now,
		}),
	})
}

func (a *App) newRedirectHandler(classifier *visitor.Classifier) *redirect.Handler {
	return &redirect.Handler{
		Resolver:      a.Resolver,
		Classifier:    classifier,
		Counter:       a.counter,
		Blocklist:     a.Blocklist,
		Domains:       a.Domains,
		Caps:          redirect.NewCaps(a.DB, a.log, a.now),
		Reports:       &report.Queue{DB: a.DB, Now: a.now},
		Missed:        a.missed,
		Hasher:        a.hasher,
		Limits:        a.limits,
		Images:        a.Images,
		ExpiredStatus: a.Config.ExpiredStatus,
		Log:           a.log,
		Now:           a.now,

		Salt:           a.salt,
		CountsVisitors: a.Privacy.Visitors.On,
	}
}

// buildServers makes the servers of the main listener and of the visitors-only listener.
func (a *App) buildServers(classifier *visitor.Classifier) error {
	cfg := a.Config
	options := httpserver.Options{
		Visitors: a.Visitors,
		GraphQL:  a.graphQL,
		REST: rest.NewHandler(rest.Options{
			Gate:      a.gate,
			Accounts:  a.Accounts,
			Links:     a.Links,
			Transfer:  a.Transfer,
			Comparer:  a.Comparisons,
			AppOrigin: cfg.AppOrigin(),
			Memory:    a.memory,
			UploadDir: cfg.Database.Dir,
			Log:       a.log,
		}),
		RESTV1: v1.NewHandler(v1.Options{
			Gate:      a.gate,
			Links:     a.Links,
			Analytics: a.Analytics,
			Feed:      a.Events,
			AppOrigin: cfg.AppOrigin(),
			AppPath:   cfg.AppPath(),
			Memory:    a.memory,
			Now:       a.now,
			Log:       a.log,
		}),
		Shlink: shlink.NewHandler(shlink.Options{
			Gate: a.gate, Links: a.Links, Domains: a.Domains, Memory: a.memory, DatabaseUp: a.DB.Up, Log: a.log,
		}),
		Connections: a.connections,
		Pages:       a.Pages,
		Images:      a.Images,
		Sending:     a.imageSending,
		Domains:     a.Domains,
		AppPath:     cfg.AppPath(),
		CORSOrigins: cfg.CORSOrigins,
		Client:      classifier.Client,
		Ready:       func() bool { return a.warmed.Load() && !a.stopping.Load() },
		ReportPages: &reportpage.Handler{Reports: a.sharing, Digests: a.digests, Log: a.log},
		Log:         a.log,
	}
	options.MCP = mcp.NewHandler(mcp.Options{
		Gate: a.gate, Links: a.Links, Analytics: a.Analytics,
		AppOrigin: cfg.AppOrigin(), CORSOrigins: cfg.CORSOrigins, Memory: a.memory, Now: a.now, Log: a.log,
	})
	if cfg.Provider.Enabled() {
		options.SignIn = &signin.Handler{
			Provider: a.Provider, Gate: a.gate, AppOrigin: cfg.AppOrigin(), AppPath: cfg.AppPath(), Trial: cfg.Trial,
		}
	}
	if cfg.MetricsToken != "" {
		a.addMetrics(&options)
	}
	a.visitorServer = httpserver.NewVisitorServer(options)
	var err error
	a.server, err = httpserver.NewServer(options)
	a.buildHTTPSServers(options)
	return err
}
