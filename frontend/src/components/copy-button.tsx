import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { copyText } from "@/lib/clipboard";
import { IconButton } from "./button";
import { showToast } from "./toasts";

export function CopyButton({ text, label, tabIndex }: { text: string; label: string; tabIndex?: number }) {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2_000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    if (await copyText(text)) setCopied(true);
    else showToast("The browser did not allow copying", text);
  }

  return (
    <span className="relative flex">
      <IconButton
        icon={copied ? Check : Copy}
        label={label}
        tabIndex={tabIndex}
        className={copied ? "*:text-success" : undefined}
        onClick={copy}
      />
      <span aria-live="polite" className="sr-only">
        {copied && "Copied"}
      </span>
    </span>
  );
}
