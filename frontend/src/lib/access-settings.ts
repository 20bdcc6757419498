/** Who gets through a link and when, as a form holds it. `startsAt` is local time without an offset. */
export type Access = {
  startsAt: string;
  fallbackUrl: string;
  maxClicks: string;
  /** Apart from `password`, which is never stored: after a reload the form must still know that one is wanted. */
  locked: boolean;
  password: string;
  forwardQuery: boolean;
};

export const openAccess: Access = {
  startsAt: "",
  fallbackUrl: "",
  maxClicks: "",
  locked: false,
  password: "",
  forwardQuery: false,
};

/** The fields that can be at fault. */
export const accessFields = ["startsAt", "fallbackUrl", "maxClicks", "password"] as const;
export type AccessErrors = Partial<Record<(typeof accessFields)[number], string>>;

const largestInt = 2 ** 31 - 1;

export function countAccess({ startsAt, fallbackUrl, maxClicks, locked, forwardQuery }: Access): number {
  return [startsAt, fallbackUrl, maxClicks, locked, forwardQuery].filter(Boolean).length;
}

/** What the server could not tell from a wish for no cap, or for no password. */
export function findAccessMistake(access: Access, hasPassword = false): AccessErrors | undefined {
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

/** For the browser's storage, where no password may go. */
export function stringifyWithoutPassword(values: Partial<Access>): string {
  return JSON.stringify({ ...values, password: undefined });
}
