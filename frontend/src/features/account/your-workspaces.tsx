import { Badge } from "@/components/badge";
import { buttonClass } from "@/components/button";
import { Row, RowTitle } from "@/components/row";
import { Section, SectionRows } from "@/components/section";
import { roles } from "@/lib/roles";
import { useWorkspaces, workspaceHref, workspaceLabel } from "@/lib/workspace";

export function YourWorkspaces() {
  const workspaces = useWorkspaces();
  return (
    <Section title="Your workspaces" description="Each has its own links, API tokens and tags.">
      <SectionRows>
        {workspaces.map((workspace) => (
          <Row
            key={workspace.id}
            actions={
              <a
                href={workspaceHref(workspace, "/settings?tab=workspace")}
                aria-label={`Settings: ${workspaceLabel(workspace)}`}
                className={buttonClass({ size: "small" })}
              >
                Settings
              </a>
            }
          >
            <RowTitle>
              <bdi>{workspaceLabel(workspace)}</bdi>
              <Badge>{workspace.personal ? "Only you" : roles[workspace.role].label}</Badge>
            </RowTitle>
          </Row>
        ))}
      </SectionRows>
    </Section>
  );
}
