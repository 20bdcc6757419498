import { classNames } from "@/lib/class-names";

/** The background and ink of each of the schema's `TagColor` values. */
export const tagColorClasses = {
  GRAY: "bg-tag-gray-soft text-tag-gray",
  RED: "bg-tag-red-soft text-tag-red",
  ORANGE: "bg-tag-orange-soft text-tag-orange",
  YELLOW: "bg-tag-yellow-soft text-tag-yellow",
  GREEN: "bg-tag-green-soft text-tag-green",
  TEAL: "bg-tag-teal-soft text-tag-teal",
  BLUE: "bg-tag-blue-soft text-tag-blue",
  PURPLE: "bg-tag-purple-soft text-tag-purple",
  PINK: "bg-tag-pink-soft text-tag-pink",
};

export type TagColor = keyof typeof tagColorClasses;

export const tagColors = Object.keys(tagColorClasses) as TagColor[];

export function TagChip({ name, color }: { name: string; color: TagColor }) {
  return (
    <span
      className={classNames(
        "inline-flex h-5.5 min-w-0 max-w-full items-center rounded-md border border-current/15 px-1.5",
        "font-medium text-caption",
        tagColorClasses[color],
      )}
    >
      <bdi className="truncate">{name}</bdi>
    </span>
  );
}
