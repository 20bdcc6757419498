schema:
  - graph/schema/*.graphqls

exec:
  filename: graph/generated/exec.go
  package: generated

model:
  filename: graph/model/models_gen.go
  package: model

# There is no resolver section: the resolvers are written by hand, and the
# compiler checks them against the generated interfaces.
omit_gqlgen_version_in_file_notice: true
omit_root_models: true
skip_mod_tidy: true
skip_validation: true

models:
  ID:
    model:
      - github.com/99designs/gqlgen/graphql.ID
      - github.com/linnetlinks/linnet/graph/model.NumericID
  Time:
    model: github.com/linnetlinks/linnet/graph/model.Time
  Int64:
    model: github.com/99designs/gqlgen/graphql.Int64
  UserError:
    model: github.com/linnetlinks/linnet/graph/model.UserError
  UserErrorCode:
    model: github.com/linnetlinks/linnet/server/platform/fault.Code
  User:
    model: github.com/linnetlinks/linnet/ent.User
  Instance:
    fields:
      allowsPasswords: { resolver: true }
      passkeyProblem: { resolver: true }
      provider: { resolver: true }
      sendsMail: { resolver: true }
      fetching: { resolver: true }
      fetches: { resolver: true }
  Security:
    model: github.com/linnetlinks/linnet/graph/model.Security
  Passkey:
    model: github.com/linnetlinks/linnet/ent.Passkey
  Identity:
    model: github.com/linnetlinks/linnet/ent.Identity
  GroupRole:
    model: github.com/linnetlinks/linnet/ent.GroupRole
  Mail:
    model: github.com/linnetlinks/linnet/ent.Mail
    fields:
      state: { resolver: true }
  MailConnection:
    model: github.com/linnetlinks/linnet/graph/model.MailConnection
  MailEdge:
    model: github.com/linnetlinks/linnet/graph/model.MailEdge
  Role:
    model: github.com/linnetlinks/linnet/ent/schema.Role
  Workspace:
    model: github.com/linnetlinks/linnet/server/identity/account.Workspace
  Member:
    model: github.com/linnetlinks/linnet/ent.Member
    fields:
      username: { resolver: true }
  WorkspaceInvitation:
    model: github.com/linnetlinks/linnet/ent.WorkspaceInvitation
    fields:
      creatorName: { resolver: true }
  WorkspaceAction:
    model: github.com/linnetlinks/linnet/ent.WorkspaceAction
  WorkspaceActionConnection:
    model: github.com/linnetlinks/linnet/graph/model.WorkspaceActionConnection
  WorkspaceActionEdge:
    model: github.com/linnetlinks/linnet/graph/model.WorkspaceActionEdge
  Link:
    model: github.com/linnetlinks/linnet/ent.Link
    fields:
      code: { fieldName: PrimaryCode }
      title: { resolver: true }
      notes: { resolver: true }
      pageTitle: { resolver: true }
      externalId: { resolver: true }
      tags: { fieldName: TagNames }
      codes: { resolver: true }
      blockReason: { resolver: true }
      domain: { resolver: true }
      fallbackUrl: { resolver: true }
      socialCard: { resolver: true }
      lastClickedAt: { resolver: true }
  LinkClicks:
    model: github.com/linnetlinks/linnet/ent.Link
    fields:
      linkId: { fieldName: ID }
      lastClickedAt: { resolver: true }
  LinkStatus:
    model: github.com/linnetlinks/linnet/server/links/link.Status
  LinkOrder:
    model: github.com/linnetlinks/linnet/server/links/link.Order
  PageInfo:
    model: github.com/linnetlinks/linnet/graph/model.PageInfo
  LinkConnection:
    model: github.com/linnetlinks/linnet/graph/model.LinkConnection
  LinkEdge:
    model: github.com/linnetlinks/linnet/graph/model.LinkEdge
  TagConnection:
    model: github.com/linnetlinks/linnet/graph/model.TagConnection
  TagEdge:
    model: github.com/linnetlinks/linnet/graph/model.TagEdge
  LinkEventConnection:
    model: github.com/linnetlinks/linnet/graph/model.LinkEventConnection
  LinkEventEdge:
    model: github.com/linnetlinks/linnet/graph/model.LinkEventEdge
  LinkFilter:
    model: github.com/linnetlinks/linnet/server/links/link.Filter
  Tag:
    model: github.com/linnetlinks/linnet/ent.Tag
    fields:
      color: { resolver: true }
  TagColor:
    model: github.com/linnetlinks/linnet/server/links/link.TagColor
  LinkEvent:
    model: github.com/linnetlinks/linnet/ent.LinkEvent
    fields:
      kind: { resolver: true }
      changes: { resolver: true }
  Event:
    model: github.com/linnetlinks/linnet/server/events.Event
    fields:
      externalId: { resolver: true }
      actor: { resolver: true }
  EventType:
    model: github.com/linnetlinks/linnet/server/events.TypeInfo
  Webhook:
    model: github.com/linnetlinks/linnet/ent.Webhook
    fields:
      deliveries: { resolver: true }
  WebhookFormat:
    model: github.com/linnetlinks/linnet/ent/schema.WebhookFormat
  WebhookState:
    model: github.com/linnetlinks/linnet/ent/schema.WebhookState
  WebhookDelivery:
    model: github.com/linnetlinks/linnet/ent.WebhookDelivery
  WebhookDeliveryState:
    model: github.com/linnetlinks/linnet/ent/schema.DeliveryState
  WebhookDeliveryConnection:
    model: github.com/linnetlinks/linnet/graph/model.WebhookDeliveryConnection
  WebhookDeliveryEdge:
    model: github.com/linnetlinks/linnet/graph/model.WebhookDeliveryEdge
  HealthState:
    model: github.com/linnetlinks/linnet/ent/schema.HealthState
  HealthSummary:
    model: github.com/linnetlinks/linnet/server/watch/health.Summary
  BrokenHost:
    model: github.com/linnetlinks/linnet/server/watch/health.BrokenHost
  BrokenLink:
    model: github.com/linnetlinks/linnet/server/watch/health.BrokenLink
  LinkEventKind:
    model: github.com/linnetlinks/linnet/server/links/link.EventKind
  Scope:
    model: github.com/linnetlinks/linnet/server/identity/account.Scope
  QrCodeInput:
    model: github.com/linnetlinks/linnet/server/links/link.QRInput
  QrStyleInput:
    model: github.com/linnetlinks/linnet/server/links/link.QRStyleInput
  QrCode:
    model: github.com/linnetlinks/linnet/server/links/link.QRCode
  QrFormat:
    model: github.com/linnetlinks/linnet/server/links/qr.Format
  QrErrorCorrection:
    model: github.com/linnetlinks/linnet/server/links/qr.Correction
  File:
    model: github.com/linnetlinks/linnet/server/links/qr.File
  ShortCode:
    model: github.com/linnetlinks/linnet/ent.Code
    fields:
      code: { fieldName: Text }
  Channel:
    model: github.com/linnetlinks/linnet/server/links/link.Channel
  ChannelInput:
    model: github.com/linnetlinks/linnet/server/links/link.ChannelInput
  ChannelUpdateInput:
    model: github.com/linnetlinks/linnet/server/links/link.ChannelUpdate
  ChannelsApplyInput:
    model: github.com/linnetlinks/linnet/server/links/link.ApplyChannelsInput
  ChannelSet:
    model: github.com/linnetlinks/linnet/server/links/link.ChannelSet
  SavedChannel:
    model: github.com/linnetlinks/linnet/server/links/link.ChannelInput
  UtmInput:
    model: github.com/linnetlinks/linnet/ent/schema.UTM
  Utm:
    model: github.com/linnetlinks/linnet/ent/schema.UTM
    fields:
      source: { resolver: true }
      medium: { resolver: true }
      campaign: { resolver: true }
      term: { resolver: true }
      content: { resolver: true }
  LinkCreateInput:
    model: github.com/linnetlinks/linnet/server/links/link.CreateInput
  LinkUpdateInput:
    model: github.com/linnetlinks/linnet/server/links/link.UpdateInput
  AnalyticsInput:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Query
  AnalyticsFilter:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Filter
  Interval:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Interval
  Dimension:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Dimension
  Analytics:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Report
  Bucket:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Bucket
  Share:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Share
  StackInput:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Stack
  Layer:
    model: github.com/linnetlinks/linnet/server/clicks/analytics.Layer
  Admin:
    model: github.com/linnetlinks/linnet/graph/model.Admin
  Backup:
    model: github.com/linnetlinks/linnet/server/platform/backup/schedule.Backup
  BackupFailure:
    model: github.com/linnetlinks/linnet/server/platform/backup/schedule.Failure
  InstanceTotals:
    model: github.com/linnetlinks/linnet/server/moderation.Totals
  AdminUser:
    model: github.com/linnetlinks/linnet/ent.User
    fields:
      hasSecondFactor: { fieldName: SecondFactorOn }
  AdminWorkspace:
    model: github.com/linnetlinks/linnet/server/moderation.Workspace
  AdminWorkspaceConnection:
    model: github.com/linnetlinks/linnet/graph/model.AdminWorkspaceConnection
  AdminWorkspaceEdge:
    model: github.com/linnetlinks/linnet/graph/model.AdminWorkspaceEdge
  Domain:
    extraFields:
      WorkspaceID: { type: int64 }
    fields:
      reservedFor: { resolver: true }
  Certificate:
    model: github.com/linnetlinks/linnet/server/links/certificate.Status
  CertificateState:
    model: github.com/linnetlinks/linnet/server/links/certificate.State
  AdminLink:
    model: github.com/linnetlinks/linnet/ent.Link
    fields:
      title: { resolver: true }
      blockReason: { resolver: true }
      blockedByAdmin: { fieldName: Blocked }
      socialCard: { resolver: true }
      owner: { resolver: true }
  Invitation:
    model: github.com/linnetlinks/linnet/ent.Ticket
  ResetLink:
    model: github.com/linnetlinks/linnet/ent.Ticket
    fields:
      user: { resolver: true }
  ResetLinkConnection:
    model: github.com/linnetlinks/linnet/graph/model.ResetLinkConnection
  ResetLinkEdge:
    model: github.com/linnetlinks/linnet/graph/model.ResetLinkEdge
  AdminAction:
    model: github.com/linnetlinks/linnet/ent.AdminAction
  Report:
    model: github.com/linnetlinks/linnet/ent.Report
    fields:
      link: { resolver: true }
  BlockedHost:
    model: github.com/linnetlinks/linnet/ent.BlockedHost
  BlocklistFile:
    model: github.com/linnetlinks/linnet/server/links/blocklist.File
  SkippedLine:
    model: github.com/linnetlinks/linnet/server/links/blocklist.SkippedLine
  AdminUserConnection:
    model: github.com/linnetlinks/linnet/graph/model.AdminUserConnection
  AdminUserEdge:
    model: github.com/linnetlinks/linnet/graph/model.AdminUserEdge
  AdminActionConnection:
    model: github.com/linnetlinks/linnet/graph/model.AdminActionConnection
  AdminActionEdge:
    model: github.com/linnetlinks/linnet/graph/model.AdminActionEdge
  AdminLinkConnection:
    model: github.com/linnetlinks/linnet/graph/model.LinkConnection
  AdminLinkEdge:
    model: github.com/linnetlinks/linnet/graph/model.LinkEdge
  ReportConnection:
    model: github.com/linnetlinks/linnet/graph/model.ReportConnection
  ReportEdge:
    model: github.com/linnetlinks/linnet/graph/model.ReportEdge
  BlockedHostConnection:
    model: github.com/linnetlinks/linnet/graph/model.BlockedHostConnection
  BlockedHostEdge:
    model: github.com/linnetlinks/linnet/graph/model.BlockedHostEdge
  Rule:
    model: github.com/linnetlinks/linnet/ent/schema.Rule
    fields:
      name: { resolver: true }
  Variant:
    model: github.com/linnetlinks/linnet/ent/schema.Variant
  VariantInput:
    model: github.com/linnetlinks/linnet/ent/schema.Variant
  RuleInput:
    model: github.com/linnetlinks/linnet/ent/schema.Rule
  Weekday:
    model: github.com/linnetlinks/linnet/ent/schema.Weekday
  SocialCard:
    model: github.com/linnetlinks/linnet/server/platform/linkview.SocialCard
  SocialCardInput:
    model: github.com/linnetlinks/linnet/ent/schema.SocialCard
  MissedCode:
    model: github.com/linnetlinks/linnet/server/watch/missed.Code
    fields:
      code: { fieldName: Text }
  Image:
    model: github.com/linnetlinks/linnet/server/links/picture.Image
  DomainUpdateInput:
    fields:
      rootUrl: { omittable: true }
      notFoundUrl: { omittable: true }
      passOnUrl: { omittable: true }
      brandName: { omittable: true }
      brandColor: { omittable: true }
      logoId: { omittable: true }
      privacyUrl: { omittable: true }
  Comparison:
    model: github.com/linnetlinks/linnet/server/watch/compare.Comparison
    fields:
      tag: { resolver: true }
      problem: { resolver: true }
  ComparisonInput:
    model: github.com/linnetlinks/linnet/server/watch/compare.Input
  ComparisonState:
    model: github.com/linnetlinks/linnet/server/watch/compare.State
  ComparisonOutcome:
    model: github.com/linnetlinks/linnet/server/watch/compare.Outcome
  ComparedCode:
    model: github.com/linnetlinks/linnet/server/watch/compare.Code
    fields:
      url: { resolver: true }
      oldUrl: { resolver: true }
      reason: { resolver: true }
  ComparedCodeConnection:
    model: github.com/linnetlinks/linnet/graph/model.ComparedCodeConnection
  ComparedCodeEdge:
    model: github.com/linnetlinks/linnet/graph/model.ComparedCodeEdge
  SkippedLink:
    model: github.com/linnetlinks/linnet/server/links/link.SkippedLink
  ReplaceSample:
    model: github.com/linnetlinks/linnet/server/links/link.Sample
