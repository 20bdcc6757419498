package metrics

import (
	"math"

	"github.com/linnetlinks/linnet/server/links/certificate"
)

// AddCertificates adds the metrics of built-in HTTPS.
func (m *Metrics) AddCertificates(certificates *certificate.Service) {
	m.gauge("linnet_certificate_expiry_timestamp_seconds",
		"When the first of the certificates expires. +Inf while there is none.",
		func() float64 {
			earliest, _ := certificates.Expiries()
			if earliest.IsZero() {
				return math.Inf(1)
			}
			return float64(earliest.Unix())
		})
	m.gauge("linnet_certificates_missing",
		"Hosts that should have a valid certificate, and do not.",
		func() float64 {
			_, missing := certificates.Expiries()
			return float64(missing)
		})
}
