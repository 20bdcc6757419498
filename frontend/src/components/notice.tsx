import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { classNames } from "@/lib/class-names";

const tones = {
  neutral: { icon: Info, role: undefined, colours: "bg-sunken text-ink-muted" },
  warning: { icon: TriangleAlert, role: undefined, colours: "bg-warning-soft text-warning" },
  danger: { icon: CircleAlert, role: "alert", colours: "bg-danger-soft text-danger" },
};

export function Notice({ tone = "neutral", children }: { tone?: keyof typeof tones; children: ReactNode }) {
  const { icon: Icon, role, colours } = tones[tone];
  return (
    <div role={role} className={classNames("flex gap-2.5 rounded-control px-3 py-2.5", colours)}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      <p className="wrap-anywhere min-w-0">{children}</p>
    </div>
  );
}
