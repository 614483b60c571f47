import { mayDeclareTools, type PolicyLink } from './permissions-policy.ts';
import type { FramePolicy, FrameReport } from './relay.inject.ts';
import { type SiteTool, toSiteTool } from './site-tool.ts';

/** A frame's report, and a way to ask it more. The badge gets these from content scripts, a call through CDP. */
export interface ReportingFrame {
  report: FrameReport;
  /** Undefined once the document is gone. */
  policy(withEmbeds: boolean): Promise<FramePolicy | undefined>;
}

export interface FoundTool<Source> {
  tool: SiteTool;
  source: Source;
}

/** The tools of a tab's frames, top first, without those that the permissions policy forbids. */
export async function gatherTools<Source extends ReportingFrame>(frames: Source[]): Promise<FoundTool<Source>[]> {
  const declaring = frames
    // A document with an opaque origin is nobody's, so nobody could allow it.
    .filter(({ report }) => report.tools?.length && /^https?:/.test(report.origin))
    .sort((one, other) => keyOf(one.report.path).localeCompare(keyOf(other.report.path), 'en', { numeric: true }));
  const found = await Promise.all(
    declaring.map(async (source) => {
      const chain = await chainTo(source, frames);
      const { origin, path, tools = [] } = source.report;
      return chain && mayDeclareTools(chain)
        ? tools.map((tool) => ({ tool: toSiteTool(tool, origin, path), source }))
        : [];
    }),
  );
  return found.flat();
}

function keyOf(path: number[]): string {
  return path.join('.');
}

/** Undefined when a frame on the way cannot be asked. */
async function chainTo(frame: ReportingFrame, frames: ReportingFrame[]): Promise<PolicyLink[] | undefined> {
  const { path } = frame.report;
  const ancestors = path.map((_index, depth) =>
    frames.find(({ report }) => keyOf(report.path) === keyOf(path.slice(0, depth))),
  );
  const links = await Promise.all(
    [...ancestors, frame].map(async (link) => {
      const policy = await link?.policy(link !== frame);
      return link && policy && { ...policy, origin: link.report.origin, index: link.report.path.at(-1) };
    }),
  );
  return links.every((link) => link !== undefined) ? links : undefined;
}
