package app

import (
	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/httpserver/metrics"
)

// addMetrics makes the registry, and has the handlers count their requests in it.
func (a *App) addMetrics(options *httpserver.Options) {
	registry := metrics.New(a.Config.MetricsToken, a.DB, a.Resolver, a.counter)
	registry.AddBudgets(a.meters())
	options.Metrics = registry
	a.Visitors.OnAnswer = registry.CountAnswer
	registry.AddVisitors(a.Visitors)
	registry.AddJobs(a.Jobs)
	registry.AddQueue(a.tasks)
	countAPIs(registry.AddAPI(), options)
	registry.AddWebhooks(a.webhooks)
	registry.AddBackups(a.backups)
	registry.AddBlocklist(a.Blocklist)
	registry.AddSnapshot(&a.snapshot)
	if a.Certificates != nil {
		registry.AddCertificates(a.Certificates)
	}
}

// countAPIs makes the APIs' handlers count their requests.
func countAPIs(counter *metrics.API, options *httpserver.Options) {
	options.GraphQL = counter.Count("graphql", options.GraphQL)
	options.REST = counter.Count("rest", options.REST)
	options.RESTV1 = counter.Count("rest", options.RESTV1)
	options.Shlink = counter.Count("shlink", options.Shlink)
	options.MCP = counter.Count("mcp", options.MCP)
}
