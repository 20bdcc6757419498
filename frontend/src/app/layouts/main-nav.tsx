import { Link, useLocation } from "@tanstack/react-router";
import { navLinkClass, ScrollingNav } from "@/components/scrolling-nav";
import { classNames } from "@/lib/class-names";

const sections = [
  { to: "/", label: "Links", paths: /^\/(links\/|import|$)/ },
  { to: "/analytics", label: "Analytics", paths: /^\/analytics/ },
  { to: "/health", label: "Health", paths: /^\/health/ },
  { to: "/settings", label: "Settings", paths: /^\/settings/ },
  { to: "/admin", label: "Admin", paths: /^\/admin/ },
] as const;

export function MainNav({ admin }: { admin: boolean }) {
  const pathname = useLocation({ select: (location) => location.pathname });
  const shown = sections.filter(({ to }) => admin || to !== "/admin");
  const currentIndex = shown.findIndex(({ paths }) => paths.test(pathname));
  // Five tabs do not fit on a phone, and the account menu leads to the settings too.
  const hiddenOnPhone = admin && "/settings";
  return (
    <ScrollingNav
      key={shown.length}
      label="Main"
      currentIndex={currentIndex}
      background="surface"
      className="-mb-px h-13.25 flex-1 sm:ms-3"
    >
      {shown.map(({ to, label }, index) => (
        <Link
          key={to}
          to={to}
          activeOptions={{ exact: true, includeSearch: false }}
          className={classNames(
            navLinkClass(index === currentIndex),
            "max-sm:px-1.5",
            to === hiddenOnPhone && "max-[28rem]:hidden",
          )}
        >
          {label}
        </Link>
      ))}
    </ScrollingNav>
  );
}
