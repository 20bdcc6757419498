import type { CacheExchangeOpts, UpdateResolver } from "@urql/exchange-graphcache";
import { optimisticLinkSetEnabled } from "@/features/link-list/cache";
import { listEvents } from "@/features/link-list/events";
import { shownAccountId } from "@/lib/api/account";
import { recordInvalidation } from "@/lib/api/invalidation-exchange";
import { emit } from "@/lib/event-emitter";

const embedded = () => null;

/** Invalidates these queries, because only the server knows how a change affects filters and counts. */
function invalidates(...queries: string[]): UpdateResolver {
  return (_result, _args, cache) => {
    if (queries.includes("links")) emit(listEvents, "own-change");
    recordInvalidation(queries);
    for (const field of cache.inspectFields("Query")) {
      if (queries.includes(field.fieldName)) cache.invalidate("Query", field.fieldKey);
    }
  };
}

const afterLinkChange = invalidates("links", "tags", "aliasCheck");
const afterNewLink = invalidates("links");
const afterLinkCreate: UpdateResolver<{ linkCreate?: { created?: boolean } }> = (result, ...rest) => {
  if (result.linkCreate?.created) afterNewLink(result, ...rest);
};
const afterTagChange = invalidates("links", "link", "tags");
const afterReplacement = invalidates("links", "link");
const afterMove = invalidates("links", "link", "tags", "aliasCheck", "workspace", "storage");
const afterDomainChange = invalidates("admin", "domains");
const afterAdminChange = invalidates("admin");
// A block may also affect the admin's own links.
const afterBlockChange = invalidates("admin", "links", "link");
// The links may arrive in the workspace that the admin is in.
const afterHandover = invalidates("admin", "links", "tags", "aliasCheck");

const afterSecurityChange = invalidates("security", "sessions");

const afterDelivery = invalidates("webhook");

const afterTeamChange = invalidates("workspace");
// Whoever has left the team can no longer ask about it.
const afterMemberRemove: UpdateResolver = (result, args, ...rest) => {
  if (args.userId !== shownAccountId.get()) afterTeamChange(result, args, ...rest);
};

