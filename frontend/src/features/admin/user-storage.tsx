import { Badge } from "@/components/badge";
import { RowMeta } from "@/components/row";
import { formatStorageUse, isStorageFull, type StorageUse } from "@/lib/bytes";
import { StorageLimitButton } from "./storage-limit-dialog";

type User = { id: string; username: string; storage: StorageUse & { hasOwnLimit: boolean } };

export function UserStorage({ user: { storage } }: { user: User }) {
  const ownLimit = storage.limitBytes === null ? " · No limit" : " · Own limit";
  return (
    <RowMeta>
      {formatStorageUse(storage)}
      {storage.hasOwnLimit && ownLimit} {isStorageFull(storage) && <Badge tone="warning">Full</Badge>}
    </RowMeta>
  );
}

export function UserStorageButton({ user: { id, username, storage } }: { user: User }) {
  return (
    <StorageLimitButton
      title={`Storage limit of ${username}`}
      userId={id}
      limitBytes={storage.limitBytes}
      followsDefault={!storage.hasOwnLimit}
    >
      Storage limit
    </StorageLimitButton>
  );
}
