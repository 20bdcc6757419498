/** A link's access settings as form state. `startsAt` is local time without an offset. */
export type AccessSettings = {
  startsAt: string;
  fallbackUrl: string;
  maxClicks: string;
  /** Whether a password is required. Separate from `password`, which is never stored, so it survives a reload. */
  locked: boolean;
  password: string;
  forwardQuery: boolean;
};

export const emptyAccess: AccessSettings = {
  startsAt: "",
  fallbackUrl: "",
  maxClicks: "",
  locked: false,
  password: "",
  forwardQuery: false,
};

/** The fields that can have a validation error. */
export const accessFields = ["startsAt", "fallbackUrl", "maxClicks", "password"] as const;
export type AccessErrors = Partial<Record<(typeof accessFields)[number], string>>;

const largestInt = 2 ** 31 - 1;

export function countAccess({
  startsAt,
  fallbackUrl,
  maxClicks,
  locked,
  forwardQuery,
}: AccessSettings): number {
  return [startsAt, fallbackUrl, maxClicks, locked, forwardQuery].filter(Boolean).length;
}

/** Catches invalid input that the server would read as "no cap" or "no password". */
export function validateAccess(access: AccessSettings, hasPassword = false): AccessErrors | undefined {
  const cap = access.maxClicks.trim();
  if (cap && (!/^\d+$/.test(cap) || Number(cap) < 1 || Number(cap) > largestInt)) {
    return { maxClicks: "Enter a whole number from 1 to 2,147,483,647, or clear the field." };
  }
  if (access.locked && !hasPassword && !access.password) {
    return { password: "Enter a password, or untick the box." };
  }
}

export function toCap(field: string): number | null {
  return field.trim() ? Number(field) : null;
}

/** Serialises for browser storage, which must never hold a password. */
export function stringifyWithoutPassword(values: Partial<AccessSettings>): string {
  return JSON.stringify({ ...values, password: undefined });
}
