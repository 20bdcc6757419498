import { useState } from "react";
import { ImportFlow } from "./import-flow";
import { SourcePicker } from "./source-picker";

export function LinkImport() {
  const [{ file, fileKey }, setSource] = useState<{ file?: File; fileKey: number }>({ fileKey: 0 });
  const setFile = (next?: File) => setSource({ file: next, fileKey: fileKey + 1 });
  // Kept here, so that a pasted list can still be corrected after its preview.
  const [text, setText] = useState("");
  return file ? (
    <ImportFlow key={fileKey} file={file} onReplace={setFile} />
  ) : (
    <SourcePicker text={text} onText={setText} onFile={setFile} />
  );
}
