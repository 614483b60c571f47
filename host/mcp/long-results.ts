import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { clip, LIMITS } from '../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import { defineTool, type ToolDefinition } from './definition.ts';

/** Bounds the memory that one client's unread results can hold. The oldest go first. */
const KEPT_CHARACTERS = 8_000_000;

/** Cuts results to the limit, and keeps each whole one for `read_result`. */
export class LongResults {
  private readonly kept = new Map<string, string>();

  readonly tool: ToolDefinition<unknown> = defineTool({
    name: 'read_result',
    description: 'Reads on in a result that was cut for its length, without running its tool again.',
    input: z.strictObject({
      id: z.string().describe('From the `cut` note of the result'),
      offset: z.int().min(0).default(0).describe("Where to start in the whole result's JSON text"),
    }),
    hints: { readOnly: true },
    quotesPage: true,
    run: async ({ id, offset }): Promise<ToolResult> => this.read(id, offset),
  });

  get any(): boolean {
    return this.kept.size > 0;
  }

  /** The result as JSON within the limit. */
  fit(result: ToolResult): string {
    const whole = JSON.stringify(result);
    if (whole.length <= LIMITS.resultCharacters) return whole;
    const id = this.keep(whole);
    const beyond = whole.length > KEPT_CHARACTERS ? ` as far as character ${KEPT_CHARACTERS}` : '';
    const cut = `Cut from ${whole.length} characters to the limit of ${LIMITS.resultCharacters}. read_result({"id":"${id}"}) reads the whole${beyond}.`;
    const { success, category, error, hint, untrusted, ...details } = result;
    const verdict = shortenFields({ success, error, category, hint, untrusted }, LIMITS.resultCharacters / 4);
    const room = LIMITS.resultCharacters - size(verdict) - size({ cut });
    const { results, ...others } = details;
    const isBatch = Array.isArray(results) && Object.keys(others).length === 0;
    return JSON.stringify({
      ...verdict,
      ...(isBatch ? { results: shortenEach(results, room) } : shortenFields(details, room)),
      cut,
    });
  }

  private keep(whole: string): string {
    const id = randomUUID().slice(0, 8);
    // A slice alone would keep all of its parent alive.
    this.kept.set(id, whole.length > KEPT_CHARACTERS ? structuredClone(whole.slice(0, KEPT_CHARACTERS)) : whole);
    let total = 0;
    for (const [known, text] of [...this.kept].reverse()) {
      total += text.length;
      if (total > KEPT_CHARACTERS) this.kept.delete(known);
    }
    return id;
  }

  private read(id: string, offset: number): ToolResult {
    const whole = this.kept.get(id);
    if (whole === undefined) {
      throw new RoteError('invalid_input', `No result "${clip(id, 40)}" is kept.`, 'Only the latest long results are.');
    }
    const rest = whole.slice(offset);
    const room = LIMITS.resultCharacters - 200;
    const page = shortenText(rest, room);
    if (page === rest) return { success: true, text: rest, total: whole.length };
    // One character of more code points than a page holds is split, since reading must move on.
    const text = page.slice(0, -1) || rest.slice(0, 1000);
    return { success: true, text, total: whole.length, next_offset: offset + text.length };
  }
}

function size(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

/** The start of a value, in the same shape, whose JSON takes at most `room` characters. */
function shorten(value: unknown, room: number): unknown {
  if (size(value) <= room) return value;
  if (typeof value === 'string') return shortenText(value, room);
  if (Array.isArray(value)) return shortenList(value, room);
  return typeof value === 'object' && value !== null ? shortenFields(value, room) : 0;
}

function shortenText(text: string, room: number): string {
  let length = room;
  let short = clip(text, length);
  // Escapes make JSON longer than its text.
  while (size(short) > room && length > 0) {
    length = Math.min(length - 1, Math.floor((length * room) / size(short)));
    short = length > 0 ? clip(text, length) : '';
  }
  return short;
}

function shortenList(list: unknown[], room: number): unknown[] {
  let left = room - 2;
  const fitting = list.findIndex((item) => {
    left -= (size(item) || 4) + 1;
    return left < 0;
  });
  if (fitting !== 0) return list.slice(0, fitting);
  return room < 4 ? [] : [shorten(list[0], room - 2)];
}

/** Each result of a batch keeps its place and its verdict, and says if it was cut. */
function shortenEach(results: ToolResult[], room: number): object[] {
  const short: object[] = [...results];
  let left = room - size({ results: [] }) - results.length;
  const bySize = [...results.entries()].sort(([, first], [, second]) => size(first) - size(second));
  for (const [done, [place, result]] of bySize.entries()) {
    const share = left / (results.length - done);
    const { success, category, not_run, ...details } = result;
    const verdict = { success, category, not_run, cut: 'Shortened, as the whole result says' };
    if (size(result) > share) short[place] = { ...shortenFields(details, share - size(verdict)), ...verdict };
    left -= size(short[place]);
  }
  return short;
}

/** Small fields stay whole, and the large ones share what is left. */
function shortenFields(object: object, room: number): object {
  const fields = Object.entries(object).map(([name, value]) => ({ name, value, length: size(value), kept: false }));
  let left = room - 2;
  for (const [index, field] of fields.toSorted((first, second) => first.length - second.length).entries()) {
    const label = size(field.name) + 2;
    const share = Math.max(left / (fields.length - index), Math.min(left, 200)) - label;
    if (share < 2) continue;
    field.value = shorten(field.value, Math.floor(share));
    field.kept = true;
    left -= label + size(field.value);
  }
  return Object.fromEntries(fields.filter(({ kept }) => kept).map(({ name, value }) => [name, value]));
}
