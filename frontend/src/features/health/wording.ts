import { formatCountOf } from "@/lib/format";

type Broken = {
  visitors: number;
  scans: number;
  link: {
    fallbackWhenBroken: boolean;
    health: { httpStatus: number | null; failingVariants?: readonly string[] };
  };
};

/** What becomes of a broken link's visitors, such as "130 scans this week now end in a 404". */
export function describeLoss({ visitors, scans, link }: Broken): string {
  if (visitors === 0) return "No visitors this week";
  const kinds = [
    scans > 0 && formatCountOf(scans, "scan"),
    visitors > scans && formatCountOf(visitors - scans, "click"),
  ];
  const all = `${kinds.filter(Boolean).join(" and ")} this week`;
  if (link.health.failingVariants?.length) return `${all}, shared by all its variants`;
  const subject = `${all} now`;
  if (link.fallbackWhenBroken) return `${subject} ${visitors === 1 ? "goes" : "go"} to the fallback`;
  // A loop of redirects has a status too, which would not read as a failure.
  const status = link.health.httpStatus ?? 0;
  return `${subject} ${visitors === 1 ? "ends" : "end"} in ${status >= 400 ? `a ${status}` : "an error"}`;
}

export const verdicts = {
  OK: "The destination works",
  BROKEN: "The destination is broken",
  UNKNOWN: "It is not known whether the destination works",
  UNCHECKED: "The destination has not been checked",
};
