import { Building2 } from "lucide-react";
import { buttonClass } from "@/components/button";
import { Notice } from "@/components/notice";
import { useProviderName, useProviderProblem } from "@/lib/api/use-provider";
import { classNames } from "@/lib/class-names";
import { stringifySearch } from "@/lib/search-params";
import { addressedWorkspaceId } from "@/lib/workspace-address";

type Props = {
  /** The page to come back to. By default, the links of the workspace that was used last. */
  next?: string;
  invitation?: string;
  /** The page to come back to if the invitation has made an account. */
  joined?: string;
  /** The id of the account that signs in again. That happens in a new tab, and no other account is let in. */
  again?: string;
  primary?: boolean;
};

/** Signs in through the OpenID provider. Renders nothing on a server that has none. */
export function ProviderButton(props: Props) {
  const name = useProviderName();
  return name && <ProviderLink name={name} {...props} />;
}

function ProviderLink({ name, next = "/home", primary, ...intent }: Props & { name: string }) {
  const problem = useProviderProblem();
  const query = stringifySearch({ ...intent, next, workspace: addressedWorkspaceId.get() });
  return (
    <>
      <a
        href={new URL(`../api/auth/oidc/start${query}`, document.baseURI).href}
        target={intent.again ? "_blank" : undefined}
        rel="noopener"
        className={classNames(
          buttonClass({ variant: primary ? "primary" : "secondary", size: "large" }),
          "w-full",
        )}
      >
        <Building2 className="size-4 shrink-0" />
        <span className="truncate">Continue with {name}</span>
      </a>
      {problem && <Notice tone="warning">{problem}</Notice>}
    </>
  );
}
