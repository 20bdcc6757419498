import { type ReactNode, useState } from "react";
import { Button } from "@/components/button";
import { EditConflict } from "@/components/edit-conflict";
import { Form } from "@/components/form";
import { Notice } from "@/components/notice";
import { SaveBar } from "@/components/save-bar";
import { focusSection, Section, SectionBody } from "@/components/section";
import { TextArea, TextField } from "@/components/text-field";
import { UnsavedText } from "@/components/unsaved-text";
import { ValueList } from "@/components/value-list";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLinkEdits } from "@/lib/api/use-link-edits";
import { pickValidFields } from "@/lib/parse-stored";
import { type Card, cardFields, cardLabels, cardOf, emptyCard, hasContent } from "@/lib/social-card";
import { useWorkspace } from "@/lib/workspace";
import { hidesDestination, lengthHint, pageTexts, revealedHost } from "./card-advice";
import { CardPreview } from "./card-preview";
import { PictureField } from "./picture-field";

const model = {
  read: (link: LinkDetails) => cardOf(link.socialCard),
  parse: (stored: unknown) => pickValidFields(emptyCard, stored),
  toInput: (saved: Card, card: Card) =>
    cardFields.some((field) => card[field] !== saved[field]) ? { socialCard: card } : {},
};

const errorFields = cardFields.map((field) => `socialCard.${field}`);

const entriesOf = (card: Card) =>
  cardFields.map((field): [string, string] => [cardLabels[field], card[field]]);

export function LinkCard({ link, userId }: { link: LinkDetails; userId: string }) {
  const { canEdit } = useWorkspace();
  const edits = useLinkEdits({ form: "card", userId, link }, model);
  const { saved, values: card, errors, unsaved } = edits;
  const [uploading, setUploading] = useState(false);
  // A card is public, so a hidden destination's title and description are not offered for it.
  const fetched = hidesDestination(link) ? {} : pageTexts(link);

  if (!canEdit) {
    return (
      <div className="flex flex-col gap-6">
        {unsaved && <UnsavedText entries={entriesOf(card)} onDiscard={edits.discard} />}
        <Layout link={link} card={saved}>
          <ValueList entries={entriesOf(saved)} />
        </Layout>
      </div>
    );
  }
  return (
    <Layout link={link} card={card}>
      <Form
        label="Social card"
        errors={errors}
        onSubmit={() => {
          if (!uploading) void edits.save(errorFields);
        }}
        className="flex flex-col gap-5"
      >
        {edits.conflicts.map((field) => (
          <EditConflict
            key={field}
            label={cardLabels[field]}
            saved={saved[field]}
            mine={card[field]}
            onChoose={(version) => edits.choose(field, version)}
          />
        ))}
        <Caveats link={link} card={card} />
        <TextField
          label="Card title"
          dir="auto"
          autoComplete="off"
          value={card.title}
          hint={lengthHint("title", card.title)}
          error={errors["socialCard.title"]}
          onChange={(event) => edits.edit({ title: event.target.value })}
        />
        <TextArea
          label="Card description"
          dir="auto"
          value={card.description}
          hint={lengthHint("description", card.description)}
          error={errors["socialCard.description"]}
          onChange={(event) => edits.edit({ description: event.target.value })}
        />
        <PictureField
          url={card.imageUrl}
          error={errors["socialCard.imageUrl"]}
          onChange={(imageUrl) => edits.edit({ imageUrl })}
          onBusyChange={setUploading}
        />
        <div className="flex flex-wrap gap-2 empty:hidden">
          {Object.keys(fetched).length > 0 && (
            <Button size="small" onClick={() => edits.edit(fetched)}>
              Use the page’s title and description
            </Button>
          )}
          {hasContent(card) && (
            <Button
              size="small"
              onClick={(event) => {
                focusSection(event.currentTarget);
                edits.edit(emptyCard);
              }}
            >
              Clear the card
            </Button>
          )}
        </div>
        <SaveBar
          action="Save card"
          busy={edits.busy || uploading}
          done={edits.done}
          onDiscard={unsaved ? edits.discard : undefined}
        />
      </Form>
    </Layout>
  );
}

type Props = { link: LinkDetails; card: Card };

function Layout({ link, card, children }: Props & { children: ReactNode }) {
  const otherwise = hidesDestination(link) ? "a neutral page" : "whatever the destination offers";
  return (
    <Section
      title="Social card"
      description={
        `What chats and social networks show when this link is shared. Without a card, they show ${otherwise}. ` +
        "They remember a preview for days, so set the card before you share."
      }
    >
      <SectionBody>
        <div className="grid items-start gap-6 lg:grid-cols-2">
          <div className="min-w-0">{children}</div>
          <CardPreview card={card} shortUrl={link.shortUrl} />
        </div>
      </SectionBody>
    </Section>
  );
}

function Caveats({ link, card }: Props) {
  const host = revealedHost(card, link);
  return (
    <>
      {link.status !== "ACTIVE" && <Notice>Networks get the card only while the link redirects.</Notice>}
      {hidesDestination(link) && (
        <Notice tone={host ? "warning" : "neutral"}>
          Anybody who has the link can see the card, without{" "}
          {link.hasPassword ? "the password" : "using up a visit"}.{" "}
          {host ? `It names ${host}, which gives the destination away.` : "The destination stays hidden."}
        </Notice>
      )}
    </>
  );
}
