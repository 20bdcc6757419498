import { Link, useLocation } from "@tanstack/react-router";
import { classNames } from "@/lib/class-names";

const sections = [
  { to: "/", label: "Links", paths: /^\/(links\/|import|$)/ },
  { to: "/analytics", label: "Analytics", paths: /^\/analytics/ },
  { to: "/settings", label: "Settings", paths: /^\/settings/ },
  { to: "/admin", label: "Admin", paths: /^\/admin/ },
  { to: "/explorer", label: "API explorer", paths: /^\/explorer/ },
] as const;

export function MainNav({ admin }: { admin: boolean }) {
  const pathname = useLocation({ select: (location) => location.pathname });
  return (
    <nav
      aria-label="Main"
      className={classNames(
        "-mb-px flex gap-5 max-[25rem]:justify-between max-[25rem]:gap-0 self-stretch",
        "max-[56rem]:order-last max-[56rem]:h-10 max-[56rem]:basis-full min-[56rem]:ms-6",
      )}
    >
      {sections
        .filter(({ to }) => admin || to !== "/admin")
        .map(({ to, label, paths }) => (
          <Link
            key={to}
            to={to}
            activeOptions={{ exact: true, includeSearch: false }}
            className={classNames(
              "flex items-center whitespace-nowrap border-y-2 border-transparent font-medium",
              paths.test(pathname) ? "border-b-accent" : "text-ink-muted hover:text-ink",
            )}
          >
            {label}
          </Link>
        ))}
    </nav>
  );
}
