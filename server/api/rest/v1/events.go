package v1

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/linkview"
	"github.com/linnetlinks/linnet/server/platform/null"
)

func (h *handler) addEvents() {
	register(h, huma.Operation{
		OperationID: "listEvents", Method: http.MethodGet, Path: "/events", Tags: eventsGroup,
		Summary: "Read the feed of events",
		Description: "Events come oldest first, and are kept for 30 days. If any after the cursor are gone, " +
			"the answer is 410 with the code CURSOR_EXPIRED.",
	}, h.listEvents)
	register(h, huma.Operation{
		OperationID: "getLatestEventCursor", Method: http.MethodGet, Path: "/events/latest", Tags: eventsGroup,
		Summary:     "Get the cursor of the feed's end",
		Description: "To mirror a workspace, take this cursor, list the links, and then follow the feed from it.",
	}, h.getLatestEventCursor)
}

type listEventsRequest struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"50" doc:"The most events in the page."`
	Cursor string `query:"cursor" doc:"Where to go on. Omitted, the page starts at the oldest event."`
}

type eventPage struct {
	Items      []event `json:"items" doc:"Oldest first."`
	NextCursor string  `json:"nextCursor" doc:"Where to go on, also when the page is empty. A feed has no last page."`
	HasMore    bool    `json:"hasMore" doc:"False once you have caught up."`
}

type event struct {
	ID            string         `json:"id" doc:"Never used again. A webhook's body has the same."`
	Cursor        string         `json:"cursor" doc:"Pass it as cursor to go on behind this event."`
	Type          string         `json:"type" doc:"Such as link.created or link.purged. More may be added."`
	At            time.Time      `json:"at" doc:"When it happened."`
	LinkID        *string        `json:"linkId" doc:"The link's id, also once the link is gone."`
	Link          *linkview.Link `json:"link" doc:"The link as it is now. Null if it is gone or out of reach."`
	ExternalID    *string        `json:"externalId" doc:"The externalId that the link had at the time."`
	Actor         *string        `json:"actor" doc:"The username of whoever did it. Null if nobody did."`
	ChangedFields []string       `json:"changedFields" doc:"The fields that changed, as the link's history names them."`
}

// TransformSchema lets link be null, which huma's tags cannot say of an object. It implements huma.SchemaTransformer.
func (*event) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	link := s.Properties["link"]
	link.OneOf, link.Ref = []*huma.Schema{{Ref: link.Ref}, {Type: huma.TypeNull}}, ""
	return s
}

func (h *handler) listEvents(
	ctx context.Context, caller account.Caller, in *listEventsRequest,
) (*answer[eventPage], error) {
	read, err := h.Feed.Page(ctx, caller, in.Cursor, &in.Limit)
	if f := fault.As(err); f != nil && f.Field == "after" {
		return nil, fault.WithField("cursor", f)
	}
	if err != nil {
		return nil, err
	}
	links, err := h.Links.GetMany(ctx, caller, events.LinkIDs(read.Events))
	if err != nil {
		return nil, err
	}
	items := convertAll(read.Events, func(e *events.Event) event {
		view := viewEvent(e)
		if l := links[e.LinkID]; l != nil {
			view.Link = h.Links.View(l)
		}
		return view
	})
	return &answer[eventPage]{eventPage{Items: items, NextCursor: read.EndCursor, HasMore: read.HasMore}}, nil
}

func viewEvent(e *events.Event) event {
	return event{
		ID:            e.ID(),
		Cursor:        e.Cursor(),
		Type:          e.Type,
		At:            e.At.UTC(),
		LinkID:        new(strconv.FormatInt(e.LinkID, 10)),
		ExternalID:    null.IfZero(e.ExternalID),
		Actor:         null.IfZero(e.Actor),
		ChangedFields: append([]string{}, e.ChangedFields...),
	}
}

type eventCursor struct {
	Cursor string `json:"cursor" doc:"The position behind the newest event."`
}

func (h *handler) getLatestEventCursor(
	ctx context.Context, caller account.Caller, _ *struct{},
) (*answer[eventCursor], error) {
	cursor, err := h.Feed.LatestCursor(ctx, caller)
	return &answer[eventCursor]{eventCursor{cursor}}, err
}
