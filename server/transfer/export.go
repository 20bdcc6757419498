package transfer

import (
	"context"
	"io"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/link"
	"github.com/linnetlinks/linnet/server/linkfile"
)

// Export writes the caller's links that pass the filter, or with none all of them.
// Nothing is written unless the format, the filter and the caller's rights are in order.
func (s *Service) Export(ctx context.Context, caller account.Caller, filter *link.Filter, format string, to io.Writer) error {
	writer, err := linkfile.NewWriter(to, format)
	if err != nil {
		return err
	}
	err = s.Links.Each(ctx, caller, filter, func(l *ent.Link) error { return writer.Write(recordOf(l), s.Links.ShortURL(l.PrimaryCode)) })
	if err != nil {
		return err
	}
	return writer.Flush()
}
