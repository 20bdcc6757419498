import { useRef, useState } from "react";
import { useMutation } from "urql";
import { Button } from "@/components/button";
import { ColorField } from "@/components/color-field";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { ImageField } from "@/components/image-field";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { UpdateDomain } from "@/lib/api/use-domains";
import { useSubmit } from "@/lib/api/use-submit";
import { type Brand, defaultColor, PagePreview } from "./page-preview";

const fields = ["brandName", "logoId", "brandColor", "privacyUrl"] as const;

type Domain = { host: string } & Record<keyof Brand, string | null>;

/** Opens the form for a domain's name, logo, colour and privacy link. */
export function BrandingButton({ domain }: { domain: Domain }) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = () => setOpen(false);
  return (
    <>
      <Button ref={button} size="small" aria-label={`Branding: ${domain.host}`} onClick={() => setOpen(true)}>
        Branding
      </Button>
      <Dialog
        wide
        open={open}
        onClose={close}
        finalFocus={button}
        title={`Branding of ${domain.host}`}
        description="For pages that visitors see, such as a password form. They follow each visitor’s language."
      >
        <BrandingForm domain={domain} onClose={close} />
      </Dialog>
    </>
  );
}

function BrandingForm({ domain, onClose }: { domain: Domain; onClose: () => void }) {
  const [, update] = useMutation(UpdateDomain);
  const { errors, setErrors, busy, submit } = useSubmit(fields);
  const [uploading, setUploading] = useState(false);
  // Only what was edited is sent, so that saving does not undo somebody else's change.
  const [edits, setEdits] = useState<Partial<Brand>>({});
  const brand: Brand = {
    brandName: domain.brandName ?? "",
    brandColor: domain.brandColor ?? "",
    logoId: domain.logoId ?? "",
    privacyUrl: domain.privacyUrl ?? "",
    ...edits,
  };

  function edit(field: keyof Brand, value: string) {
    setEdits((earlier) => ({ ...earlier, [field]: value }));
    setErrors({});
  }

  async function save() {
    if (busy || uploading) return;
    if (Object.keys(edits).length === 0) return onClose();
    const input = { ...edits, privacyUrl: edits.privacyUrl?.trim() };
    if (!(await submit(update({ host: domain.host, input })))) return;
    onClose();
    showToast(`Saved the branding of ${domain.host}`);
  }

  const textField = (field: keyof Brand, label: string, hint: string, inputMode?: "url") => (
    <TextField
      label={label}
      hint={hint}
      dir="auto"
      autoComplete="off"
      inputMode={inputMode}
      value={brand[field]}
      error={errors[field]}
      onChange={(event) => edit(field, event.target.value)}
    />
  );

  return (
    <Form label="Branding" errors={errors} onSubmit={save} className="flex flex-col gap-4">
      <div className="grid items-start gap-5 sm:grid-cols-[1fr_15rem]">
        <div className="flex min-w-0 flex-col gap-4">
          {textField("brandName", "Name", "Leave it empty if the logo already says it.")}
          <ImageField
            label="Logo"
            purpose="LOGO"
            hint="PNG, JPEG, WebP or GIF. It is shown on white."
            imageId={brand.logoId}
            error={errors.logoId}
            onBusyChange={setUploading}
            onChange={(image) => edit("logoId", image?.id ?? "")}
          />
          <ColorField
            label="Colour"
            hint="Such as #1a56db. Text on it turns black or white."
            fallback={defaultColor}
            value={brand.brandColor}
            error={errors.brandColor}
            onChange={(value) => edit("brandColor", value)}
          />
          {textField("privacyUrl", "Privacy link", "Your privacy policy, linked from every page.", "url")}
        </div>
        <PagePreview brand={brand} />
      </div>
      <FormActions busy={busy || uploading} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
