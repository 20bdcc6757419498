import { useState } from "react";
import type { ImportOptions } from "@/lib/api/transfer-urls";
import { BaseUrlSection } from "./base-url-section";
import type { FileSummary, Question } from "./events";
import { Mapping } from "./mapping";
import { QuestionSection } from "./question-section";
import type { Failure } from "./run-import";

type Props = {
  summary: FileSummary;
  options: ImportOptions;
  failure?: Failure;
  onChange: (options: ImportOptions) => void;
};

/** What the person tells the server about a file's rows. */
export function FileOptions({ summary, options, failure, onChange }: Props) {
  // The server stops asking once it is given columns, but the answer can still be changed.
  const [answered, setAnswered] = useState<{ question: Question; encoding?: string }>();
  // A question quotes the file, so one that was asked in another encoding has the wrong letters.
  const earlier = answered?.encoding === summary.encoding ? answered?.question : undefined;
  const question = summary.question ?? (options.columns && earlier);
  return (
    <>
      {question && (
        <QuestionSection
          question={question}
          mapping={options.columns}
          onChoose={(columns) => {
            setAnswered({ question, encoding: summary.encoding });
            onChange({ ...options, columns });
          }}
        />
      )}
      <Mapping summary={summary} options={options} onChange={onChange} />
      {(summary.relativeDestinations || options.baseUrl !== undefined) && (
        <BaseUrlSection
          applied={options.baseUrl}
          error={failure?.field === "baseUrl" ? failure.reason : undefined}
          onApply={(baseUrl) => onChange({ ...options, baseUrl })}
        />
      )}
    </>
  );
}
