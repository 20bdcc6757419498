package graph

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/null"
)

// eventRetryPause is how long a subscription waits after the server was too busy to read its events.
const eventRetryPause = time.Second

type feedEventFields struct{}

func (feedEventFields) ExternalID(_ context.Context, event *events.Event) (*string, error) {
	return null.IfZero(event.ExternalID), nil
}

func (feedEventFields) Actor(_ context.Context, event *events.Event) (*string, error) {
	return null.IfZero(event.Actor), nil
}

func (q query) Events(ctx context.Context, first *int, after *string) (*model.EventPage, error) {
	page, err := q.Feed.Page(ctx, callerOf(ctx), orZero(after), first)
	if err != nil {
		return nil, err
	}
	info := &model.PageInfo{HasNextPage: page.HasMore, EndCursor: &page.EndCursor}
	if len(page.Events) == 0 {
		return &model.EventPage{PageInfo: info}, nil
	}
	info.StartCursor = new(page.Events[0].Cursor())
	if selects(ctx, graphql.GetFieldContext(ctx).Field.Selections, "nodes", "link") {
		links, err := q.Options.Links.GetMany(ctx, callerOf(ctx), events.LinkIDs(page.Events))
		if err != nil {
			return nil, err
		}
		loadTogether(ctx, slices.Collect(maps.Values(links)))
		for _, event := range page.Events {
			event.Link = links[event.LinkID]
		}
	}
	return &model.EventPage{Nodes: page.Events, PageInfo: info}, nil
}

// selects reports whether the selections have a path of fields, under any alias.
func selects(ctx context.Context, selections ast.SelectionSet, path ...string) bool {
	if len(path) == 0 {
		return true
	}
	fields := graphql.CollectFields(graphql.GetOperationContext(ctx), selections, nil)
	return slices.ContainsFunc(fields, func(field graphql.CollectedField) bool {
		return field.Name == path[0] && selects(ctx, field.Selections, path[1:]...)
	})
}

func (q query) LatestEventCursor(ctx context.Context) (string, error) {
	return q.Feed.LatestCursor(ctx, callerOf(ctx))
}

func (query) EventTypes(context.Context) ([]*events.TypeInfo, error) { return events.Types, nil }

func (s subscription) Events(ctx context.Context, after *string) (<-chan *events.Event, error) {
	withLinks := selects(ctx, graphql.GetFieldContext(ctx).Field.Selections, "link")
	subscriber, err := s.Subscribers.Subscribe(ctx, callerOf(ctx), orZero(after), withLinks)
	if err != nil {
		return nil, err
	}
	messages := make(chan *events.Event, 1)
	f := feedOf(ctx, subscriber.Ready())
	f.take = func() (int, bool, error) { return 1, true, nil }
	f.fetch = func(ctx context.Context) (bool, error) {
		event, err := s.nextEvent(ctx, subscriber)
		if event != nil {
			messages <- event
		}
		return event != nil, err
	}
	return messages, nil
}

// nextEvent waits out an outage or a shortage, after which the subscriber still has its place.
func (s subscription) nextEvent(ctx context.Context, subscriber *events.Subscriber) (*events.Event, error) {
	readCtx, cancel := context.WithTimeout(ctx, operationTimeout)
	defer cancel()
	readCtx, releaseMemory := s.Memory.Open(readCtx)
	defer releaseMemory()
	event, err := subscriber.Next(readCtx)
	if err == nil || errors.Is(ctx.Err(), context.Canceled) {
		return event, err
	}
	shown := database.PublicError(readCtx, s.Log, err)
	if shown.Code != fault.Unavailable && shown.Code != fault.RateLimited {
		return nil, shown
	}
	time.AfterFunc(eventRetryPause, subscriber.Wake)
	return nil, nil
}
