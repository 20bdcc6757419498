import { useState } from "react";
import { useMutation } from "urql";
import { Button } from "@/components/button";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Select } from "@/components/select";
import { formErrors } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { saveFile } from "@/lib/download";

const QrArchiveMutation = graphql(`
  mutation LinksQrArchive($ids: [ID!]!, $input: QrCodeInput!) {
    linksQrArchive(ids: $ids, input: $input) {
      file { name mediaType base64 }
      userErrors { field message }
    }
  }
`);

const formats = [
  { value: "SVG", label: "SVG" },
  { value: "PNG", label: "PNG" },
] as const;

const sizes = ["256", "512", "1024", "2048", "4096"].map((value) => ({ value, label: `${value} px` }));

const corrections = [
  { value: "LOW", label: "Low: survives 7% damage" },
  { value: "MEDIUM", label: "Medium: survives 15% damage" },
  { value: "QUARTILE", label: "Quartile: survives 25% damage" },
  { value: "HIGH", label: "High: survives 30% damage" },
] as const;

export function QrArchiveForm({ ids, onClose }: { ids: string[]; onClose: () => void }) {
  const [format, setFormat] = useState<(typeof formats)[number]["value"]>("SVG");
  const [size, setSize] = useState("512");
  const [errorCorrection, setErrorCorrection] = useState<(typeof corrections)[number]["value"]>("MEDIUM");
  const [errors, setErrors] = useState<{ form?: string }>({});
  const [{ fetching }, mutate] = useMutation(QrArchiveMutation);

  async function submit() {
    const { data, error } = await mutate({ ids, input: { format, size: Number(size), errorCorrection } });
    const payload = data?.linksQrArchive;
    if (!payload?.file) return setErrors(formErrors([], payload?.userErrors, error));
    saveFile(payload.file);
    onClose();
  }

  return (
    <Form label="QR codes" errors={errors} onSubmit={submit} className="flex flex-col gap-4">
      <div className="grid grid-cols-2 gap-3">
        <Select field label="Format" value={format} options={formats} onChange={setFormat} />
        <Select field label="Size" value={size} options={sizes} onChange={setSize} />
      </div>
      <Select
        field
        label="Error correction"
        value={errorCorrection}
        options={corrections}
        onChange={setErrorCorrection}
      />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={fetching}>
          Download ZIP
        </Button>
      </DialogActions>
    </Form>
  );
}
