import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { classNames } from "@/lib/class-names";

type Props = {
  label: string;
  /** The position of the link to keep in view. */
  currentIndex: number;
  /** The colour behind the row. */
  background?: keyof typeof fades;
  className?: string;
  children: ReactNode;
};

const fades = { canvas: "from-canvas", surface: "from-surface" };

const sides = {
  before: { icon: ChevronLeft, direction: -1, position: "left-0 justify-start bg-linear-to-r" },
  after: { icon: ChevronRight, direction: 1, position: "right-0 justify-end bg-linear-to-l" },
};

/** A row of links. If it is too long for the screen it scrolls, and an arrow marks each end that hides more. */
export function ScrollingNav({ label, currentIndex, background = "canvas", className, children }: Props) {
  const row = useRef<HTMLElement>(null);
  const [moreBefore, setMoreBefore] = useState(false);
  const [moreAfter, setMoreAfter] = useState(false);

  useLayoutEffect(() => {
    const nav = row.current;
    if (!nav) return;
    const measure = () => {
      setMoreBefore(nav.scrollLeft > 1);
      setMoreAfter(nav.scrollWidth - nav.clientWidth - nav.scrollLeft > 1);
    };
    // A font or a count that arrives later changes a link's width, and so moves the others.
    const observer = new ResizeObserver(() => {
      centreLink(nav, currentIndex);
      measure();
    });
    for (const element of [nav, ...nav.children]) observer.observe(element);
    nav.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      nav.removeEventListener("scroll", measure);
    };
  }, [currentIndex]);

  // The arrows are for pointers only. The keyboard reaches every link, which then scrolls into view.
  const arrow = ({ icon: Icon, direction, position }: (typeof sides)["before"]) => (
    <span
      aria-hidden
      data-more={direction < 0 ? "before" : "after"}
      className={classNames(
        "absolute top-0 bottom-0.5 flex w-9 cursor-pointer items-center from-50% text-ink-muted",
        position,
        fades[background],
      )}
      onClick={() => row.current?.scrollBy({ left: direction * row.current.clientWidth * 0.6 })}
    >
      <Icon className="size-4" />
    </span>
  );

  return (
    <div className={classNames("relative flex min-w-0", className)}>
      <nav
        ref={row}
        aria-label={label}
        className="flex flex-1 scroll-px-9 overflow-x-auto [scrollbar-width:none] motion-safe:scroll-smooth sm:gap-1"
      >
        {children}
      </nav>
      {moreBefore && arrow(sides.before)}
      {moreAfter && arrow(sides.after)}
    </div>
  );
}

/** `scrollIntoView` would also move the page. */
function centreLink(nav: HTMLElement, index: number): void {
  const link = nav.children[index];
  if (!(link instanceof HTMLElement)) return;
  nav.scrollTo({ left: link.offsetLeft - (nav.clientWidth - link.clientWidth) / 2, behavior: "instant" });
}

export function navLinkClass(isCurrent: boolean): string {
  return classNames(
    "flex shrink-0 items-center gap-1.5 border-b-2 px-1.75 py-2.5 font-medium -outline-offset-2 sm:px-3",
    isCurrent ? "border-accent" : "border-transparent text-ink-muted hover:text-ink",
  );
}