/** Graphcache settings: entity keys, the queries that each mutation invalidates, and optimistic updates. */
export const cache: CacheExchangeOpts = {
  keys: {
    Admin: embedded,
    AdminActionConnection: embedded,
    AdminLinkConnection: embedded,
    AdminUserConnection: embedded,
    AdminWorkspaceConnection: embedded,
    AliasCheck: embedded,
    Analytics: embedded,
    Backup: embedded,
    BackupFailure: embedded,
    BackupSchedule: embedded,
    BlockedHost: embedded,
    BlockedHostConnection: embedded,
    BlocklistFile: embedded,
    BrokenHost: embedded,
    BrokenLink: embedded,
    Bucket: embedded,
    Certificate: embedded,
    Channel: embedded,
    ChannelSet: embedded,
    CodeAssignPreview: embedded,
    ComparedCodeConnection: embedded,
    Creator: embedded,
    Digest: embedded,
    Domain: ({ host }) => String(host),
    DomainReservePreview: embedded,
    EventType: embedded,
    File: embedded,
    GroupRole: embedded,
    Health: embedded,
    HealthSummary: embedded,
    HostBlockPreview: embedded,
    Instance: embedded,
    InstanceTotals: embedded,
    Layer: embedded,
    LinkChange: embedded,
    LinkClicks: embedded,
    LinkConnection: embedded,
    LinkCreator: embedded,
    LinkDefaults: embedded,
    LinkEventConnection: embedded,
    MailConnection: embedded,
    Member: ({ userId }) => String(userId),
    MissedCode: embedded,
    MissedCodeList: embedded,
    NearCode: embedded,
    PageInfo: embedded,
    Provider: embedded,
    QrCode: embedded,
    QrStyle: embedded,
    ReplacePreview: embedded,
    ReplaceSample: embedded,
    ReportConnection: embedded,
    ResetLinkConnection: embedded,
    Rule: embedded,
    RulesTrial: embedded,
    SavedChannel: embedded,
    SecondFactorStatus: embedded,
    Security: embedded,
    Share: embedded,
    ShortCode: embedded,
    SkippedLine: embedded,
    SkippedLink: embedded,
    SocialCard: embedded,
    Storage: embedded,
    StorageDefault: embedded,
    Tag: embedded,
    TagConnection: embedded,
    TicketCheck: embedded,
    UserError: embedded,
    Utm: embedded,
    Variant: embedded,
    WebhookDeliveryConnection: embedded,
    WorkspaceActionConnection: embedded,
    WorkspaceInvitationCheck: embedded,
    WorkspaceOffer: embedded,
  },
  updates: {
    Mutation: {
      linkCreate: afterLinkCreate,
      linksCreate: afterLinkChange,
      linksTag: afterLinkChange,
      linksSetArchived: afterLinkChange,
      linksTrash: afterLinkChange,
      linksRestore: afterLinkChange,
      linksPurge: invalidates("links", "link", "tags", "aliasCheck"),
      linksMove: afterMove,
      linksMoveAll: afterMove,
      linkUpdate: afterLinkChange,
      linkTrash: afterLinkChange,
      linkRestore: afterLinkChange,
      linkRevert: afterLinkChange,
      linkSplitEnd: afterLinkChange,
      linkAliasAdd: afterLinkChange,
      linkPrimaryCodeSet: afterLinkChange,
      linkChannelsAdd: afterLinkChange,
      linkChannelUpdate: afterLinkChange,
      linksChannelsApply: afterLinkChange,
      channelSetSave: invalidates("channelSets"),
      channelSetDelete: invalidates("channelSets"),
      linkStatsReset: invalidates("links"),
      linkPurge: invalidates("links", "link", "tags", "aliasCheck"),
      linksReplace: afterReplacement,
      linksReplaceUndo: afterReplacement,
      comparisonStart: invalidates("comparisons"),
      comparisonDelete: invalidates("comparisons"),
      comparisonAdopt: afterReplacement,
      comparisonAdoptAll: afterReplacement,
      domainAdd: afterDomainChange,
      domainUpdate: afterDomainChange,
      domainRemove: afterDomainChange,
      domainReserve: afterDomainChange,
      domainRelease: afterDomainChange,
      certificateOrder: afterAdminChange,
      certificateRemove: afterAdminChange,
      tagRename: afterTagChange,
      tagSetColor: afterTagChange,
      tagMerge: afterTagChange,
      tagDelete: afterTagChange,
      apiTokenCreate: invalidates("apiTokens"),
      apiTokenRevoke: invalidates("apiTokens", "workspace"),
      webhookCreate: invalidates("webhooks"),
      webhookDelete: invalidates("webhooks", "webhook"),
      webhookTest: afterDelivery,
      webhookReplay: afterDelivery,
      webhookReplayFailed: afterDelivery,
      sharedReportCreate: invalidates("sharedReports"),
      sharedReportRevoke: invalidates("sharedReports"),
      digestSet: invalidates("digest"),
      workspaceInvitationCreate: afterTeamChange,
      workspaceInvitationSend: afterTeamChange,
      workspaceInvitationRevoke: afterTeamChange,
      groupRoleSet: afterTeamChange,
      groupRoleRemove: afterTeamChange,
      memberSetRole: afterTeamChange,
      memberRemove: afterMemberRemove,
      sessionEnd: invalidates("sessions"),
      passwordChange: afterSecurityChange,
      passwordSet: afterSecurityChange,
      passwordRemove: afterSecurityChange,
      totpSetupFinish: afterSecurityChange,
      totpRemove: afterSecurityChange,
      recoveryCodesRenew: afterSecurityChange,
      passkeyAddFinish: afterSecurityChange,
      passkeyRemove: afterSecurityChange,
      identityRemove: afterSecurityChange,
      emailSet: afterSecurityChange,
      emailVerify: afterSecurityChange,
      emailRemove: afterSecurityChange,
      userSecondFactorClear: afterAdminChange,
      secondFactorRequire: invalidates("admin", "security"),
      invitationCreate: afterAdminChange,
      visitorCountingSet: invalidates("admin", "instance"),
      builtinCountriesSet: invalidates("admin", "instance"),
      fetchingSet: invalidates("admin", "instance"),
      invitationSend: afterAdminChange,
      mailTestSend: afterAdminChange,
      invitationRevoke: afterAdminChange,
      userResetLinkCreate: afterAdminChange,
      resetLinkRevoke: afterAdminChange,
      userSetDisabled: afterAdminChange,
      userSetAdmin: afterAdminChange,
      storageDefaultSet: afterAdminChange,
      userStorageLimitSet: afterAdminChange,
      workspaceStorageLimitSet: afterAdminChange,
      workspaceOwnerAdd: afterAdminChange,
      userLinksTransfer: afterHandover,
      codeAssign: afterHandover,
      reportDismiss: afterAdminChange,
      linkBlock: afterBlockChange,
      linkUnblock: afterBlockChange,
      userLinksBlock: afterBlockChange,
      userLinksUnblock: afterBlockChange,
      hostBlock: afterBlockChange,
      hostUnblock: afterBlockChange,
    },
  },
  optimistic: { linkSetEnabled: optimisticLinkSetEnabled },
};
