import type { LucideIcon } from "lucide-react";

/** One row of the palette. */
export type Command = {
  /** Unique within its group. The label serves if it is left out. */
  id?: string;
  label: string;
  icon: LucideIcon;
  detail?: string;
  badge?: string;
  /** Further words that find it. */
  keywords?: string;
  run: () => void;
};

export type CommandGroup = { label: string; items: Command[] };

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

/** Keeps the commands in which each typed word starts a word. Those whose label starts with the text come first. */
export function matchCommands(groups: CommandGroup[], text: string): CommandGroup[] {
  const typed = wordsOf(text);
  const leads = ({ label }: Command) => Number(wordsOf(label).join(" ").startsWith(typed.join(" ")));

  function matches(group: CommandGroup, { label, keywords = "" }: Command) {
    const words = wordsOf(`${group.label} ${label} ${keywords}`);
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  }

  return groups
    .map((group) => ({
      ...group,
      items: group.items.filter((command) => matches(group, command)).sort((a, b) => leads(b) - leads(a)),
    }))
    .filter(({ items }) => items.length > 0)
    .sort((a, b) => Math.max(...b.items.map(leads)) - Math.max(...a.items.map(leads)));
}
