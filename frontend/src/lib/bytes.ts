export const byteUnits = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 } as const;

export type ByteUnit = keyof typeof byteUnits;

const largestFirst = ["TiB", "GiB", "MiB", "KiB"] as const;
const amount = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });

/** The largest unit of which there is at least one. */
export function unitFor(bytes: number): ByteUnit {
  return largestFirst.find((unit) => bytes >= byteUnits[unit]) ?? "KiB";
}

export function formatBytes(bytes: number): string {
  if (bytes < byteUnits.KiB) return `${bytes} B`;
  const unit = unitFor(bytes);
  return `${amount.format(bytes / byteUnits[unit])} ${unit}`;
}

export type StorageUse = { usedBytes: number; limitBytes: number | null };

export function formatStorageUse({ usedBytes, limitBytes }: StorageUse): string {
  return `${formatBytes(usedBytes)}${limitBytes === null ? "" : ` of ${formatBytes(limitBytes)}`} used`;
}

export function isStorageFull({ usedBytes, limitBytes }: StorageUse): boolean {
  return limitBytes !== null && usedBytes >= limitBytes;
}
