import { useEffect, useEffectEvent, useState } from "react";

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/**
 * Accepts a file dropped or pasted anywhere on the page, and returns whether one is being dragged over it. The
 * whole page is the target, because a missed drop would make the browser open the file.
 */
export function useFileDrop(onFile: (file: File) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const handleFile = useEffectEvent((event: Event, data: DataTransfer | null) => {
    setHovering(false);
    const file = data?.files[0];
    // Spreadsheets also put an image of the copied cells on the clipboard. Ignore it.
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
    window.addEventListener("drop", (event) => handleFile(event, event.dataTransfer), options);
    window.addEventListener("paste", (event) => handleFile(event, event.clipboardData), options);
    return () => listening.abort();
  }, []);

  return hovering;
}
