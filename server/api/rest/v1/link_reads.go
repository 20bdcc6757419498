package v1

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/linkview"
)

func (h *handler) addLinkReads() {
	register(h, huma.Operation{
		OperationID: "listLinks", Method: http.MethodGet, Path: "/links", Tags: linksGroup,
		Summary:     "List and search links",
		Description: "A link must match every filter. Trashed links are left out unless `status` asks for them.",
	}, h.listLinks)
	register(h, huma.Operation{
		OperationID: "getLink", Method: http.MethodGet, Path: "/links/{id}", Tags: linksGroup,
		Summary:     "Get a link",
		Description: "It also finds a link in the trash. Another workspace's link is not found.",
	}, h.getLink)
	register(h, huma.Operation{
		OperationID: "lookUpLink", Method: http.MethodGet, Path: "/links/lookup", Tags: linksGroup,
		Summary:     "Get a link by its external id or code",
		Description: "Give either `externalId`, or `code` with an optional `domain`.",
	}, h.lookUpLink)
}

type listLinksRequest struct {
	Search string   `query:"search" doc:"Words that must all be in codes, URLs, titles, notes, tags or external ids."`
	Tags   []string `query:"tags,explode" doc:"Links with all of these tags. Repeat it for each."`
	Status []status `query:"status,explode" doc:"Links with any of these statuses. Repeat it for each."`
	Domain string   `query:"domain" doc:"Links on this domain."`

	CreatedFrom   timeParameter   `query:"createdFrom" doc:"Links made at or after this time."`
	CreatedBefore timeParameter   `query:"createdBefore" doc:"Links made before this time."`
	Archived      optional[bool]  `query:"archived" doc:"Only archived links, or only others. Omitted, both."`
	Broken        optional[bool]  `query:"broken" doc:"Only broken links, or only others. Omitted, both."`
	MinClicks     optional[int64] `query:"minClicks" doc:"Links with at least this many clicks."`
	MaxClicks     optional[int64] `query:"maxClicks" doc:"Links with at most this many clicks."`
	CreatorID     string          `query:"creatorId" doc:"Links that the account with this id made."`
	OrderBy       order           `query:"orderBy" default:"NEWEST" doc:"Ties go to the newest, except in OLDEST."`
	Paging
}

func (h *handler) listLinks(
	ctx context.Context, caller account.Caller, in *listLinksRequest,
) (*answer[page[*linkview.Link]], error) {
	filter := link.Filter{
		Search:        in.Search,
		Domain:        in.Domain,
		Tags:          in.Tags,
		Status:        convertAll(in.Status, func(s status) link.Status { return link.Status(s) }),
		CreatedFrom:   in.CreatedFrom.at,
		CreatedBefore: in.CreatedBefore.at,
		Archived:      in.Archived.orNil(),
		Broken:        in.Broken.orNil(),
		MinClicks:     in.MinClicks.orNil(),
		MaxClicks:     in.MaxClicks.orNil(),
		CreatorID:     optionalID(in.CreatorID),
	}
	links, err := h.Links.List(ctx, caller, filter, link.Order(in.OrderBy), in.request())
	if err != nil {
		return nil, err
	}
	return newPage(ctx, in.Paging, links, h.Links.View)
}

type linkRequest struct {
	ID string `path:"id" doc:"The link's id."`
}

type linkAnswer = answer[*linkview.Link]

func (h *handler) getLink(ctx context.Context, caller account.Caller, in *linkRequest) (*linkAnswer, error) {
	return h.answerWithLink(h.Links.Get(ctx, caller, rowID(in.ID)))
}

// lookUpRequest has its values in the query, because both may hold slashes and dots, which proxies rewrite in a path.
type lookUpRequest struct {
	ExternalID string `query:"externalId" example:"crm-1042" doc:"What another program calls the link."`
	Code       string `query:"code" doc:"Any of the link's codes, as a visitor would send it."`
	Domain     string `query:"domain" doc:"The code's host. Omitted, the default one."`
}

func (h *handler) lookUpLink(ctx context.Context, caller account.Caller, in *lookUpRequest) (*linkAnswer, error) {
	switch {
	case in.ExternalID != "" && in.Code == "" && in.Domain == "":
		return h.answerWithLink(h.Links.ByExternalID(ctx, caller, in.ExternalID))
	case in.ExternalID == "" && in.Code != "":
		return h.answerWithLink(h.Links.ByCode(ctx, caller, in.Domain, in.Code))
	default:
		return nil, fault.New(fault.Invalid, "Give either externalId, or code with an optional domain.")
	}
}

func (h *handler) answerWithLink(l *ent.Link, err error) (*linkAnswer, error) {
	if err != nil {
		return nil, err
	}
	if l == nil {
		return nil, fault.New(fault.NotFound, "There is no such link.")
	}
	return &linkAnswer{h.Links.View(l)}, nil
}
