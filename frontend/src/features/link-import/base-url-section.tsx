import { useState } from "react";
import { Button } from "@/components/button";
import { Section, SectionBody } from "@/components/section";
import { TextField } from "@/components/text-field";

type Props = { applied?: string; error?: string; onApply: (baseUrl: string) => void };

/** Each change sends the file again, so the value is applied on Enter or on leaving the field, not on each key. */
export function BaseUrlSection({ applied = "", error, onApply }: Props) {
  const [text, setText] = useState(applied);

  function apply() {
    if (text.trim() !== applied) onApply(text.trim());
  }

  return (
    <Section
      title="Relative destinations"
      description={
        "Some destinations name no site, such as /menu.html. " +
        "Give the address that they are relative to, or their rows are left out."
      }
    >
      <SectionBody>
        <form
          className="flex max-w-xl items-start gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            apply();
          }}
        >
          <TextField
            label="Base URL"
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            placeholder="https://example.com/"
            value={text}
            error={error}
            onChange={(event) => setText(event.target.value)}
            onBlur={apply}
          />
          <Button type="submit" className="mt-7">
            Apply
          </Button>
        </form>
      </SectionBody>
    </Section>
  );
}
