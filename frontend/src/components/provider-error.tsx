import { useLocation } from "@tanstack/react-router";
import { providerErrorMessage } from "@/lib/provider-errors";
import { parseSearch } from "@/lib/search-params";
import { Notice } from "./notice";

/** The error with which the provider's callback led to this page, if any. */
export function useProviderError(): string | undefined {
  return providerErrorMessage(parseSearch(useLocation().searchStr).error);
}

export function ProviderError() {
  const message = useProviderError();
  return message && <Notice tone="danger">{message}</Notice>;
}
