package mail

import (
	"context"
	"errors"

	gomail "github.com/wneessen/go-mail"
)

// Check connects and signs in as for a mail, and sends none. Its error does not hold the password.
func (s *Server) Check(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // This closes the connection.
	client, err := gomail.NewClient(s.host, s.options(ctx)...)
	if err == nil {
		err = client.DialWithContext(ctx)
	}
	if err != nil {
		return errors.New(s.describe(err))
	}
	_ = client.Close() // A server may hang up without answering QUIT.
	return nil
}

// SignsIn reports whether Linnet gives the server a username and password.
func (s *Server) SignsIn() bool { return s.username != "" }
