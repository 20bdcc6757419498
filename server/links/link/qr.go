package link

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/qr"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// QRChannel is the channel that QR codes use unless another is chosen, so that scans are told from clicks.
const QRChannel = "qr"

// fileNameReplacer replaces the characters that a code or a channel can have and a file's name cannot.
var fileNameReplacer = strings.NewReplacer(
	"/", "_", ":", "_", "*", "_", "|", "_", `\`, "_", "?", "_", `"`, "_", "<", "_", ">", "_")

// QRInput says which of a link's codes to draw, and how.
type QRInput struct {
	Format          qr.Format
	Size            int
	ErrorCorrection qr.Correction
	// Channel is QRChannel if it is empty. Only that one is added to a link that lacks it.
	Channel string
	// PrimaryCode draws the link's short URL in place of a channel's.
	PrimaryCode bool
	// UseSavedStyle makes QRStyleInput change the workspace's style, and not the plain one.
	UseSavedStyle bool
	QRStyleInput
}

// QRCode is a drawing, with what a caption needs.
type QRCode struct {
	LinkID int64
	Title  *string
	// Channel is nil for the primary code.
	Channel  *string
	ShortURL string
	File     *qr.File
}

// qrRequest is a checked request for each of the links in each of the channels. "" stands for the primary code.
type qrRequest struct {
	ids      []int64
	channels []string
	style    qr.Style
}

// QRCode draws a link's QR code.
func (s *Service) QRCode(ctx context.Context, caller account.Caller, id int64, in QRInput) (*qr.File, error) {
	return onlyFile(s.QRCodes(ctx, caller, []int64{id}, nil, in))
}

// QRCodes draws each link's code in each channel, in the order given. With no channels, the input names one. A viewer
// gets the codes that exist.
func (s *Service) QRCodes(
	ctx context.Context, caller account.Caller, ids []int64, channels []string, in QRInput,
) ([]*QRCode, error) {
	refusal := caller.RequireScope(account.Write)
	if refusal != nil && caller.RequireSession() != nil {
		return nil, refusal
	}
	request, err := s.parseQRRequest(ctx, caller, ids, channels, in)
	if err != nil {
		return nil, err
	}
	addsChannel := slices.Contains(request.channels, QRChannel)
	if addsChannel && refusal == nil {
		links, err := s.addQRChannel(ctx, caller, request.ids)
		if err != nil {
			return nil, err
		}
		return s.drawQRCodes(ctx, links, request)
	}
	links, err := s.readForQRCodes(ctx, caller, request)
	lacksChannel := func(l *ent.Link) bool { return channelCode(l, QRChannel) == nil }
	if addsChannel && (fault.Is(err, fault.NotFound) || slices.ContainsFunc(links, lacksChannel)) {
		return nil, refusal
	}
	if err != nil {
		return nil, err
	}
	return s.drawQRCodes(ctx, links, request)
}

// QRCodeForAnyReader is QRCode, except that a caller who cannot add QRChannel gets the primary code in its place.
func (s *Service) QRCodeForAnyReader(
	ctx context.Context, caller account.Caller, id int64, in QRInput,
) (*qr.File, error) {
	if caller.RequireScope(account.Write) == nil {
		return s.QRCode(ctx, caller, id, in)
	}
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	request, err := s.parseQRRequest(ctx, caller, []int64{id}, nil, in)
	if err != nil {
		return nil, err
	}
	links, err := s.readForQRCodes(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	if in.Channel == "" && channelCode(links[0], QRChannel) == nil {
		request.channels = []string{""}
	}
	return onlyFile(s.drawQRCodes(ctx, links, request))
}

// QRArchive returns a ZIP of the links' QR codes.
func (s *Service) QRArchive(ctx context.Context, caller account.Caller, ids []int64, in QRInput) (*qr.File, error) {
	if err := caller.RequireScope(account.Write); err != nil {
		return nil, err
	}
	codes, err := s.QRCodes(ctx, caller, slices.Sorted(slices.Values(ids)), nil, in)
	if err != nil {
		return nil, err
	}
	files := make([]*qr.File, len(codes))
	for i, code := range codes {
		files[i] = code.File
	}
	return s.drawer.Archive(ctx, files, s.now())
}

func onlyFile(codes []*QRCode, err error) (*qr.File, error) {
	if err != nil {
		return nil, err
	}
	return codes[0].File, nil
}

func (s *Service) parseQRRequest(
	ctx context.Context, caller account.Caller, ids []int64, channels []string, in QRInput,
) (*qrRequest, error) {
	if len(ids) == 0 {
		return nil, fault.At("ids", fault.Invalid, "Choose at least one link.")
	}
	channels, err := parseQRChannels(channels, in)
	if err != nil {
		return nil, err
	}
	ids = distinct(ids)
	n := len(ids) * len(channels)
	style := qr.Style{Format: in.Format, Size: in.Size, ErrorCorrection: in.ErrorCorrection}
	if err := cmp.Or(style.Check(n), checkBatchSize(len(ids))); err != nil {
		return nil, err
	}
	if n > MaxBatch {
		return nil, fault.At("channels", fault.Invalid, "One call draws at most 1,000 codes, not %d.", n)
	}
	base := &plainQRStyle
	if in.UseSavedStyle {
		base, err = s.SavedQRStyle(ctx, caller)
		if err != nil {
			return nil, err
		}
	}
	style.Colors, style.Logo, err = s.parseQRStyle(ctx, caller, in.appliedTo(*base), n)
	return &qrRequest{ids: ids, channels: channels, style: style}, err
}

func parseQRChannels(channels []string, in QRInput) ([]string, error) {
	switch {
	case len(channels) > 0 && (in.PrimaryCode || in.Channel != ""):
		return nil, fault.At("channels", fault.Invalid, "With channels, leave out the input's channel and primaryCode.")
	case len(channels) > 0:
		return parseChannels(channels)
	case in.PrimaryCode && in.Channel != "":
		return nil, fault.At("channel", fault.Invalid, "Choose either a channel or the primary code.")
	case in.PrimaryCode:
		return []string{""}, nil
	default:
		name, err := parseChannel(cmp.Or(in.Channel, QRChannel))
		return []string{name}, fault.WithField("channel", err)
	}
}

func (s *Service) addQRChannel(ctx context.Context, caller account.Caller, ids []int64) ([]*ent.Link, error) {
	results, err := s.AddChannels(ctx, caller, ids, []string{QRChannel}, false)
	if err != nil {
		return nil, err
	}
	links := make([]*ent.Link, len(results))
	for i, result := range results {
		if result.Err != nil {
			return nil, result.Err
		}
		links[i] = result.Link
	}
	return links, nil
}

// readForQRCodes returns the links in the request's order, with only the fields and codes that drawing needs.
func (s *Service) readForQRCodes(ctx context.Context, caller account.Caller, request *qrRequest) ([]*ent.Link, error) {
	found, err := s.db.Read.Link.Query().Where(ownedBy(caller), database.In(entlink.FieldID, request.ids)).
		WithCodes(oldestFirst, func(codes *ent.CodeQuery) { codes.Where(entcode.ChannelIn(request.channels...)) }).
		Select(entlink.FieldDomain, entlink.FieldPrimaryCode, entlink.FieldTitle, entlink.FieldPageTitle).All(ctx)
	if err != nil {
		return nil, err
	}
	if len(found) < len(request.ids) {
		return nil, errNotFound
	}
	byID := indexByID(found)
	for i, id := range request.ids {
		found[i] = byID[id]
	}
	return found, nil
}

func (s *Service) drawQRCodes(ctx context.Context, links []*ent.Link, request *qrRequest) ([]*QRCode, error) {
	var codes []*QRCode
	for _, l := range links {
		for _, channel := range request.channels {
			code, err := s.drawQRCode(ctx, l, channel, request.style)
			if refusal := fault.As(err); refusal != nil && refusal.Correctable() && len(links) > 1 {
				return nil, fault.At(refusal.Field, refusal.Code, "%s: %s", l.PrimaryCode, refusal.Message)
			}
			if err != nil {
				return nil, err
			}
			codes = append(codes, code)
		}
	}
	return codes, nil
}

func (s *Service) drawQRCode(ctx context.Context, l *ent.Link, channel string, style qr.Style) (_ *QRCode, err error) {
	drawn := &QRCode{LinkID: l.ID, ShortURL: s.ShortURL(l)}
	if title := cmp.Or(l.Title, l.PageTitle); title != "" {
		drawn.Title = &title
	}
	if channel != "" {
		code := channelCode(l, channel)
		if code == nil {
			return nil, fault.At("channel", fault.NotFound, "The link has no channel “%s”. Add it first.", channel)
		}
		drawn.Channel, drawn.ShortURL = code.Channel, s.CodeURL(code)
	}
	name := l.PrimaryCode
	if channel != "" && channel != QRChannel {
		name += "-" + channel
	}
	drawn.File, err = s.drawer.Draw(ctx, style, fileNameReplacer.Replace(name), drawn.ShortURL)
	return drawn, err
}
