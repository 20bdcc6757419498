/** A compact logo drops its name on a phone. */
export function Logo({ compact }: { compact?: boolean }) {
  return (
    <span className="flex items-center gap-2.5 text-heading">
      <img src="favicon.svg" alt="" width={28} height={28} />
      <span className={compact ? "max-sm:sr-only" : undefined}>Linnet</span>
    </span>
  );
}
