package metrics

import (
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/linnetlinks/linnet/server/platform/fair"
)

var (
	budgetUsed = prometheus.NewDesc("linnet_budget_used",
		"How much of a resource the callers hold.", []string{"resource"}, nil)
	budgetLimit = prometheus.NewDesc("linnet_budget_limit",
		"How much of a resource the node has.", []string{"resource"}, nil)
	budgetRefusals = prometheus.NewDesc("linnet_budget_refusals_total",
		"Work that was refused because its caller or the node had too little of a resource.", []string{"resource"}, nil)
)

// AddBudgets adds the use and the refusals of each budget. Those of the same resource are added up.
func (m *Metrics) AddBudgets(meters []fair.Meter) { m.registry.MustRegister(budgets(meters)) }

type budgets []fair.Meter

func (b budgets) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(b, out) }

func (b budgets) Collect(out chan<- prometheus.Metric) {
	sums := map[string]fair.Usage{}
	for _, meter := range b {
		usage := meter.Usage()
		label := strings.ReplaceAll(usage.Resource, " ", "_")
		sum := sums[label]
		sum.Held += usage.Held
		sum.Total += usage.Total
		sum.Refused += usage.Refused
		sums[label] = sum
	}
	for label, sum := range sums {
		out <- prometheus.MustNewConstMetric(budgetUsed, prometheus.GaugeValue, float64(sum.Held), label)
		out <- prometheus.MustNewConstMetric(budgetLimit, prometheus.GaugeValue, float64(sum.Total), label)
		out <- prometheus.MustNewConstMetric(budgetRefusals, prometheus.CounterValue, float64(sum.Refused), label)
	}
}
