// Package transfer imports the links of a file into an account, and writes an
// account's links to one. The app, the API and the commands all use it.
package transfer

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// Service imports and exports.
type Service struct {
	Links   *link.Service
	Domains *domain.Set
	Limits  ratelimit.Limits
}

// Row is what became of one row of a file, or would have.
type Row struct {
	Line    int          `json:"line"`
	Outcome link.Outcome `json:"outcome"`
	Code    string       `json:"code,omitempty"`
	// ShortURL is the address that the row has on this server. It is empty if its code is yet to be generated.
	ShortURL string   `json:"shortUrl,omitempty"`
	URL      string   `json:"url,omitempty"`
	Title    string   `json:"title,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// StorageFull is true for a row that is invalid only because the account has no room for it.
	StorageFull bool `json:"storageFull,omitempty"`
	// Cells are set for a rejected row, so that it can be corrected and imported again.
	Cells []string `json:"cells,omitempty"`
}

// Rejected reports whether the row's link is not in the account.
func (r Row) Rejected() bool { return r.Outcome == link.Conflict || r.Outcome == link.Invalid }

// Counts is how many rows had each outcome.
type Counts map[link.Outcome]int

// Privileged reports whether the caller has an admin's sizes and rates, which an admin's API token has too.
func Privileged(caller account.Caller) bool { return caller.Operator || caller.User.Admin }

// Import is a file that the caller may import.
type Import struct {
	file     *linkfile.File
	importer *link.Importer
	domains  *domain.Set
	// adminCodes allows the codes that only an admin may import. A token cannot, as it has no admin's rights.
	adminCodes bool
}

// PrepareImport checks that the caller may import now. The file must have been opened with FileLimits.
func (s *Service) PrepareImport(caller account.Caller, file *linkfile.File, dryRun bool) (*Import, error) {
	importer, err := s.Links.NewImporter(caller, dryRun)
	if err != nil {
		return nil, err
	}
	im := &Import{file: file, importer: importer, domains: s.Domains, adminCodes: caller.RequireAdmin() == nil}
	switch {
	case Privileged(caller):
	case dryRun:
		err = s.Limits.DryRuns.Take(caller.RateLimitKey(), file.Total)
	default:
		err = s.Limits.Imports.Take(caller.RateLimitKey(), file.Total)
	}
	return im, err
}

const dryRunFullWarning = "The dry run cannot remember more rows. " +
	"A later row that repeats this one, or one after it, may be reported as new, " +
	"and one that leads to it as invalid. The import itself finds every row."

// Run imports a batch at a time, and reports each batch's rows once they are stored. Rows that lead to a short link
// come after the others. After an error, those reported are in place, and no other link.
func (im *Import) Run(ctx context.Context, report func([]Row) error) (Counts, error) {
	counts := Counts{link.New: 0, link.Existing: 0, link.Conflict: 0, link.Invalid: 0}
	// While a batch is stored, the next is read and checked, and the one before is loaded into the cache.
	ctx, waitForCache := database.OverlapFollowUps(ctx)
	defer waitForCache()
	ctx, cancel := context.WithCancel(ctx)
	batches := make(chan *rowBatch)
	var (
		reading sync.WaitGroup
		readErr error
	)
	defer reading.Wait()
	defer cancel()
	reading.Go(func() {
		defer close(batches)
		readErr = im.read(ctx, batches)
	})
	remembered := true
	finish := func(b *rowBatch) error {
		rows := b.results(im.domains)
		if remembered && !im.importer.RemembersAll() {
			remembered = false
			rows[0].Warnings = append(rows[0].Warnings, dryRunFullWarning)
		}
		for _, row := range rows {
			counts[row.Outcome]++
		}
		return report(rows)
	}
	var waiting waitingRows
	for b := range batches {
		err := im.importer.Add(ctx, slices.Concat(b.links...))
		if err == nil {
			err = finish(b)
		}
		waiting.add(b.waiting)
		if err == nil && waiting.full() {
			err = im.storeWaiting(ctx, &waiting, finish)
		}
		if err != nil {
			return counts, err
		}
	}
	if readErr != nil {
		return counts, readErr
	}
	return counts, im.storeWaiting(ctx, &waiting, finish)
}

func (im *Import) read(ctx context.Context, batches chan<- *rowBatch) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // A file must not be able to end the process.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	b := &rowBatch{}
	send := func() error {
		select {
		case batches <- b:
			b = &rowBatch{}
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for row, err := range im.file.Rows() {
		if err == nil && b.add(row, im) {
			err = send()
		}
		if err != nil {
			return err
		}
	}
	return send()
}
