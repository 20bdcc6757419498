import { byteUnits, formatBytes } from "@/lib/bytes";

// The limits of POST /api/import.
const maxFileBytes = 64 * byteUnits.MiB;
const maxAdminFileBytes = 4 * byteUnits.GiB;

/** Why the server would refuse the file for its size, if it would. */
export function checkSize({ name, size }: Pick<File, "name" | "size">, admin: boolean): string | undefined {
  const limit = admin ? maxAdminFileBytes : maxFileBytes;
  if (size <= limit) return undefined;
  const alternative = admin ? "use “linnet import” on the server" : "ask an admin to import it";
  return `“${name}” is larger than the limit of ${formatBytes(limit)}. Split it, or ${alternative}.`;
}
