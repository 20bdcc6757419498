import { useRef } from "react";
import { SearchBox } from "@/components/search-box";
import { useMailbox } from "@/lib/event-emitter";
import type { ChangeSearch } from "./list-search";
import { searchRequests } from "./events";

export function SearchField({ value, onChange }: { value: string; onChange: ChangeSearch }) {
  const input = useRef<HTMLInputElement>(null);

  useMailbox(searchRequests, () => {
    input.current?.focus();
    input.current?.select();
  });

  return (
    <SearchBox
      ref={input}
      label="Search links"
      placeholder="Search by code, URL, title or tag"
      shortcut="/"
      value={value}
      onChange={onChange}
    />
  );
}
