package metrics

import "github.com/linnetlinks/linnet/server/events/webhook"

// AddWebhooks adds the metrics of the node's requests for webhooks.
func (m *Metrics) AddWebhooks(webhooks *webhook.Service) {
	m.total("linnet_webhook_successes_total",
		"Requests for webhooks that were answered with a 2xx status.",
		webhooks.Successes.Load)
	m.total("linnet_webhook_failures_total",
		"Those that had another answer, or none.",
		webhooks.Failures.Load)
}
