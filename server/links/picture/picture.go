// Package picture keeps the images that workspaces upload, such as logos and the pictures of social cards. An upload is
// decoded and drawn anew, so only its pixels are kept. An image that nothing uses is removed after a while.
package picture

import (
	"context"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// Path is where images are served, below every domain's URL and the app's.
const Path = "/-/images/"

const (
	maxCachedBytes = 16 << 20
	// recheckAfter is how long a node may go on serving an image that has been removed.
	recheckAfter = time.Minute
)

// ErrNotFound is for an image that does not exist, or is another workspace's. fault.WithField names the input.
var ErrNotFound = fault.New(fault.NotFound, "This workspace has no such image. Upload it again.")

var validID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// Image is a stored image. It is shared, and never modified.
type Image struct {
	ID string
	// URL is its address on the default domain.
	URL           string
	MediaType     string
	Width, Height int
	Content       []byte

	ownerID int64
	readAt  time.Time
}

// Options holds what a Service needs.
type Options struct {
	Domains *domain.Set
	Storage storage.Policy
	Limits  ratelimit.Images
	Now     func() time.Time
}

// Service stores and finds images.
type Service struct {
	db      *database.DB
	options Options
	cache   memo.Cache[string, *Image]
	// drawing gives uploads one core, and the memory of one picture.
	drawing *fair.Semaphore
}

// NewService returns the images of db.
func NewService(db *database.DB, options Options) *Service {
	return &Service{
		db: db, options: options,
		cache: otter.Must(&otter.Options[string, *Image]{
			MaximumWeight: maxCachedBytes,
			Weigher:       func(_ string, i *Image) uint32 { return uint32(400 + cap(i.Content)) },
		}),
		drawing: fair.NewSemaphore(fair.Limits{Resource: "room for images", Total: 1, PerCaller: 1, MaxWaiting: 20}),
	}
}

// Usage reports whether an upload is being drawn.
func (s *Service) Usage() fair.Usage { return s.drawing.Usage() }

// URL returns an image's address on the default domain.
func (s *Service) URL(id string) string { return s.options.Domains.URL("") + Path + id }

// IDOf returns the id in the address of an image on one of this server's domains. The image may not exist.
func (s *Service) IDOf(address string) (id string, ok bool) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", false
	}
	d := s.options.Domains.ForHost(parsed.Host)
	id, ok = strings.CutPrefix(parsed.Path, d.Path+Path)
	if !ok || !validID.MatchString(id) || !strings.EqualFold(parsed.Hostname(), d.Host) {
		return "", false
	}
	return id, true
}

// Get returns a workspace's image, or ErrNotFound.
func (s *Service) Get(ctx context.Context, ownerID int64, id string) (*Image, error) {
	found, err := s.Find(ctx, id)
	if err == nil && found.ownerID != ownerID {
		return nil, ErrNotFound
	}
	return found, err
}

// Find returns any workspace's image, or ErrNotFound. One that this node has in memory outlasts a database outage.
func (s *Service) Find(ctx context.Context, id string) (*Image, error) {
	if !validID.MatchString(id) {
		return nil, ErrNotFound
	}
	cached, isCached := s.cache.GetIfPresent(id)
	if isCached && (!s.db.Up() || s.options.Now().Sub(cached.readAt).Abs() < recheckAfter) {
		return cached, nil
	}
	source := ratelimit.Source(ctx)
	if err := s.options.Limits.Misses.Check(source); err != nil && !isCached {
		return nil, err
	}
	found, err := s.read(ctx, id)
	switch {
	case err == nil:
		s.cache.Set(id, found)
	case fault.Is(err, fault.NotFound):
		s.cache.Invalidate(id)
		_ = s.options.Limits.Misses.Take(source, 1) // An error only means that the limit is already reached.
	case isCached:
		return cached, nil
	}
	return found, err
}

// read uses the API's connections, so that no number of requests for images delays a visitor's lookup.
func (s *Service) read(ctx context.Context, id string) (*Image, error) {
	rows, err := s.db.Query(ctx, `SELECT owner_id, media_type, width, height, content FROM images WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if !rows.Next() {
		if err := rows.Err(); err != nil {
			return nil, err
		}
		return nil, ErrNotFound
	}
	i := &Image{ID: id, URL: s.URL(id), readAt: s.options.Now()}
	return i, rows.Scan(&i.ownerID, &i.MediaType, &i.Width, &i.Height, &i.Content)
}
