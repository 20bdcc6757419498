import { Link } from "@tanstack/react-router";
import { useMutation } from "urql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { SetFetchingMutation } from "./set-fetching";

const action = "whitespace-nowrap rounded-sm px-1 py-1 underline hover:text-ink";

/** Tells admins about fetching until one has decided. It links to the setting, which explains the effects. */
export function FetchingHint() {
  const [result, setFetching] = useMutation(SetFetchingMutation);
  if (result.data?.payload.userErrors.length === 0) return null;
  return (
    <p className="mt-6 text-center text-caption text-ink-subtle">
      Linnet can fetch pages' titles and icons, and notice broken links.{" "}
      <Link to="/admin" hash="fetching" className={action}>
        Set up fetching
      </Link>{" "}
      <button
        type="button"
        className={action}
        onClick={() => result.fetching || setFetching({ enabled: false, ifUndecided: true })}
      >
        No thanks
      </button>
      {(result.data || result.error) && (
        <span role="alert" className="block text-danger">
          {errorMessageOf(result)}
        </span>
      )}
    </p>
  );
}
