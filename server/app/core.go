package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/moderation"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
)

// Services is the parts that a server and a command both work with.
type Services struct {
	DB        *database.DB
	Blocklist *blocklist.List
	Domains   *domain.Set
	Accounts  *account.Service
	Links     *link.Service
	Admin     *moderation.Service
	Transfer  *transfer.Service

	limits ratelimit.Limits
	hasher *password.Hasher
}

// Open opens the database, which the caller closes. The configuration must have its URLs filled in.
func Open(ctx context.Context, cfg config.Config, log *slog.Logger, now func() time.Time) (*Services, error) {
	db, err := database.Open(ctx, cfg.Database)
	if err != nil {
		return nil, err
	}
	c := &Services{DB: db}
	if cfg.RateLimits {
		c.limits = ratelimit.New(now)
	}
	// Links have a hasher of their own, so that their visitors cannot keep anybody from signing in.
	c.hasher = password.NewHasher(c.limits.LinkPasswords, c.limits.Guesses)
	c.Accounts = account.NewService(db, account.Options{
		SignUpMode: cfg.SignUp,
		Hasher:     password.NewHasher(c.limits.SignIns, c.limits.Guesses),
		SignUps:    c.limits.SignUps,
		Now:        now,
		OnDelete:   link.BeforeOwnerDeleted,
	})
	c.Blocklist, err = blocklist.Open(ctx, db, cfg.Blocklist, log)
	if err == nil {
		c.Domains, err = domain.Open(ctx, db, cfg.PublicURL)
	}
	if err == nil {
		c.Links, err = link.NewService(db, link.Options{
			Domains: c.Domains, Hasher: c.hasher, ExtraSchemes: cfg.ExtraSchemes, Codes: cfg.Codes,
			Blocklist: c.Blocklist, Limits: c.limits, Now: now, OnStatsReset: analytics.DeleteLink,
		})
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	c.Admin = &moderation.Service{DB: db, Accounts: c.Accounts, Links: c.Links, Blocklist: c.Blocklist, Domains: c.Domains, AppURL: cfg.AppURL, Now: now}
	c.Transfer = &transfer.Service{Links: c.Links, Domains: c.Domains, Limits: c.limits}
	return c, nil
}
