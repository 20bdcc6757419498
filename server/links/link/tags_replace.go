package link

import (
	"cmp"
	"context"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	enttag "github.com/linnetlinks/linnet/ent/tag"
	"github.com/linnetlinks/linnet/ent/tagging"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/jobs"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// replaceTagsJob replaces tags by another on all their links. It ends only when no link has one of them, so it also
// covers the links that are tagged while it runs.
type replaceTagsJob = jobs.Job[replaceTagsArguments, replaceTagsProgress]

type replaceTagsArguments struct {
	Actor actor `json:"actor"`
	// FromKeys are the tags to take off, and Into is the name of the one to put on, or "".
	FromKeys []string `json:"fromKeys"`
	Into     string   `json:"into"`
	// Color is for Into, if the job has to make that tag.
	Color TagColor `json:"color,omitempty"`
	// Respell says that only the letter case of one tag changes, so that its links keep it.
	Respell bool `json:"respell"`
}

type replaceTagsProgress struct {
	// LastLinkID is how far respelling has come.
	LastLinkID int64 `json:"lastLinkId"`
}

// tagReplacement is a request to rename, merge or delete tags.
type tagReplacement struct {
	// field is the argument that the names came from.
	field string
	names []string
	// intoField is the argument that into came from.
	into, intoField string
	// rename refuses a new name that another tag has.
	rename bool
}

// RenameTag gives a tag a name that no other has.
func (s *Service) RenameTag(ctx context.Context, caller account.Caller, name, newName string) (*ent.Tag, error) {
	r := tagReplacement{field: "name", names: []string{name}, rename: true}
	return s.replaceTagsBy(ctx, caller, r, "newName", newName)
}

// MergeTags replaces tags by one, which may be new.
func (s *Service) MergeTags(ctx context.Context, caller account.Caller, names []string, into string) (*ent.Tag, error) {
	return s.replaceTagsBy(ctx, caller, tagReplacement{field: "names", names: names}, "into", into)
}

// DeleteTag takes a tag off all its links.
func (s *Service) DeleteTag(ctx context.Context, caller account.Caller, name string) error {
	r := tagReplacement{field: "name", names: []string{name}}
	if err := s.admitTagReplacement(ctx, caller, r); err != nil {
		return err
	}
	return s.replaceTags(ctx, caller, r)
}

func (s *Service) replaceTagsBy(
	ctx context.Context, caller account.Caller, r tagReplacement, field, into string,
) (_ *ent.Tag, err error) {
	if err := s.admitTagReplacement(ctx, caller, r); err != nil {
		return nil, err
	}
	r.intoField = field
	r.into, err = text.SingleLine(field, "tag", into, MaxTagLength)
	if err != nil {
		return nil, err
	}
	if r.into == "" {
		return nil, fault.At(field, fault.Invalid, "A tag needs a name.")
	}
	if err := s.replaceTags(ctx, caller, r); err != nil {
		return nil, err
	}
	return s.Tag(context.WithoutCancel(ctx), caller, r.into) // The job may have outlasted the request's deadline.
}

// admitTagReplacement checks the caller's scope and rate, and that the tags exist.
func (s *Service) admitTagReplacement(ctx context.Context, caller account.Caller, r tagReplacement) error {
	if err := caller.RequireWholeWorkspace(account.Write, changeTags); err != nil {
		return err
	}
	if len(r.names) == 0 || len(r.names) > MaxTags {
		return fault.At(r.field, fault.Invalid, "Name 1 to %d tags.", MaxTags)
	}
	tags, err := r.readTags(ctx, s.db.Read, caller)
	if err != nil {
		return err
	}
	links := 0
	for _, tag := range tags {
		links += int(tag.LinkCount)
	}
	return s.takeEdits(caller, links)
}

func (r tagReplacement) readTags(
	ctx context.Context, client *ent.Client, caller account.Caller,
) (tags []*ent.Tag, _ error) {
	for _, name := range r.names {
		tag, err := findTag(ctx, client, caller, name)
		if err != nil {
			return nil, err
		}
		if tag == nil {
			return nil, noSuchTag(r.field, name)
		}
		tags = append(tags, tag)
	}
	return tags, nil
}

// replaceTags runs a replaceTagsJob. It first waits for any other of the owner's, so that two requests have the outcome
// that they would have one after the other, and each is checked against the storage that the last one left.
func (s *Service) replaceTags(ctx context.Context, caller account.Caller, r tagReplacement) error {
	for {
		var ownID, otherID int64
		err := s.write(ctx, caller, func(u *unitOfWork) (err error) {
			otherID, err = u.unfinishedTagReplacement(ctx)
			if err == nil && otherID == 0 {
				ownID, err = u.enqueueTagReplacement(ctx, r)
			}
			return err
		})
		if err != nil {
			return err
		}
		if otherID == 0 {
			_, err := s.tagReplacements.RunToEnd(ctx, ownID)
			return err
		}
		if err := s.tagReplacements.WaitForEnd(ctx, otherID); err != nil {
			return err
		}
	}
}

// unfinishedTagReplacement returns the id of the owner's unfinished replaceTagsJob, or 0.
func (u *unitOfWork) unfinishedTagReplacement(ctx context.Context) (int64, error) {
	unfinished, err := u.tagReplacements.Unfinished(ctx, u.tx.Client, u.caller.OwnerID())
	for id := range unfinished {
		return id, nil
	}
	return 0, err
}

func (u *unitOfWork) enqueueTagReplacement(ctx context.Context, r tagReplacement) (int64, error) {
	tags, err := r.readTags(ctx, u.tx.Client, u.caller)
	if err != nil {
		return 0, err
	}
	target, err := findTag(ctx, u.tx.Client, u.caller, r.into)
	if err != nil {
		return 0, err
	}
	requireRoom := u.requireRoom
	if r.into == "" {
		requireRoom = u.requireRoomForEvent
	}
	if err := requireRoom(ctx); err != nil {
		return 0, err
	}
	arguments := replaceTagsArguments{
		Actor: actorOf(u.caller), Into: r.into, Color: ColorOf(tags[0]), Respell: r.rename && target != nil,
	}
	if arguments.Respell {
		if target.ID != tags[0].ID {
			return 0, fault.At("newName", fault.Taken,
				"There already is a tag “%s”. Merge the two instead.", target.Name)
		}
		// The links take their spelling from the tag.
		if err := u.tx.Tag.Update().Where(enttag.ID(target.ID)).SetName(r.into).Exec(ctx); err != nil {
			return 0, err
		}
	}
	for _, tag := range tags {
		if arguments.Respell || tag.Key != text.Fold(r.into) {
			arguments.FromKeys = append(arguments.FromKeys, tag.Key)
		}
	}
	merges := !arguments.Respell && (target != nil || len(slices.Compact(slices.Clone(arguments.FromKeys))) > 1)
	if err := u.retagTokens(ctx, r.intoField, arguments.FromKeys, r.into, merges); err != nil {
		return 0, err
	}
	job := replaceTagsJob{OwnerID: u.caller.OwnerID(), AccountID: u.caller.User.ID, Arguments: arguments}
	return u.tagReplacements.Enqueue(ctx, u.tx, job)
}

func (s *Service) planReplaceTags(ctx context.Context, job replaceTagsJob) (jobs.Step[replaceTagsProgress], error) {
	return func(tx *database.Tx) (progress replaceTagsProgress, done bool, _ error) {
		err := s.writeIn(ctx, tx, job.Arguments.Actor.caller(job.OwnerID), func(u *unitOfWork) error {
			u.tally.exempt = true
			ids, err := u.nextTaggedLinks(ctx, job)
			if err != nil || len(ids) == 0 {
				done = true
				return err
			}
			unique := distinct(ids)
			part, err := s.firstPart(ctx, tx.Client, unique, rowCost)
			if err != nil {
				return err
			}
			progress.LastLinkID = part[len(part)-1]
			done = len(ids) < MaxBatch && len(part) == len(unique)
			if err := u.colorIfNew(ctx, job.Arguments.Into, job.Arguments.Color); err != nil {
				return err
			}
			change := newTagEdit(ctx, []string{job.Arguments.Into}, job.Arguments.FromKeys)
			results, err := u.editAll(ctx, part, Updated, change)
			for _, result := range results {
				err = cmp.Or(err, result.Err) // A link that was left out would be chosen again for ever.
			}
			if err != nil || job.Arguments.Into == "" {
				return err
			}
			return u.retagSharedReports(ctx, job.Arguments.FromKeys, job.Arguments.Into)
		})
		return progress, done, err
	}, nil
}

// nextTaggedLinks returns the ids of the job's next links, once for each of its tags that they have.
func (u *unitOfWork) nextTaggedLinks(ctx context.Context, job replaceTagsJob) (ids []int64, _ error) {
	tagIDs, err := tagsOf(u.tx.Client, u.caller).Where(database.In(enttag.FieldKey, job.Arguments.FromKeys)).IDs(ctx)
	if err != nil {
		return nil, err
	}
	taggings := u.tx.Tagging.Query().Where(database.In(tagging.FieldTagID, tagIDs))
	if job.Arguments.Respell {
		taggings.Where(entsql.FieldGT(tagging.FieldLinkID, job.Progress.LastLinkID))
	}
	err = taggings.Order(tagging.ByTagID(), tagging.ByLinkID()).Limit(MaxBatch).
		Select(tagging.FieldLinkID).Scan(ctx, &ids)
	return ids, err
}
