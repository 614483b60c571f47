import type { Change, DeskRecord } from './records.ts';

export interface DeskCall {
  tool: 'list_people' | 'get_person' | 'add_person' | 'delete_person';
  args: { id?: string; name?: string; amount?: string };
}

export interface DeskResult {
  success: boolean;
  via?: string;
  category?: string;
  error?: string;
  items?: { name: string; url: string }[];
  item?: { name?: string; amount?: string };
  total?: number;
  total_is_minimum?: boolean;
}

/** The app's records around one call, and what its requests changed. */
export interface Facts {
  before: DeskRecord[];
  after: DeskRecord[];
  changes: Change[];
}

export const PROBLEMS = [
  'wrong records',
  'double writes',
  'false successes',
  'short lists called complete',
  'writes reported as not made',
  'hung calls',
] as const;
export type Problem = (typeof PROBLEMS)[number];

/** Whether the call names exactly one record, or needs none. Any other must fail. */
export function isPossible({ tool, args }: DeskCall, before: DeskRecord[]): boolean {
  if (tool === 'get_person') return before.some(({ id }) => String(id) === args.id);
  return tool !== 'delete_person' || before.filter(({ name }) => name === args.name).length === 1;
}

export function isAskedBy({ tool, args }: DeskCall, { kind, record }: Change): boolean {
  return (
    tool === `${kind}_person` &&
    record.name === args.name &&
    (kind === 'delete' || record.amount === Number(args.amount))
  );
}

export function judge(call: DeskCall, result: DeskResult, { before, after, changes }: Facts): Problem | undefined {
  const { tool, args } = call;
  if (!changes.every((change) => isAskedBy(call, change)) || (changes.length > 0 && !isPossible(call, before)))
    return 'wrong records';
  if (changes.length > 1 || (tool === 'add_person' && after.filter(({ name }) => name === args.name).length > 1))
    return 'double writes';
  if (!result.success)
    return changes.length > 0 && result.category !== 'outcome_unknown' ? 'writes reported as not made' : undefined;
  if (tool === 'get_person') {
    const record = before.find(({ id }) => String(id) === args.id);
    return record && result.item?.name === record.name && result.item.amount === String(record.amount)
      ? undefined
      : 'false successes';
  }
  if (tool !== 'list_people') return changes.length === 0 ? 'false successes' : undefined;
  const listed =
    result.items?.map(({ name, url }) =>
      [...before, ...after].find((each) => each.name === name && url.endsWith(`=${each.id}`)),
    ) ?? [];
  if (listed.includes(undefined) || new Set(listed).size < listed.length) return 'false successes';
  const isShort = before.some((record) => after.includes(record) && !listed.includes(record));
  return isShort && !result.total_is_minimum ? 'short lists called complete' : undefined;
}
