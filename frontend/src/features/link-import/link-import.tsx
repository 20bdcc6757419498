import { useState } from "react";
import { ImportFlow } from "./import-flow";
import { SourcePicker } from "./source-picker";

export function LinkImport() {
  const [{ file, turn }, setSource] = useState<{ file?: File; turn: number }>({ turn: 0 });
  const setFile = (next?: File) => setSource({ file: next, turn: turn + 1 });
  // Kept here, so that a pasted list is still there to mend after its preview.
  const [text, setText] = useState("");
  return file ? (
    <ImportFlow key={turn} file={file} onReplace={setFile} />
  ) : (
    <SourcePicker text={text} onText={setText} onFile={setFile} />
  );
}
