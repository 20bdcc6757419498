import { Dialog } from "@base-ui/react/dialog";
import { Printer } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { Select } from "@/components/select";
import { classNames } from "@/lib/class-names";
import { dataUrl } from "@/lib/download";
import { displayUrl, formatCountOf } from "@/lib/format";
import type { DrawnCode } from "./draw-sheet";

// A row fits in 190 mm and a code in 259 mm, which A4 and Letter both have within margins of 10 mm.
const sizes = [
  { value: "3", label: "3 cm, 5 across", cell: "w-[37mm] text-[8pt]" },
  { value: "4", label: "4 cm, 4 across", cell: "w-[47mm] text-[9pt]" },
  { value: "5.5", label: "5.5 cm, 3 across", cell: "w-[62mm] text-[10pt]" },
  { value: "8.5", label: "8.5 cm, 2 across", cell: "w-[92mm] text-[13pt]" },
  { value: "18", label: "18 cm, one to a page", cell: "w-[187mm] text-[20pt]" },
] as const;

const maxCaptionLength = 120;

type Props = { codes: DrawnCode[]; captionOf: (code: DrawnCode) => string | null; onClose: () => void };

/** Fills the window, and is all that the browser prints while it is open. */
export function QrSheet({ codes, captionOf, onClose }: Props) {
  const [size, setSize] = useState<(typeof sizes)[number]["value"]>("5.5");
  const [addresses, setAddresses] = useState(true);
  const [leftOut, setLeftOut] = useState<Record<string, boolean>>({});
  const [edited, setEdited] = useState(false);
  const count = codes.filter(({ shortUrl }) => !leftOut[shortUrl]).length;

  return (
    <Dialog.Root
      open
      disablePointerDismissal
      // Escape would lose the captions by a slip.
      onOpenChange={() => edited || onClose()}
    >
      <Dialog.Portal>
        <Dialog.Popup
          data-print-only
          className={classNames(
            "fixed inset-0 z-50 overflow-y-auto bg-canvas outline-none",
            "print:static print:overflow-visible print:bg-transparent",
          )}
        >
          <div className="top-0 z-10 border-b bg-surface sm:sticky print:hidden">
            <div className="page-width flex flex-wrap items-center gap-x-5 gap-y-3 py-3">
              <div className="min-w-0 flex-1 basis-72">
                <Dialog.Title className="text-heading">Sheet of QR codes</Dialog.Title>
                <Dialog.Description className="text-ink-muted">
                  Edit the captions for this print. It fits A4 and Letter.
                </Dialog.Description>
              </div>
              <Select label="Printed size" value={size} options={sizes} onChange={setSize} />
              <Checkbox label="Show addresses" checked={addresses} onChange={setAddresses} />
              <div className="flex gap-2">
                <Button onClick={onClose}>Close</Button>
                <Button variant="primary" disabled={count === 0} onClick={() => window.print()}>
                  <Printer className="size-4" />
                  Print {formatCountOf(count, "code")}
                </Button>
              </div>
            </div>
          </div>
          <ul
            onInput={({ target }) => target instanceof HTMLTextAreaElement && setEdited(true)}
            className={classNames(
              "scheme-light mx-auto my-6 flex w-[210mm] max-w-full flex-wrap bg-[white] p-3 text-[black] shadow-card",
              "**:outline-[black] **:placeholder:text-[dimgray] [orphans:1] [widows:1]",
              "max-sm:justify-center sm:p-[10mm]",
              "print:m-0 print:block print:w-auto print:p-0 print:text-[0px] print:shadow-none",
            )}
          >
            {codes.map((code) => (
              <Cell
                key={code.shortUrl}
                code={code}
                initialCaption={captionOf(code)?.slice(0, maxCaptionLength) ?? ""}
                showAddress={addresses}
                included={!leftOut[code.shortUrl]}
                onInclude={(included) => setLeftOut({ ...leftOut, [code.shortUrl]: !included })}
                className={sizes.find(({ value }) => value === size)?.cell}
              />
            ))}
          </ul>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

type CellProps = {
  code: DrawnCode;
  initialCaption: string;
  showAddress: boolean;
  included: boolean;
  onInclude: (included: boolean) => void;
  className?: string;
};

function Cell({ code, initialCaption, showAddress, included, onInclude, className }: CellProps) {
  const [caption, setCaption] = useState(initialCaption);
  const address = displayUrl(code.shortUrl);
  return (
    // On paper it is an inline block, which no browser splits between pages.
    <li
      className={classNames(
        "relative max-w-full break-inside-avoid p-[3.5mm] text-center align-top leading-snug",
        included ? "print:inline-block" : "print:hidden",
        className,
      )}
    >
      <div className="absolute start-1 top-0.5 z-1 print:hidden">
        <Checkbox label={`Print ${address}`} hideLabel checked={included} onChange={onInclude} />
      </div>
      <img
        src={dataUrl(code.file)}
        alt={`QR code of ${address}`}
        className={classNames("aspect-square w-full", !included && "opacity-20")}
      />
      <textarea
        aria-label={`Caption of ${address}`}
        placeholder="Caption"
        dir="auto"
        rows={1}
        maxLength={maxCaptionLength}
        value={caption}
        onChange={({ target }) => setCaption(target.value.replace(/\n/g, " "))}
        className={classNames(
          "field-sizing-content mt-1 block w-full resize-none",
          "rounded-sm border border-line-strong border-dashed text-center font-semibold print:hidden",
        )}
      />
      <p dir="auto" className="wrap-anywhere mt-1 hidden font-semibold print:block">
        {caption}
      </p>
      {showAddress && <p className="wrap-anywhere text-[0.85em]">{address}</p>}
    </li>
  );
}
