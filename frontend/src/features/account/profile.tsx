import { Link } from "@tanstack/react-router";
import { buttonClass } from "@/components/button";
import { Section, SectionBody } from "@/components/section";
import { ValueList } from "@/components/value-list";

export function Profile({ username, admin }: { username: string; admin: boolean }) {
  return (
    <Section
      title="Profile"
      action={
        <Link to="/settings" search={{ tab: "security" }} className={buttonClass()}>
          Change how you sign in
        </Link>
      }
    >
      <SectionBody>
        <ValueList
          entries={[
            ["Username", username],
            ["Role on this server", admin ? "Admin" : "Member"],
          ]}
        />
      </SectionBody>
    </Section>
  );
}
