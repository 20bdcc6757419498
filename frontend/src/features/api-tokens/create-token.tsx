import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { OneTimeSecret } from "@/components/one-time-secret";
import { Snippet } from "@/components/snippet";
import { curlExample } from "./curl-example";
import { type NewToken, TokenForm } from "./token-form";

export function CreateToken() {
  const [open, setOpen] = useState(false);
  const [newToken, setNewToken] = useState<NewToken>();
  const close = () => setOpen(false);

  function start() {
    setNewToken(undefined);
    setOpen(true);
  }

  // The dialog may have been closed while the token was being made.
  function show(created: NewToken) {
    setNewToken(created);
    setOpen(true);
  }

  return (
    <>
      <Button variant="primary" onClick={start}>
        <Plus className="size-4" />
        New token
      </Button>
      <Dialog
        open={open}
        onClose={close}
        wide={newToken !== undefined}
        keepOpen={newToken !== undefined}
        title={newToken ? "Copy your token" : "New API token"}
        description={newToken && "It is shown only this once. Keep it as you would a password."}
      >
        {newToken ? (
          <OneTimeSecret onDone={close}>
            <Snippet label="Token" text={newToken.token} />
            <Snippet
              label="Example"
              text={curlExample(
                newToken.token,
                newToken.scopes.some((scope) => scope !== "READ"),
              )}
            />
          </OneTimeSecret>
        ) : (
          <TokenForm onCreated={show} onCancel={close} />
        )}
      </Dialog>
    </>
  );
}
