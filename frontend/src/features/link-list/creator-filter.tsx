import { SelectField } from "@/components/select-field";
import type { ChangeSearch, ListSearch } from "./list-search";
import { creatorName, useCreators } from "./use-creators";

export function CreatorFilter({ search, onChange }: { search: ListSearch; onChange: ChangeSearch }) {
  const creators = useCreators(true);
  // The URL may name somebody who has no links here.
  const ids = [...new Set([...creators.map(({ id }) => id), search.creator ?? []].flat())];
  return (
    <SelectField
      label="Made by"
      value={search.creator ?? ""}
      options={[
        { value: "", label: "Anybody" },
        ...ids.map((id) => ({ value: id, label: creatorName(creators, id) })),
      ]}
      onChange={(creator) => onChange({ creator: creator || undefined })}
    />
  );
}
