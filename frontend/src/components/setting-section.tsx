import { useRouter } from "@tanstack/react-router";
import type { MouseEvent, ReactNode } from "react";
import { useSubmit } from "@/lib/api/use-submit";
import { Button } from "./button";
import { Notice } from "./notice";
import { focusSection, Section, SectionBody } from "./section";

type State = "UNDECIDED" | "ON" | "OFF" | "FIXED_ON" | "FIXED_OFF";

type Props = {
  /** What links to the section have after the #. */
  id: string;
  title: string;
  /** Ends the buttons' labels, as in "Turn on fetching". */
  name: string;
  /** The variable with which the operator can decide. */
  variable: string;
  state: State | undefined;
  descriptions: Record<"UNDECIDED" | "ON" | "OFF", string>;
  /** Shown while the state is unknown. */
  fallback?: ReactNode;
  onDecide: (decision: { enabled: boolean; ifUndecided: boolean }) => Parameters<Submit>[0];
  /** List items that say what the setting does. */
  children: ReactNode;
};

type Submit = ReturnType<typeof useSubmit>["submit"];

/** An admin's switch for the whole server. Until an admin has decided, it offers both "Turn on" and "No thanks". */
export function SettingSection(props: Props) {
  const { id, title, name, variable, state, fallback, onDecide, children } = props;
  const router = useRouter();
  const { errors, busy, submit } = useSubmit([]);
  const fixed = `because ${variable} is set on the server. Remove that setting to decide here.`;
  const descriptions = {
    ...props.descriptions,
    FIXED_ON: `This is on, ${fixed}`,
    FIXED_OFF: `This is off, ${fixed}`,
  };

  async function decide({ currentTarget, detail }: MouseEvent, enabled: boolean) {
    // The opposite button takes this one's place, where the second half of a double click would press it.
    if (detail > 1) return;
    focusSection(currentTarget);
    if (await submit(onDecide({ enabled, ifUndecided: state === "UNDECIDED" }))) await router.invalidate();
  }

  const action = (
    <div className="flex gap-2 empty:hidden">
      {state === "UNDECIDED" && (
        <Button disabled={busy} onClick={(event) => decide(event, false)}>
          No thanks
        </Button>
      )}
      {(state === "UNDECIDED" || state === "OFF") && (
        <Button variant="primary" busy={busy} onClick={(event) => decide(event, true)}>
          Turn on {name}
        </Button>
      )}
      {state === "ON" && (
        <Button busy={busy} onClick={(event) => decide(event, false)}>
          Turn off {name}
        </Button>
      )}
    </div>
  );

  return (
    <div id={id} className="scroll-mt-20">
      <Section title={title} description={state && descriptions[state]} action={action}>
        {state ? (
          <SectionBody>
            <ul className="max-w-2xl list-disc space-y-1 ps-5 text-ink-muted not-last:mb-3">{children}</ul>
            {errors.form && <Notice tone="danger">{errors.form}</Notice>}
          </SectionBody>
        ) : (
          fallback
        )}
      </Section>
    </div>
  );
}
