import { ImageField } from "@/components/image-field";
import { urlInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import { useUploadId } from "@/lib/api/use-upload-id";

type Props = {
  url: string;
  error?: string;
  onChange: (url: string) => void;
  onBusyChange: (uploading: boolean) => void;
};

/** A card's picture, which is uploaded or given by its address. */
export function PictureField({ url, error, onChange, onBusyChange }: Props) {
  const uploadId = useUploadId(url);
  return (
    <div className="flex flex-col gap-3">
      <ImageField
        label="Picture"
        purpose="CARD"
        imageId={uploadId}
        hint="1200 × 630 pixels suits most networks."
        onChange={(image) => onChange(image?.url ?? "")}
        onBusyChange={onBusyChange}
      />
      <TextField
        {...urlInput}
        label={uploadId ? "The picture’s address" : "Or a picture’s address"}
        value={url}
        error={error}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
