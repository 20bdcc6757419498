import { Bookmark } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { lazyDialog } from "@/components/lazy";

const BookmarkletDialog = lazyDialog(async () => (await import("./bookmarklet-dialog")).BookmarkletDialog);

export function BookmarkletButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="small" onClick={() => setOpen(true)}>
        <Bookmark className="size-4" />
        <span className="max-sm:sr-only">Bookmarklet</span>
      </Button>
      {open && <BookmarkletDialog onClose={() => setOpen(false)} />}
    </>
  );
}
