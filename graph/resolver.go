// Package graph serves the GraphQL API. Its resolvers only translate: the rules,
// and who may do what, belong to the packages that they call.
package graph

//go:generate go tool gqlgen generate

import (
	"context"
	"log/slog"
	"time"

	"github.com/linnetlinks/linnet/graph/generated"
	"github.com/linnetlinks/linnet/graph/model"
	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/clicks/analytics"
	"github.com/linnetlinks/linnet/server/clicks/digest"
	"github.com/linnetlinks/linnet/server/clicks/live"
	"github.com/linnetlinks/linnet/server/clicks/privacy"
	"github.com/linnetlinks/linnet/server/clicks/sharing"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/events/webhook"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/identity/email"
	"github.com/linnetlinks/linnet/server/identity/passkey"
	"github.com/linnetlinks/linnet/server/identity/provider"
	"github.com/linnetlinks/linnet/server/identity/workspace"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/picture"
	"github.com/linnetlinks/linnet/server/moderation"
	"github.com/linnetlinks/linnet/server/platform/backup/schedule"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/watch"
	"github.com/linnetlinks/linnet/server/watch/check"
	"github.com/linnetlinks/linnet/server/watch/compare"
	"github.com/linnetlinks/linnet/server/watch/health"
	"github.com/linnetlinks/linnet/server/watch/missed"
	"github.com/linnetlinks/linnet/server/watch/page"
)

// Options holds the services that the resolvers call.
type Options struct {
	Site       Site
	Accounts   *account.Service
	Workspaces *workspace.Service
	Provider   *provider.Service
	Links      *link.Service
	Checks     *check.Service
	Feed       *events.Feed
	Webhooks   *webhook.Service
	Fetching   *watch.Switch
	Emails     *email.Service
	Pages      *page.Service
	Images     *picture.Service
	Admin      *moderation.Service
	Domains    *domain.Set
	Comparer   *compare.Service
	Sharing    *sharing.Service
	Digests    *digest.Service
	Missed     *missed.Service
	Backups    *schedule.Service
	Analytics  *analytics.Service
	Now        func() time.Time
	// RecordsCountries says whether there is a source for visitors' countries.
	RecordsCountries func() bool
	Privacy          privacy.Settings
	HealthReports    *health.Service
	Passkeys         *passkey.Service
	Live             *live.Hub
	Subscribers      *events.Hub
	Gate             *api.Gate
	Memory           *fair.MemoryBudget
	// AllMemory is the budget that streams share with requests.
	AllMemory *fair.Semaphore
	Log       *slog.Logger
}

// Site says where the server is reached.
type Site struct {
	// PublicURL is what short URLs start with.
	PublicURL string
	// AppOrigin and AppPath together are where people open the web app.
	AppOrigin, AppPath string
	// Trial is true for a loopback listener with no public URL.
	Trial bool
}

type (
	root         struct{ *Options }
	query        struct{ *Options }
	mutation     struct{ *Options }
	subscription struct{ *Options }
)

func (r root) Query() generated.QueryResolver                           { return query(r) }
func (r root) Mutation() generated.MutationResolver                     { return mutation(r) }
func (r root) Subscription() generated.SubscriptionResolver             { return subscription(r) }
func (r root) Link() generated.LinkResolver                             { return linkFields(r) }
func (r root) ShortCode() generated.ShortCodeResolver                   { return codeFields(r) }
func (root) LinkEvent() generated.LinkEventResolver                     { return eventFields{} }
func (root) Rule() generated.RuleResolver                               { return ruleFields{} }
func (root) Tag() generated.TagResolver                                 { return tagFields{} }
func (root) File() generated.FileResolver                               { return fileFields{} }
func (r root) Admin() generated.AdminResolver                           { return adminFields(r) }
func (r root) AdminUser() generated.AdminUserResolver                   { return adminUserFields(r) }
func (r root) AdminLink() generated.AdminLinkResolver                   { return adminLinkFields{linkFields(r)} }
func (r root) AdminWorkspace() generated.AdminWorkspaceResolver         { return adminWorkspaceFields(r) }
func (r root) Domain() generated.DomainResolver                         { return domainFields(r) }
func (root) Invitation() generated.InvitationResolver                   { return ticketFields{} }
func (root) ResetLink() generated.ResetLinkResolver                     { return ticketFields{} }
func (r root) Workspace() generated.WorkspaceResolver                   { return workspaceFields(r) }
func (r root) Member() generated.MemberResolver                         { return memberFields(r) }
func (root) WorkspaceInvitation() generated.WorkspaceInvitationResolver { return invitationFields{} }
func (r root) Instance() generated.InstanceResolver                     { return instanceFields(r) }
func (r root) Security() generated.SecurityResolver                     { return securityFields(r) }
func (r root) User() generated.UserResolver                             { return userFields(r) }
func (root) Mail() generated.MailResolver                               { return mailFields{} }
func (r root) Event() generated.EventResolver                           { return feedEventFields{} }
func (r root) Webhook() generated.WebhookResolver                       { return webhookFields(r) }
func (root) Report() generated.ReportResolver                           { return reportFields{} }
func (r root) LinkClicks() generated.LinkClicksResolver                 { return linkFields(r) }

var signUpModes = map[account.SignUpMode]model.SignUpMode{
	account.SignUpOpen:   model.SignUpModeOpen,
	account.SignUpInvite: model.SignUpModeInvite,
	account.SignUpClosed: model.SignUpModeClosed,
}

func (q query) Instance(ctx context.Context) (*model.Instance, error) {
	invitation, err := q.Accounts.AdminInvitation(ctx)
	return &model.Instance{
		PublicURL:        q.Site.PublicURL,
		SignUp:           signUpModes[q.Accounts.SignUpMode(clientOf(ctx).trial)],
		RecordsCountries: q.RecordsCountries(),
		CountsVisitors:   q.Privacy.Visitors.On(),
		VisitorCounting:  model.SettingState(q.Privacy.Visitors.State()),
		BuiltinCountries: model.SettingState(q.Privacy.BuiltinCountries.State()),
		NeedsAdmin:       invitation != "",

		DeletesAccountsWithLinks: q.Options.Links.DeletesAccountsWithLinks(),
	}, err
}

// orZero reads an optional input whose zero value means the same as leaving it out.
func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// each converts a list, and keeps nil apart from empty.
func each[From, To any](from []From, convert func(From) To) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = convert(value)
	}
	return to
}

func rowIDs(ids ...string) []int64 { return each(ids, model.RowID) }
