package certificate

import (
	"crypto/tls"
	"fmt"
)

// PEM is a host's certificate, in a form that can be written to a file.
type PEM struct {
	Host string `json:"host"`
	// Chain starts with the host's own certificate.
	Chain string `json:"chain"`
	Key   string `json:"key"`
}

// set has certificates by host.
type set map[string]*parsed

type parsed struct {
	pem PEM
	tls tls.Certificate
}

func parse(pem PEM) (*parsed, error) {
	pair, err := tls.X509KeyPair([]byte(pem.Chain), []byte(pem.Key))
	if err != nil {
		return nil, fmt.Errorf("the certificate of %s cannot be read: %w", pem.Host, err)
	}
	return &parsed{pem: pem, tls: pair}, nil
}

func (p *parsed) serial() string { return p.tls.Leaf.SerialNumber.Text(16) }
