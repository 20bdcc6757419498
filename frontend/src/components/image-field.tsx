import { ImagePlus } from "lucide-react";
import { type DragEvent, type ReactNode, useId, useRef, useState } from "react";
import { useMutation } from "urql";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { classNames } from "@/lib/class-names";
import { encodeImage, imageSource } from "@/lib/image-file";
import { Button } from "./button";
import { FieldMessage } from "./field-message";

const ImageUploadMutation = graphql(`
  mutation ImageUpload($base64: String!, $purpose: ImagePurpose!) {
    payload: imageUpload(base64: $base64, purpose: $purpose) {
      image { id url width height }
      userErrors { field message }
    }
  }
`);

type UploadedImage = { id: string; url: string; width: number; height: number };

type Props = {
  label: string;
  purpose: "LOGO" | "CARD";
  /** The id of the image that is chosen. */
  imageId: string | null | undefined;
  /** Gets the image once it is uploaded, or null when it is removed. */
  onChange: (image: UploadedImage | null) => void;
  /** Lets a form hold back its submission during an upload. */
  onBusyChange?: (busy: boolean) => void;
  hint?: ReactNode;
  error?: string;
};

/** Uploads a chosen or dropped file at once. A failure leaves the previous image in place. */
export function ImageField({ label, purpose, imageId, onChange, onBusyChange, hint, error }: Props) {
  const id = useId();
  const fileInput = useRef<HTMLInputElement>(null);
  const chooseButton = useRef<HTMLButtonElement>(null);
  const [, upload] = useMutation(ImageUploadMutation);
  const [busy, setBusy] = useState(false);
  const [hovering, setHovering] = useState(false);
  const [failure, setFailure] = useState<string>();
  // The form's other fields may change during an upload, which an older `onChange` would undo.
  const latestOnChange = useRef(onChange);
  latestOnChange.current = onChange;

  async function choose(file: File | undefined) {
    if (!file || busy) return;
    setBusy(true);
    onBusyChange?.(true);
    setFailure(undefined);
    try {
      const result = await upload({ base64: await encodeImage(file, purpose), purpose });
      const image = result.data?.payload.image;
      if (image) latestOnChange.current(image);
      else setFailure(errorMessageOf(result));
    } catch (cause) {
      setFailure(cause instanceof Error ? cause.message : String(cause));
    }
    setBusy(false);
    onBusyChange?.(false);
  }

  function drag(event: DragEvent, isOver: boolean) {
    event.preventDefault();
    setHovering(isOver);
  }

  return (
    <fieldset
      className="flex min-w-0 flex-col gap-1.5"
      aria-describedby={(failure ?? error ?? hint) ? `${id}-note` : undefined}
      onDragOver={(event) => drag(event, true)}
      onDragLeave={(event) => drag(event, false)}
      onDrop={(event) => {
        drag(event, false);
        void choose(event.dataTransfer.files[0]);
      }}
    >
      <legend className="mb-1.5 font-medium">{label}</legend>
      <div
        className={classNames(
          "flex flex-wrap items-center gap-2 rounded-control border border-dashed p-2 transition-colors",
          hovering ? "border-accent bg-accent-soft" : "border-line-strong",
        )}
      >
        {imageId ? (
          <img
            alt={`${label}, as chosen`}
            src={imageSource(imageId)}
            className="h-12 max-w-24 rounded-md bg-[white] object-contain p-0.5"
          />
        ) : (
          <ImagePlus className="m-3 size-6 text-ink-subtle" />
        )}
        <Button ref={chooseButton} size="small" busy={busy} onClick={() => fileInput.current?.click()}>
          {imageId ? "Replace" : "Choose an image"}
        </Button>
        {imageId ? (
          <Button
            size="small"
            variant="ghost"
            onClick={() => {
              setFailure(undefined);
              onChange(null);
              chooseButton.current?.focus();
            }}
          >
            Remove
          </Button>
        ) : (
          <span className="text-caption text-ink-subtle max-sm:hidden">or drop one here</span>
        )}
        <input
          ref={fileInput}
          type="file"
          accept="image/png,image/jpeg,image/webp,image/gif"
          hidden
          onChange={({ target }) => {
            void choose(target.files?.[0]);
            target.value = ""; // Or choosing the same file again would do nothing.
          }}
        />
      </div>
      <FieldMessage id={`${id}-note`} hint={hint} error={failure ?? error} />
    </fieldset>
  );
}
