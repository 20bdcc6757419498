import { Notice } from "@/components/notice";
import { SelectField } from "@/components/select-field";
import { encodings } from "./encodings";

type Props = {
  /** The encoding that the server last used. */
  used?: string;
  chosen?: string;
  onChange: (encoding?: string) => void;
};

export function EncodingField({ used, chosen, onChange }: Props) {
  const automatic = used && !chosen ? `Automatic (${used.toUpperCase()})` : "Automatic";
  return (
    <div className="grid items-end gap-x-10 gap-y-3 border-t p-4 sm:px-6 md:grid-cols-2">
      <SelectField
        label="Encoding"
        value={chosen ?? ""}
        options={[{ value: "", label: automatic }, ...encodings]}
        onChange={(encoding) => onChange(encoding || undefined)}
      />
      {!chosen && used === "windows-1252" && (
        <Notice tone="warning">
          This file is not Unicode, so it was read as Western European. If letters look wrong below, choose
          the encoding of its language.
        </Notice>
      )}
    </div>
  );
}
