package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/privacy"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/identity/email"
	"github.com/linnetlinks/linnet/server/identity/passkey"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/identity/provider"
	"github.com/linnetlinks/linnet/server/identity/workspace"
	"github.com/linnetlinks/linnet/server/links/blocklist"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/moderation"
	"github.com/linnetlinks/linnet/server/moderation/report"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/jobs"
	"github.com/linnetlinks/linnet/server/platform/mail"
	"github.com/linnetlinks/linnet/server/platform/queue"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/watch"
	"github.com/linnetlinks/linnet/server/watch/compare"
	"github.com/linnetlinks/linnet/server/watch/health"
	"github.com/linnetlinks/linnet/server/watch/page"
)

// Services holds the database and the services that both the server and the commands use.
type Services struct {
	DB         *database.DB
	Jobs       *jobs.Runner
	Blocklist  *blocklist.List
	Domains    *domain.Set
	Accounts   *account.Service
	Workspaces *workspace.Service
	Provider   *provider.Service
	Links      *link.Service
	Events     *events.Feed
	Fetching   *watch.Switch
	Privacy    privacy.Settings
	Analytics  *analytics.Service
	Admin      *moderation.Service
	Transfer   *transfer.Service
	Email      *email.Service
	Pages      *page.Service
	Images     *picture.Service

	Comparisons *compare.Service

	limits                ratelimit.Limits
	hasher, accountHasher *password.Hasher
	health                *health.Service
	// tasks and outbox are nil on a server that sends no mail.
	tasks  *queue.Queue
	outbox *mail.Outbox
}

// Open opens the database and builds the services on it. The caller closes DB. The configuration must have its URLs
// filled in, as Config.WithPort does.
func Open(ctx context.Context, cfg config.Config, log *slog.Logger, now func() time.Time) (*Services, error) {
	db, err := database.OpenWithLog(ctx, cfg.Database, log)
	if err != nil {
		return nil, err
	}
	return newServices(ctx, db, cfg, log, now)
}

// newServices closes db if it fails.
func newServices(
	ctx context.Context, db *database.DB, cfg config.Config, log *slog.Logger, now func() time.Time,
) (_ *Services, err error) {
	s := &Services{DB: db, Jobs: jobs.NewRunner(db, log, now), Events: &events.Feed{DB: db}}
	s.Fetching = &watch.Switch{DB: db, Fixed: cfg.Fetch}
	s.Pages = page.NewService(db)
	if cfg.RateLimits {
		s.limits = ratelimit.New(now)
	}
	// Links have a hasher of their own, so that their visitors cannot keep anybody from signing in.
	s.hasher = password.NewHasher(s.limits.LinkPasswords, s.limits.Guesses)
	s.accountHasher = password.NewHasher(s.limits.SignIns, s.limits.Guesses)
	s.accountHasher.MemoryKiB = cfg.PasswordMemoryKiB
	s.Workspaces = &workspace.Service{
		DB:           db,
		Changes:      s.limits.TeamChanges,
		TicketChecks: s.limits.TicketChecks,
		Now:          now,
		OnDelete: func(ctx context.Context, tx *database.Tx, teamID int64) (func(context.Context), error) {
			return s.Links.DeleteOwner(ctx, tx, teamID)
		},
	}
	s.Accounts = account.NewService(db, account.Options{
		SignUpMode:   cfg.SignUp,
		PasswordsOff: cfg.PasswordsOff,
		Hasher:       s.accountHasher,
		SignUps:      s.limits.SignUps,
		SignIns:      s.limits.SignIns,
		TicketChecks: s.limits.TicketChecks,
		TeamChanges:  s.limits.TeamChanges,
		Teams:        s.Workspaces,
		Announce: func(ctx context.Context, invitation string) {
			// The sign-in page sends the operator to the log, so no log level may hide this.
			level := max(slog.LevelInfo, cfg.LogLevel)
			link := cfg.AppURL + "/app/sign-up?invitation=" + invitation
			log.Log(ctx, level, "there is no admin yet; this link makes one, once", "link", link)
		},
		ProviderIssuer: cfg.Provider.Issuer,
		PasskeyWorks:   passkey.WorksAt(cfg.AppOrigin()),
		Now:            now,
		OnDelete: func(ctx context.Context, tx *database.Tx, userID int64) (func(context.Context), error) {
			return s.Links.DeleteAccount(ctx, tx, userID)
		},
		OnHandOver: func(
			ctx context.Context, tx *database.Tx, caller account.Caller, teamID int64,
		) (func(context.Context), error) {
			return s.Links.HandOverAndDeleteAccount(ctx, tx, caller, teamID)
		},
	})
	s.Provider = provider.NewService(provider.Options{
		Settings:   cfg.Provider,
		AppURL:     cfg.AppURL,
		DB:         db,
		Accounts:   s.Accounts,
		Workspaces: s.Workspaces,
		Steps:      s.limits.ProviderSteps,
		Now:        now,
		Log:        log,
	})
	s.Blocklist, err = blocklist.Open(ctx, db, cfg.Blocklist, log)
	if err == nil {
		s.Domains, err = domain.Open(ctx, db, cfg.PublicURL)
	}
	storagePolicy := storage.Policy{OpenToStrangers: cfg.SignUp == account.SignUpOpen && !cfg.Trial}
	s.Images = picture.NewService(db, picture.Options{
		Domains: s.Domains, Storage: storagePolicy, Limits: s.limits.Images, Now: now,
	})
	if err == nil {
		s.Privacy, err = privacy.Open(ctx, db, cfg.Privacy)
	}
	if err == nil {
		s.Links, err = link.NewService(db, link.Options{
			Jobs:         s.Jobs,
			Images:       s.Images,
			AppURL:       cfg.AppURL,
			Domains:      s.Domains,
			Hasher:       s.hasher,
			ExtraSchemes: cfg.ExtraSchemes,
			Codes:        cfg.Codes,
			Blocklist:    s.Blocklist,
			Limits:       s.limits,
			Storage:      storagePolicy,
			Now:          now,
			Stats:        analytics.Deleter{},
			MoveStats:    analytics.MoveSome,
			BeforeDelete: report.CopyLinks,

			KeepAccountsWithLinks: cfg.KeepAccountsWithLinks,
		})
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.Analytics = &analytics.Service{DB: db, Links: s.Links, VisitorCounting: s.Privacy.Visitors}
	s.Admin = &moderation.Service{
		DB:        db,
		Accounts:  s.Accounts,
		Links:     s.Links,
		Blocklist: s.Blocklist,
		Fetching:  s.Fetching,
		Privacy:   s.Privacy,
		Domains:   s.Domains,
		Edits:     s.limits.Edits,
		AppURL:    cfg.AppURL,
		Now:       now,
	}
	s.Transfer = &transfer.Service{Links: s.Links, Domains: s.Domains, Limits: s.limits}
	s.health = &health.Service{DB: db, Links: s.Links, Fetching: s.Fetching, AppURL: cfg.AppURL, Now: now}
	s.Comparisons = compare.NewService(compare.Options{
		DB: db, Links: s.Links, Domains: s.Domains, Blocklist: s.Blocklist, Fetching: s.Fetching,
		OutboundAllow: cfg.OutboundAllow, PublicURL: cfg.PublicURL, Starts: s.limits.Comparisons, Log: log, Now: now,
	})
	if err := s.openMail(ctx, cfg, log, now); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}
