package app

import (
	"context"
	"net"

	"github.com/linnetlinks/linnet/server/httpserver"
	"github.com/linnetlinks/linnet/server/links/certificate"
)

// openCertificates and the rest of this file do nothing while built-in HTTPS is off.
func (a *App) openCertificates(ctx context.Context) (err error) {
	if a.Config.HTTPS != nil {
		a.Certificates, err = certificate.Open(ctx, a.DB, a.Config.HTTPS.Certificates, a.log, a.now)
		a.Admin.Certificates = a.Certificates
	}
	return err
}

func (a *App) buildHTTPSServers(options httpserver.Options) {
	if a.Certificates == nil {
		return
	}
	https := httpserver.HTTPS{
		Certificate: a.Certificates.ForHandshake,
		Challenge:   a.Certificates.AnswerChallenge,
		AppOrigin:   a.Config.AppOrigin(),
	}
	a.httpsServer = a.server.WithTLS(https)
	a.toHTTPSServer = httpserver.NewServerToHTTPS(options, https)
}

func (a *App) startOrderingCertificates(ctx context.Context) {
	if a.Certificates != nil {
		a.workers.Go(func() { a.Certificates.Run(ctx, a.HTTPSAddr.(*net.TCPAddr)) })
	}
}
