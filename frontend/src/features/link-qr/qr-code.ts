import { graphql } from "@/lib/api/graphql";

export const QrCodeMutation = graphql(`
  mutation DrawQrCode($id: ID!, $input: QrCodeInput!) {
    payload: linkQrCode(id: $id, input: $input) { file { name mediaType base64 } userErrors { field message } }
  }
`);

export type Format = ReturnType<typeof graphql.scalar<"QrFormat">>;
export type Correction = ReturnType<typeof graphql.scalar<"QrErrorCorrection">>;

export const formats: { value: Format; label: string }[] = [
  { value: "SVG", label: "SVG, sharp at any size" },
  { value: "PNG", label: "PNG, for any program" },
];

export const sizes = [128, 256, 512, 1024, 2048, 4096].map((value) => ({
  value,
  label: `${value} × ${value} px`,
}));

export const corrections: { value: Correction; label: string }[] = [
  { value: "LOW", label: "Low, 7%" },
  { value: "MEDIUM", label: "Medium, 15%" },
  { value: "QUARTILE", label: "Quartile, 25%" },
  { value: "HIGH", label: "High, 30%" },
];
