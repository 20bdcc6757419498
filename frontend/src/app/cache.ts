import type { CacheExchangeOpts, UpdateResolver } from "@urql/exchange-graphcache";
import { afterLinkCreate } from "@/features/link-create/cache";
import { optimisticLinkSetEnabled } from "@/features/link-list/cache";

const embedded = () => null;

/** Drops every cached answer of these queries: only the server knows what a change does to filters and counts. */
function outdates(...queries: string[]): UpdateResolver {
  return (_result, _args, cache) => {
    for (const field of cache.inspectFields("Query")) {
      if (queries.includes(field.fieldName)) cache.invalidate("Query", field.fieldKey);
    }
  };
}

const afterLinkChange = outdates("links", "tags", "aliasCheck");
const afterTagChange = outdates("links", "link", "tags");
const afterReplacement = outdates("links", "link");
const afterDomainChange = outdates("admin", "domains");
const afterAdminChange = outdates("admin");
// A block may also reach the admin's own links.
const afterBlockChange = outdates("admin", "links", "link");

/** What the features teach the normalised cache. */
export const cache: CacheExchangeOpts = {
  keys: {
    Admin: embedded,
    AdminActionConnection: embedded,
    AdminLinkConnection: embedded,
    AdminUserConnection: embedded,
    AliasCheck: embedded,
    Analytics: embedded,
    BlockedHost: embedded,
    BlockedHostConnection: embedded,
    BlocklistFile: embedded,
    Bucket: embedded,
    Domain: ({ host }) => String(host),
    File: embedded,
    Instance: embedded,
    InstanceTotals: embedded,
    LinkChange: embedded,
    LinkClicks: embedded,
    LinkConnection: embedded,
    LinkEventConnection: embedded,
    PageInfo: embedded,
    ReplacePreview: embedded,
    ReplaceSample: embedded,
    ReportConnection: embedded,
    Rule: embedded,
    RulesTrial: embedded,
    Share: embedded,
    ShortCode: embedded,
    Tag: embedded,
    TagConnection: embedded,
    UserError: embedded,
  },
  updates: {
    Mutation: {
      linkCreate: afterLinkCreate,
      linksCreate: afterLinkChange,
      linksTag: afterLinkChange,
      linksTrash: afterLinkChange,
      linksRestore: afterLinkChange,
      linksPurge: outdates("links", "link", "tags", "aliasCheck"),
      linkUpdate: afterLinkChange,
      linkTrash: afterLinkChange,
      linkRestore: afterLinkChange,
      linkRevert: afterLinkChange,
      linkAliasAdd: afterLinkChange,
      linkPrimaryCodeSet: afterLinkChange,
      linkChannelsAdd: afterLinkChange,
      linkStatsReset: outdates("links"),
      linkPurge: outdates("links", "link", "tags", "aliasCheck"),
      linksReplace: afterReplacement,
      linksReplaceUndo: afterReplacement,
      domainAdd: afterDomainChange,
      domainUpdate: afterDomainChange,
      domainRemove: afterDomainChange,
      tagRename: afterTagChange,
      tagMerge: afterTagChange,
      tagDelete: afterTagChange,
      apiTokenCreate: outdates("apiTokens"),
      apiTokenRevoke: outdates("apiTokens"),
      sessionEnd: outdates("sessions"),
      passwordChange: outdates("sessions"),
      invitationCreate: afterAdminChange,
      invitationRevoke: afterAdminChange,
      userSetDisabled: afterAdminChange,
      userSetAdmin: afterAdminChange,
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
