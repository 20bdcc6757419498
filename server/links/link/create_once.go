package link

import (
	"context"
	"fmt"
	"slices"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/requestkey"
)

// creationRecord is what a request key holds: the links that its call made or reused, by the index of their inputs.
// Inputs that were refused, or that an interrupted call did not reach, are missing, so a retry tries them again.
type creationRecord map[int]recordedLink

type recordedLink struct {
	ID     int64 `json:"id"`
	Reused bool  `json:"reused,omitempty"`
}

var errCreatedAndPurged = fault.New(fault.NotFound, "This request made a link, which has been deleted or moved since.")

// creationKey returns the key for a call of Create, or nil if text is empty.
func (s *Service) creationKey(
	ctx context.Context, caller account.Caller, text string, inputs []*CreateInput,
) (*requestkey.Key, error) {
	if text == "" {
		return nil, nil
	}
	// A token that cannot read links must not be given those that another credential made.
	key, err := newRequestKey(caller, text, "create", visibleMaker(caller), inputs)
	if err == nil && slices.ContainsFunc(inputs, func(in *CreateInput) bool { return in.Password.Value() != "" }) {
		salt := fmt.Appendf(nil, "request key %d %s", key.OwnerID, key.Text)
		key.Fingerprint, err = s.hasher.Digest(ctx, key.Fingerprint, salt)
	}
	return key, err
}

// writeOnce calls create in a unit of work, with those of the requests that their key has no link for, and then adds
// the new links to the key. Requests with a key all belong to one call.
func (s *Service) writeOnce(
	ctx context.Context, requests []*createRequest, create func(*unitOfWork, []*createRequest) error,
) error {
	caller, key := requests[0].caller, requests[0].key
	if key == nil {
		return s.write(ctx, caller, func(u *unitOfWork) error { return create(u, requests) })
	}
	return s.generator.Write(ctx, func(tx *database.Tx) error {
		var (
			record    = creationRecord{}
			known     bool
			remaining []*createRequest
		)
		err := s.writeIn(ctx, tx, caller, func(u *unitOfWork) (err error) {
			known, err = key.Load(ctx, tx.Client, &record)
			if err != nil {
				return err
			}
			remaining, err = u.answerFromRecord(ctx, requests, record)
			if err != nil || remaining == nil {
				return err
			}
			return create(u, remaining)
		})
		if err != nil || !record.add(remaining) {
			return err
		}
		if known {
			return key.Update(ctx, tx, record)
		}
		return key.Save(ctx, tx, s.now(), record)
	})
}

// answerFromRecord gives the requests that have been answered before their links, and returns the others.
func (u *unitOfWork) answerFromRecord(
	ctx context.Context, requests []*createRequest, record creationRecord,
) (remaining []*createRequest, _ error) {
	var (
		answered []*createRequest
		ids      []int64
	)
	for _, request := range requests {
		if recorded, ok := record[request.index]; ok {
			answered = append(answered, request)
			ids = append(ids, recorded.ID)
		} else {
			remaining = append(remaining, request)
		}
	}
	if answered == nil {
		return remaining, nil
	}
	links, err := u.load(ctx, ids)
	for _, request := range answered {
		recorded := record[request.index]
		if l := links[recorded.ID]; l != nil {
			request.result = Result{Link: l, Created: !recorded.Reused}
		} else {
			request.result = Result{Err: errCreatedAndPurged}
		}
	}
	return remaining, err
}

// add records the links of requests that have been stored, and reports whether there were any.
func (r creationRecord) add(requests []*createRequest) bool {
	before := len(r)
	for _, request := range requests {
		if result := request.result; result.Link != nil {
			r[request.index] = recordedLink{ID: result.Link.ID, Reused: !result.Created}
		}
	}
	return len(r) > before
}
