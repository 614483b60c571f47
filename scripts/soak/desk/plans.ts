import { OPTIONS } from '../options.ts';
import { draw } from '../random.ts';
import type { DeskCall } from './judge.ts';
import { TWIN } from './records.ts';
import type { Desk, Fault } from './server.ts';

// What is called at each turn and what goes wrong, drawn from the seed.

/** On average, one fault is planned in this many calls. */
const CALLS_PER_FAULT = 3;
/** The list stays two or three pages long. */
const RECORDS = { fewest: 12, most: 20 };

const { seed } = OPTIONS;

export function pick<Item>(purpose: string, items: readonly Item[]): Item {
  return items[draw(seed, purpose, items.length)] as Item;
}

export function planCall(turn: number, { records: { all } }: Desk): DeskCall {
  const kind = pick(`tool ${turn}`, ['list', 'get', 'write', 'write']);
  const record = pick(`record ${turn}`, all);
  const isOdd = draw(seed, `odd ${turn}`, 8) === 0;
  if (kind === 'list') return { tool: 'list_people', args: {} };
  if (kind === 'get') return { tool: 'get_person', args: { id: String(isOdd ? 7 : record.id) } };
  if (all.length > RECORDS.fewest + draw(seed, `size ${turn}`, RECORDS.most - RECORDS.fewest))
    return { tool: 'delete_person', args: { name: isOdd ? pick(`odd name ${turn}`, [TWIN, 'Nobody']) : record.name } };
  return {
    tool: 'add_person',
    args: { name: `Added ${turn}`, amount: (draw(seed, `amount ${turn}`, 500_000) / 100).toFixed(2) },
  };
}

export function planFault(turn: number, { tool }: DeskCall, kinds: readonly Fault['kind'][]): Fault | undefined {
  if (draw(seed, `fault ${turn}`, CALLS_PER_FAULT) > 0) return undefined;
  const moments = /^(add|delete)/.test(tool) ? ([0, 1, 2, 'write', 'write', 'write'] as const) : ([0, 1, 2] as const);
  return {
    kind: pick(`kind ${turn}`, kinds),
    at: pick(`at ${turn}`, moments),
    slowMs: pick(`slow ${turn}`, [500, 1500, 5000]),
  };
}
