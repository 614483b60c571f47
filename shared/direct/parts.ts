import type { Entry, Part } from '../recipe/direct-route.ts';
import type { Arguments } from '../recipe/recipe.ts';
import { parseJson } from '../requests/words.ts';
import { isRounded, isSame, valueAt } from './data.ts';
import { Detour, Misfit } from './detour.ts';
import type { Line } from './light-tab.ts';

/** What the parts of a route's requests stand for in one call. */
export interface Supply {
  args: Arguments;
  found: Map<string, unknown>;
  line: Line;
}

type Escape = NonNullable<Extract<Part, { param: string }>['escape']>;
type Fresh = Extract<Part, { fresh: string }>['fresh'];

export const ESCAPES: Record<Escape, (text: string) => string> = {
  html: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  json: (text) => JSON.stringify(text).slice(1, -1),
  slug: (text) => text.toLowerCase().replaceAll(' ', '-'),
};

const FRESH: Record<Fresh, () => unknown> = {
  milliseconds: () => Date.now(),
  seconds: () => Math.floor(Date.now() / 1000),
  time: () => new Date().toISOString(),
  uuid: () => crypto.randomUUID(),
};

/** Undefined where the app or the browser no longer has it. */
export async function valueOfPart(part: Part, { args, found, line }: Supply): Promise<unknown> {
  if (typeof part === 'string') return part;
  if ('fixed' in part) return part.fixed;
  if ('found' in part) return found.get(part.found);
  if ('fresh' in part) return FRESH[part.fresh]();
  if ('kept' in part) {
    const [[, value] = []] = await line.kept(part.kept, part.name);
    return part.path ? valueAt(parseJson(value ?? ''), part.path) : value;
  }
  const given = args[part.param];
  if (!part.choices) return part.escape ? ESCAPES[part.escape](String(given)) : given;
  const choice = part.choices.find(([value]) => isSame(value, given));
  if (!choice) throw new Detour(`What the app sends for this ${part.param} was not seen.`);
  return choice[1];
}

export async function valueOfEntry({ parts, type }: Pick<Entry, 'parts' | 'type'>, supply: Supply): Promise<unknown> {
  const values = await Promise.all(parts.map((part) => valueOfPart(part, supply)));
  if (values.includes(undefined)) throw new Misfit('A value that the request needs is gone.');
  const whole = values.length === 1 ? values[0] : values.join('');
  const value = type === 'number' ? Number(whole) : type === 'string' ? String(whole) : whole;
  if (Number.isNaN(value) || isRounded([value, values])) throw new Detour('A number cannot be sent as it is.');
  return value;
}
