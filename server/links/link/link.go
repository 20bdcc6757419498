// Package link creates, changes and lists links. A method that takes a caller reaches only that caller's links, unless
// it is for admins. Somebody else's link is answered like a missing one.
package link

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/links/qr"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/platform/batch"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/jobs"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// maxSearchBytes bounds the search texts that a node holds in memory.
const maxSearchBytes = 64 << 20

// Service manages links.
type Service struct {
	drawer       *qr.Drawer
	parsers      *fair.Semaphore
	db           *database.DB
	searchIndex  *search.Index
	generator    *shortcode.Generator
	destinations destination.Policy
	blocklist    *blocklist.List
	limits       ratelimit.Limits
	domains      *domain.Set
	images       *picture.Service
	hasher       *password.Hasher
	clock        func() time.Time
	stats        StatsDeleter
	moveStats    StatsMover
	beforeDelete func(context.Context, *database.Tx, []int64) error
	jobKinds

	// creations lets an owner's single links share a commit, and sharedCreations those of different owners.
	creations       *batch.Group[creationQueue, *createRequest]
	sharedCreations *batch.Group[struct{}, *ownerGroup]

	// expiriesChanged makes AnnounceExpiries look at the database again.
	expiriesChanged atomic.Bool

	storagePolicy storage.Policy
	codeLength    int
	appURL        string

	keepAccountsWithLinks bool
}

// Options are a server's settings for links.
type Options struct {
	Jobs         *jobs.Runner
	Domains      *domain.Set
	Images       *picture.Service
	Hasher       *password.Hasher
	ExtraSchemes []string
	Codes        shortcode.Format
	Blocklist    *blocklist.List
	Limits       ratelimit.Limits
	Storage      storage.Policy
	Now          func() time.Time
	Stats        StatsDeleter
	MoveStats    StatsMover
	// AppURL is what the addresses of icons start with.
	AppURL string
	// BeforeDelete is called in the transaction that deletes links, while they have their codes. It may be nil.
	BeforeDelete func(ctx context.Context, tx *database.Tx, linkIDs []int64) error
	// KeepAccountsWithLinks forbids deleting an account together with links.
	KeepAccountsWithLinks bool
}

// NewService returns the links of db.
func NewService(db *database.DB, options Options) (*Service, error) {
	generator, err := shortcode.NewGenerator(db, options.Codes)
	if err != nil {
		return nil, err
	}
	destinations, err := destination.NewPolicy(options.Domains.URL(""), options.ExtraSchemes)
	if err != nil {
		return nil, err
	}
	destinations.IsDomain = func(host string) bool { return options.Domains.ForHost(host).Name != "" }
	s := &Service{
		drawer:       qr.NewDrawer(),
		parsers:      newParsers(),
		db:           db,
		searchIndex:  search.NewIndex(db, maxSearchBytes),
		generator:    generator,
		destinations: destinations,
		blocklist:    options.Blocklist,
		limits:       options.Limits,
		domains:      options.Domains,
		images:       options.Images,
		hasher:       options.Hasher,
		clock:        options.Now,
		stats:        options.Stats,
		moveStats:    options.MoveStats,
		beforeDelete: options.BeforeDelete,

		storagePolicy: options.Storage,
		codeLength:    options.Codes.Length,
		appURL:        options.AppURL,

		keepAccountsWithLinks: options.KeepAccountsWithLinks,
	}
	s.creations = batch.New(s.createGroup)
	s.sharedCreations = batch.New(s.createShared)
	s.registerJobs(options.Jobs)
	db.Subscribe(database.Expiries, func(database.Change) { s.expiriesChanged.Store(true) })
	return s, nil
}

func (s *Service) now() time.Time { return database.Timestamp(s.clock()) }

// ShortURL returns the address to share. Letters of other scripts stay readable;
// browsers encode them.
func (s *Service) ShortURL(l *ent.Link) string { return s.domains.URL(l.Domain) + "/" + l.PrimaryCode }

// CodeURL is ShortURL for any one of a link's codes.
func (s *Service) CodeURL(code *ent.Code) string {
	return s.domains.URL(shortcode.DomainOf(code.Family)) + "/" + code.Text
}

// Host returns the host of the link's domain.
func (s *Service) Host(l *ent.Link) string { return cmp.Or(l.Domain, s.domains.ForHost("").Host) }
