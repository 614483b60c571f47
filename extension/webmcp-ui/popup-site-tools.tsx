import type { JSX } from 'preact';
import { Badge, Empty, Section } from '../ui/kit.tsx';
import { keyOf, SECTION_TITLE, ToolSummary } from './tool-summary.tsx';
import { type TabProps, useSiteTools } from './use-site-tools.ts';

export function PopupSiteTools(tab: TabProps): JSX.Element {
  const tools = useSiteTools(tab)?.tools;
  if (!tools?.length) {
    return (
      <Section title={SECTION_TITLE}>
        <Empty>{tools ? 'This page declares none.' : 'Looking…'}</Empty>
      </Section>
    );
  }
  return (
    <Section title={SECTION_TITLE} aside={<Badge tone="good">{tools.length}</Badge>}>
      <ul class="list">
        {tools.map((tool) => (
          <li key={keyOf(tool)} class="stack tight">
            <ToolSummary tool={tool} length={90} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
