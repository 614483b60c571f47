import { fold } from '../language/words.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { FailureCategory, ToolResult } from '../result/result.ts';

export const ACTIVITY_KINDS = ['learned tool', 'site tool', 'teaching', 'batch', 'rote'] as const;

/** One call, as the person can look it up. A store of format 1 has only the first five facts. */
export interface Activity {
  tool: string;
  at: string;
  milliseconds: number;
  success: boolean;
  category?: FailureCategory;
  /** Absent for a learned tool. */
  kind?: (typeof ACTIVITY_KINDS)[number];
  app?: string;
  /** The MCP client's own name, or the part of Rote in which the person made the call. */
  client?: string;
  /** With secrets masked. */
  args?: Arguments;
  /** The requests that it sent to change something, each with its status. */
  written?: string[];
  /** The page that it was about, or ended on. */
  url?: string;
  inBatch?: boolean;
  result?: ToolResult;
}

/** What the log can be narrowed to. */
export const ACTIVITY_FILTERS = {
  changes: ({ written = [], category }: Activity): boolean => written.length > 0 || category === 'outcome_unknown',
  failures: ({ success }: Activity): boolean => !success,
  refusals: ({ category }: Activity): boolean => category === 'not_approved' || category === 'invalid_input',
  teaching: ({ kind }: Activity): boolean => kind === 'teaching',
  'site tools': ({ kind }: Activity): boolean => kind === 'site tool',
};
export type ActivityFilter = keyof typeof ACTIVITY_FILTERS;

export interface ActivityQuery {
  app?: string;
  only?: ActivityFilter;
  /** Words that must all occur in an entry. */
  text?: string;
  /** Leaves out what came later, so that new calls do not shift the pages. */
  until?: string;
  offset?: number;
  limit?: number;
}

export interface ActivityPage {
  /** The latest first. */
  entries: Activity[];
  total: number;
}

export function isAskedFor(entry: Activity, { only, text = '', until }: ActivityQuery): boolean {
  if ((until && entry.at > until) || (only && !ACTIVITY_FILTERS[only](entry))) return false;
  const words = fold(text).split(' ').filter(Boolean);
  const whole = words.length > 0 ? JSON.stringify(Object.values(entry)).toLowerCase() : '';
  return words.every((word) => whole.includes(word));
}

/** How a call ended, in a word or two. */
export function endingOf(entry: Activity): 'worked' | 'refused' | 'not known' | 'failed' {
  if (entry.success) return 'worked';
  return ACTIVITY_FILTERS.refusals(entry) ? 'refused' : entry.category === 'outcome_unknown' ? 'not known' : 'failed';
}
