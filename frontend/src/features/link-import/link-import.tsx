import { useState } from "react";
import { ImportFlow } from "./import-flow";
import { checkSize } from "./size-limit";
import { SourcePicker } from "./source-picker";

type Source = { file?: File; refusal?: string; fileKey: number };

export function LinkImport({ admin }: { admin: boolean }) {
  const [{ file, refusal, fileKey }, setSource] = useState<Source>({ fileKey: 0 });
  const setFile = (next?: File) =>
    setSource({ file: next, refusal: next && checkSize(next, admin), fileKey: fileKey + 1 });
  // Kept here, so that a pasted list can still be corrected after its preview.
  const [text, setText] = useState("");
  return file && !refusal ? (
    <ImportFlow key={fileKey} file={file} admin={admin} onReplace={setFile} />
  ) : (
    <SourcePicker text={text} refusal={refusal} onText={setText} onFile={setFile} />
  );
}
