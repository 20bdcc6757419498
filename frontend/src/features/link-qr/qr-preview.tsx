import { useEffect } from "react";
import { useMutation } from "urql";
import { Notice } from "@/components/notice";
import { errorMessageOf } from "@/lib/api/use-submit";
import { displayUrl } from "@/lib/format";
import { type Correction, QrCodeMutation } from "./qr-code";

type Props = { id: string; shortUrl: string; errorCorrection: Correction };

/** Use only for a link that has a `qr` channel: the mutation would otherwise add one. */
export function QrPreview({ id, shortUrl, errorCorrection }: Props) {
  const [result, draw] = useMutation(QrCodeMutation);
  useEffect(() => {
    void draw({ id, input: { format: "SVG", size: 512, errorCorrection } });
  }, [draw, id, errorCorrection]);

  const file = result.data?.payload.file;
  const failure = (result.data || result.error) && errorMessageOf(result);
  if (failure) return <Notice tone="danger">{failure}</Notice>;
  return (
    <div className="aspect-square overflow-hidden rounded-card border bg-sunken">
      {file && (
        <img
          src={`data:${file.mediaType};base64,${file.base64}`}
          alt={`QR code of ${displayUrl(shortUrl)}`}
          className="size-full"
        />
      )}
    </div>
  );
}
