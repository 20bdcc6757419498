import { Play, Square } from "lucide-react";
import { useMemo, useState } from "react";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { literalInput } from "@/components/input-props";
import { Select } from "@/components/select";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import type { FormErrors } from "@/lib/api/errors";
import { useDocumentEvent } from "@/lib/use-document-event";
import { Editor } from "./editor";
import { examples } from "./examples";
import { authorization, operationsIn, parseVariables } from "./request";
import type { Request } from "./transport";

const exampleOptions = [
  { value: "", label: "Examples" },
  ...examples.map(({ name }) => ({ value: name, label: name })),
];

type Props = {
  listening: boolean;
  onRun: (request: Request, kind: string | undefined, authorization: string | undefined) => void;
  onStop: () => void;
};

export function RequestForm({ listening, onRun, onStop }: Props) {
  const [query, setQuery] = useState(examples[0].query);
  const [variables, setVariables] = useState("");
  const [token, setToken] = useState("");
  const [chosen, setChosen] = useState<string>();
  const [errors, setErrors] = useState<FormErrors<"variables" | "token">>({});
  const operations = useMemo(() => operationsIn(query), [query]);
  const operation = operations.find(({ name }) => name === chosen) ?? operations[0];
  const Icon = listening ? Square : Play;

  function load(name: string) {
    const example = examples.find((each) => each.name === name);
    if (!example) return;
    setQuery(example.query);
    setVariables(example.variables ? JSON.stringify(example.variables, null, 2) : "");
    setErrors({});
  }

  function run() {
    const values = parseVariables(variables);
    if (!values) return setErrors({ variables: 'Write a JSON object, such as {"first": 10}.' });
    if (/[^ -~]/.test(token)) return setErrors({ token: "This is not a token. Copy it again, whole." });
    setErrors({});
    onRun(
      { query, variables: values, operationName: operation?.name },
      operation?.kind,
      authorization(token),
    );
  }

  useDocumentEvent("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    run();
  });

  return (
    <Form label="Request" errors={errors} onSubmit={listening ? onStop : run} className="card min-w-0">
      <div className="flex h-15 items-center gap-3 border-b px-4">
        <div className="me-auto">
          <Select label="Load an example" value="" options={exampleOptions} onChange={load} />
        </div>
        <kbd className="font-sans text-caption text-ink-subtle max-sm:hidden">Ctrl+Enter</kbd>
        <Button
          type="submit"
          variant="primary"
          aria-keyshortcuts={listening ? undefined : "Control+Enter Meta+Enter"}
        >
          <Icon className="size-3.5 fill-current" />
          {listening ? "Stop" : "Run"}
        </Button>
      </div>
      <div className="flex flex-col gap-4 p-4">
        <Editor label="Query" rows={13} value={query} onChange={setQuery} />
        {operations.length > 1 && (
          <SelectField
            label="Operation to run"
            value={operation?.name ?? ""}
            options={operations.flatMap(({ name }) => (name ? [{ value: name, label: name }] : []))}
            onChange={setChosen}
          />
        )}
        <Editor
          label="Variables"
          rows={6}
          placeholder="{}"
          value={variables}
          error={errors.variables}
          onChange={setVariables}
        />
        <TextField
          label="Bearer token"
          placeholder="Optional"
          {...literalInput}
          hint="Without one, requests use your session if you are signed in. It is not stored."
          value={token}
          error={errors.token}
          onChange={(event) => setToken(event.target.value)}
        />
      </div>
    </Form>
  );
}
