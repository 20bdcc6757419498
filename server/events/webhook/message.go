package webhook

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/linkview"
	"github.com/linnetlinks/linnet/server/platform/null"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// The types of delivery that are no events.
const (
	testType   = "webhook.test"
	missedType = "webhook.missed_events"
)

// message is a delivery's content.
type message struct{ id, eventType, body string }

// envelope is the body of the standard format.
type envelope struct {
	ID        string    `json:"id"`
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      any       `json:"data"`
}

type eventData struct {
	// Link is a linkview.Link or a goneLink.
	Link          any      `json:"link"`
	Actor         *string  `json:"actor"`
	ChangedFields []string `json:"changedFields"`
}

// goneLink is what an event has kept of a link that was purged or moved away.
type goneLink struct {
	ID         string  `json:"id"`
	ExternalID *string `json:"externalId"`
	Code       string  `json:"code"`
	Domain     string  `json:"domain"`
	ShortURL   string  `json:"shortUrl"`
}

// standardMessages returns the messages for as many of the first events as fit in a batch, and how many that is.
func (r *run) standardMessages(ctx context.Context, all []*events.Event) (messages []message, used int, _ error) {
	views, err := r.viewsFor(ctx, all)
	if err != nil {
		return nil, 0, err
	}
	bytes := 0
	for i, event := range all {
		view, loaded := views[event.LinkID]
		if !loaded || bytes >= batchBytes {
			return messages, i, nil
		}
		if view == nil && event.Type == events.LinkClicked {
			continue
		}
		data := eventData{view, null.IfZero(event.Actor), append([]string{}, event.ChangedFields...)}
		if view == nil {
			data.Link = r.goneLink(event)
		}
		body := encode(envelope{idOf(event), event.Type, event.At.UTC(), data})
		messages = append(messages, message{idOf(event), event.Type, body})
		bytes += len(body)
	}
	return messages, len(all), nil
}

func (r *run) viewsFor(ctx context.Context, all []*events.Event) (map[int64]*linkview.Link, error) {
	var ids []int64
	for _, event := range all {
		if !slices.Contains(ids, event.LinkID) {
			ids = append(ids, event.LinkID)
		}
	}
	if ids == nil {
		return nil, nil
	}
	return r.options.Links.Views(ctx, r.hook.OwnerID, ids)
}

func (s *Service) goneLink(event *events.Event) goneLink {
	host, shortURL := s.options.Links.HostAndURL(event.Domain, event.Code)
	return goneLink{strconv.FormatInt(event.LinkID, 10), null.IfZero(event.ExternalID), event.Code, host, shortURL}
}

// notice returns a message of Linnet's own, in the webhook's format.
func (s *Service) notice(hook *ent.Webhook, id, eventType, sentence string) message {
	if hook.Format == slack {
		return message{id, eventType, slackBody(sentence)}
	}
	data := map[string]string{"message": sentence}
	return message{id, eventType, encode(envelope{id, eventType, s.now().UTC(), data})}
}

// newDelivery starts the row for a notice, which is never retried by itself.
func (s *Service) newDelivery(tx *database.Tx, hook *ent.Webhook, m message) *ent.WebhookDeliveryCreate {
	return tx.WebhookDelivery.Create().SetWebhookID(hook.ID).SetEventID(m.id).SetType(m.eventType).SetBody(m.body).
		SetState(failed).SetCreatedAt(s.now())
}

// encode leaves the & of URLs as it is, for people who read a delivery.
func encode(body any) string {
	var out strings.Builder
	_ = text.JSONEncoder(&out).Encode(body) // The bodies' types always encode.
	return strings.TrimSuffix(out.String(), "\n")
}
