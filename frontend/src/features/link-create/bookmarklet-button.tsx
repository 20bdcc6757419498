import { Bookmark } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "@/components/button";

const BookmarkletDialog = lazy(() => import("./bookmarklet-dialog"));

export function BookmarkletButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="small" onClick={() => setOpen(true)}>
        <Bookmark className="size-4" />
        <span className="max-sm:sr-only">Bookmarklet</span>
      </Button>
      <Suspense>{open && <BookmarkletDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
