import type { Page } from 'puppeteer-core';
import { isActive, type Job } from '../../extension/background/panel/api.ts';
import type { PageStep } from '../../shared/teach/requests.ts';
import type { McpClient } from './mcp.ts';
import { jobWhen, press } from './panel.ts';

/** A step whose ref is found by the words after it in a snapshot, such as `button Save`. */
export type ScriptedStep = Omit<PageStep, 'ref' | 'to'> & { on?: string | RegExp };

/** An MCP client that teaches as a model would, from what the snapshots show and nothing else. */
export class ScriptedAgent {
  /** All that it has been shown, the latest first. */
  shown = '';

  constructor(private readonly mcp: McpClient) {}

  async look(request: { url?: string; task?: string; text?: string; region?: number }): Promise<string> {
    const { page } = await this.succeed('page_snapshot', request);
    this.shown = request.url ? page : `${page}\n${this.shown}`;
    return page;
  }

  ref(words: string | RegExp): number {
    const source = typeof words === 'string' ? words.replace(/[.*+?^${}()|[\]\\]/g, '\\$&') : words.source;
    const found = new RegExp(`\\[(\\d+) ${source}`).exec(this.shown);
    if (!found) throw new Error(`No ref for ${words} in:\n${this.shown}`);
    return Number(found[1]);
  }

  withRefs(steps: ScriptedStep[]): object[] {
    return steps.map(({ on, ...step }) => ({ ...step, ...(on && { ref: this.ref(on) }) }));
  }

  async act(...steps: ScriptedStep[]): ReturnType<McpClient['call']> {
    const result = await this.succeed('page_act', { steps: this.withRefs(steps) });
    this.shown = result.page ?? `${result.appeared ?? ''}\n${this.shown}`;
    return result;
  }

  async succeed(tool: string, args: Record<string, unknown>): ReturnType<McpClient['call']> {
    const result = await this.mcp.call(tool, args);
    if (!result.success) throw new Error(`${tool} failed: ${JSON.stringify(result)}`);
    return result;
  }
}

export async function startRecording(panel: Page): Promise<void> {
  await press(panel, 'Record a tool');
  await jobWhen(panel, (job) => isActive(job) && job.recording?.phase === 'recording');
}

/** Presses Stop, and waits for the draft or for the reason why there is none. */
export async function stopRecording(panel: Page, ms?: number): Promise<Job> {
  const earlier = (await jobWhen(panel, () => true)).recording?.problem?.error;
  await press(panel, 'Stop');
  // Drafting that fails at once may be over between two looks.
  const hasBegun = ({ recording }: Job): boolean =>
    recording?.phase === 'drafting' || (recording?.problem !== undefined && recording.problem.error !== earlier);
  await jobWhen(panel, (job) => !isActive(job) || hasBegun(job));
  return jobWhen(panel, (job) => !isActive(job) || job.recording?.phase === 'recording', ms);
}

export async function startWatching(panel: Page): Promise<void> {
  await press(panel, 'Watch me');
  await jobWhen(panel, (job) => isActive(job) && job.watching?.phase === 'watching');
}

/** Presses Stop, and waits for the last drafts. */
export async function stopWatching(panel: Page, ms?: number): Promise<Job> {
  await press(panel, 'Stop');
  return jobWhen(panel, (job) => !isActive(job), ms);
}
