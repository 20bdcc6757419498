import { useRef } from "react";
import { SearchBox } from "@/components/search-box";
import { useEmitter } from "@/lib/event-emitter";
import { searchFieldEvents } from "./events";
import type { ChangeSearch } from "./list-search";

export function SearchField({ value, onChange }: { value: string; onChange: ChangeSearch }) {
  const input = useRef<HTMLInputElement>(null);

  useEmitter(searchFieldEvents, () => {
    input.current?.focus();
    input.current?.select();
  });

  return (
    <SearchBox
      ref={input}
      label="Search links"
      placeholder="Search links, tags and notes"
      shortcut="/"
      value={value}
      onChange={onChange}
    />
  );
}
