import { useRouteContext } from "@tanstack/react-router";
import { LinkImport } from "@/features/link-import/link-import";

export function ImportPage() {
  const { viewer } = useRouteContext({ from: "/member" });
  return (
    <>
      <title>Import · Linnet</title>
      <h1 className="text-title">Import links</h1>
      <p className="mt-1 mb-5 text-ink-muted">
        Codes stay as they are, and no link is overwritten. You see a preview first.
      </p>
      <LinkImport admin={viewer.admin} />
    </>
  );
}
