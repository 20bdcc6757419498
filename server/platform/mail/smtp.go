package mail

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	netmail "net/mail"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"github.com/linnetlinks/linnet/server/platform/queue"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	// sendTimeout leaves a task time to store what happened.
	sendTimeout    = queue.Timeout - 3*time.Second
	maxErrorLength = 500
)

// failure is why an attempt failed. It is no error value, so that a network error of the mail server cannot be taken
// for one of the database.
type failure struct {
	reason    string
	permanent bool
}

// send hands one message to the server, and returns nil if the server took it.
func (s *Server) send(ctx context.Context, from *netmail.Address, to, id string, message Message) *failure {
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(from)
	msg.ToMailAddress(&netmail.Address{Address: to})
	msg.Subject(message.Subject)
	msg.SetMessageIDWithValue(id + from.Address[strings.LastIndex(from.Address, "@"):])
	msg.SetGenHeader("Auto-Submitted", "auto-generated") // Keeps holiday replies away.
	if message.UnsubscribeURL != "" {
		// SetListUnsubscribeOneClick would refuse a server without https.
		msg.SetListUnsubscribe(message.UnsubscribeURL)
		msg.SetListUnsubscribePost()
	}
	msg.SetBodyString(gomail.TypeTextPlain, message.Body)

	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	client, err := gomail.NewClient(s.host, s.options(ctx)...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, msg)
	}
	switch {
	case err == nil || msg.IsDelivered(): // A server may hang up without answering QUIT.
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &failure{reason: "The mail server did not answer within " + sendTimeout.String() + "."}
	default:
		return &failure{reason: s.describe(err), permanent: refusesThisMail(err)}
	}
}

// options connects with a dialler of our own, which closes the connection when ctx ends. go-mail heeds a context only
// while it dials, and leaves the connection open if the greeting, TLS or the password fails.
func (s *Server) options(ctx context.Context) []gomail.Option {
	dial := (&net.Dialer{}).DialContext
	options := []gomail.Option{
		gomail.WithPort(s.port), gomail.WithTLSPolicy(s.startTLS), gomail.WithTLSConfig(s.tls),
		gomail.WithTimeout(queue.Timeout), gomail.WithoutNoop(),
	}
	if s.implicitTLS {
		dial = (&tls.Dialer{Config: s.tls}).DialContext
		options = append(options, gomail.WithSSL())
	}
	if s.username != "" {
		options = append(options, gomail.WithUsername(s.username), gomail.WithPassword(s.password),
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin))
	}
	connect := func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err == nil {
			context.AfterFunc(ctx, func() { conn.Close() })
		}
		return conn, err
	}
	return append(options, gomail.WithDialContextFunc(connect))
}

// refusesThisMail reports whether the server has refused the recipient or the message for good. A refusal of the
// connection, the password or the sender meets every mail alike, and ends when the operator corrects a setting.
func refusesThisMail(err error) bool {
	const authenticationRequired = 530
	refusal, ok := errors.AsType[*gomail.SendError](err)
	return ok && refusal.Reason != gomail.ErrSMTPMailFrom &&
		refusal.ErrorCode() >= 500 && refusal.ErrorCode() != authenticationRequired
}

// describe returns an error as one short line without the password, which a server's reply might repeat.
func (s *Server) describe(err error) string {
	reason, _, _ := strings.Cut(err.Error(), ", affected ")
	if s.password != "" {
		encode := func(raw string) string { return base64.StdEncoding.EncodeToString([]byte(raw)) }
		plain := "\x00" + s.username + "\x00" + s.password
		quoted := strconv.Quote(s.password) // As net/textproto prints a reply.
		for _, form := range []string{encode(plain), encode(s.password), quoted[1 : len(quoted)-1], s.password} {
			reason = strings.ReplaceAll(reason, form, "(hidden)")
		}
	}
	runes := []rune(text.WithoutControls(reason))
	return string(runes[:min(len(runes), maxErrorLength)])
}
