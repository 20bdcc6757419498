import { Section, SectionBody } from "@/components/section";
import { ExportForm } from "./export-form";

export function ExportSection() {
  return (
    <Section
      title="Export"
      description="All of your links, those in the trash too. For only some, filter the list and export from there."
    >
      <SectionBody>
        <ExportForm />
      </SectionBody>
    </Section>
  );
}
