import type { JSX } from 'preact';
import { clip } from '../../shared/result/limits.ts';
import type { SiteTool } from '../../shared/webmcp/site-tool.ts';
import { Badge } from '../ui/kit.tsx';

export const SECTION_TITLE = 'WebMCP tools';

export function keyOf({ frame, origin, name }: SiteTool): string {
  return `${frame} ${origin} ${name}`;
}

export function ToolSummary({ tool, length }: { tool: SiteTool; length: number }): JSX.Element {
  return (
    <>
      <div class="row wrap">
        <h3 class="name">{tool.name}</h3>
        {tool.readOnly && <Badge title="The site says that it changes nothing">reads</Badge>}
        {tool.form && <Badge>form</Badge>}
        {tool.schemaError && <Badge tone="bad">broken schema</Badge>}
      </div>
      {tool.description && <p class="muted small">{clip(tool.description, length)}</p>}
      {tool.frame !== 'top' && <p class="muted small">In a frame from {new URL(tool.origin).host}</p>}
    </>
  );
}
