import { Section, SectionBody } from "@/components/section";
import { ExportForm } from "./export-form";

export function ExportSection() {
  return (
    <Section
      title="Export"
      description="All of your links, archived and trashed ones too. For only some, export from the list."
    >
      <SectionBody>
        <ExportForm />
      </SectionBody>
    </Section>
  );
}
