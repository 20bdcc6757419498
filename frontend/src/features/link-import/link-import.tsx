import { useState } from "react";
import { ImportFlow } from "./import-flow";
import { SourcePicker } from "./source-picker";

export function LinkImport() {
  const [file, setFile] = useState<File>();
  // Kept here, so that a pasted list is still there to mend after its preview.
  const [text, setText] = useState("");
  return file ? (
    <ImportFlow file={file} onLeave={() => setFile(undefined)} />
  ) : (
    <SourcePicker text={text} onText={setText} onFile={setFile} />
  );
}
