import { Notice } from "@/components/notice";

/** For an invitation that cannot make an account. */
export function NeedsAccountNotice() {
  return (
    <Notice tone="warning">
      It works only for somebody who has an account here. For a newcomer, ask this server’s admin for one.
    </Notice>
  );
}
