// Package page reads what a destination says of itself: its title, description, image and icon. All of that comes from
// strangers, so texts are cleaned and bounded, and icons are drawn anew.
package page

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/memo"
	"github.com/linnetlinks/linnet/server/platform/outbound"
)

// MaxBytes is how much of a page is needed.
const MaxBytes = 512 << 10

// Page is what was read. Any part may be empty.
type Page struct {
	Title, Description, ImageURL string

	icon fetchedIcon
}

// IconUnknown reports whether the site failed to say if it has an icon, so that asking again may bring one.
func (p Page) IconUnknown() bool { return p.icon.unknown }

// Service reads and stores pages and their icons.
type Service struct {
	db *database.DB
	// icons has what this node has lately got from each address of an icon.
	icons memo.Cache[string, fetchedIcon]
}

// NewService returns the pages of db.
func NewService(db *database.DB) *Service {
	return &Service{db: db, icons: otter.Must(&otter.Options[string, fetchedIcon]{
		MaximumWeight: maxCachedIconBytes,
		Weigher:       func(url string, icon fetchedIcon) uint32 { return uint32(200 + len(url) + len(icon.png)) },
		ExpiryCalculator: otter.ExpiryWritingFunc(func(entry otter.Entry[string, fetchedIcon]) time.Duration {
			if entry.Value.unknown {
				return retryIconAfter
			}
			return keepIconFor
		}),
	})}
}

// Read describes the page in a successful answer to GET. It may fetch the icon with client. It never fails: what cannot
// be read is left empty.
func (s *Service) Read(ctx context.Context, client *outbound.Client, answer *outbound.Response) Page {
	page, iconURLs := describe(answer)
	page.icon = s.firstIcon(ctx, client, iconURLs)
	return page
}
