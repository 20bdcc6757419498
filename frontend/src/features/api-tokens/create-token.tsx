import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { ShownOnce } from "@/components/one-time-secret";
import { Snippet } from "@/components/snippet";
import { curlExample } from "./curl-example";
import { type NewToken, TokenForm } from "./token-form";

export function CreateToken({ publicUrl }: { publicUrl: string }) {
  const [open, setOpen] = useState(false);
  const [made, setMade] = useState<NewToken>();
  const close = () => setOpen(false);

  function start() {
    setMade(undefined);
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
        wide={made !== undefined}
        insistent={made !== undefined}
        title={made ? "Copy your token" : "New API token"}
        description={made && "It is shown only this once. Keep it as you would a password."}
      >
        {made ? (
          <ShownOnce onDone={close}>
            <Snippet label="Token" text={made.token} />
            <Snippet
              label="Example"
              text={curlExample(
                publicUrl,
                made.token,
                made.scopes.some((scope) => scope !== "READ"),
              )}
            />
          </ShownOnce>
        ) : (
          <TokenForm onCreated={setMade} onCancel={close} />
        )}
      </Dialog>
    </>
  );
}
