import { Link } from "@tanstack/react-router";
import { Upload } from "lucide-react";
import { buttonClass } from "@/components/button";

export function ImportButton() {
  return (
    <Link to="/import" className={buttonClass({ variant: "ghost", size: "small" })}>
      <Upload className="size-4" />
      <span className="max-sm:sr-only">Import</span>
    </Link>
  );
}
