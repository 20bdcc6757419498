import { useEffect, useEffectEvent, useState } from "react";

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/**
 * Takes a file that is dropped or pasted anywhere, and tells whether one is held over the page.
 * A drop that missed a smaller target would make the browser leave for the file.
 */
export function useOfferedFile(onFile: (file: File) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const take = useEffectEvent((event: Event, data: DataTransfer | null) => {
    setHovering(false);
    const file = data?.files[0];
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (!file || (event.type === "paste" && file.type.startsWith("image/"))) return;
    event.preventDefault();
    onFile(file);
  });

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    function hover(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setHovering(true);
    }
    window.addEventListener("dragover", hover, options);
    window.addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), options);
    window.addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    window.addEventListener("paste", (event) => take(event, event.clipboardData), options);
    return () => listening.abort();
  }, []);

  return hovering;
}
