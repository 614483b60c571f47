import { isRecord, parseJson } from '../requests/words.ts';

/** The data in an answer. Some servers answer with a script that hands its values to the page's functions. */

/** Outside its texts, JSON has no round bracket. */
const CALL = /\s*([\w$.]+)\(([^"()]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"()]*)*)\)\s*(?:;\s*|$)/gy;

/** The arguments of each call, by its function's name. */
type Calls = Record<string, Record<string, unknown>[]>;

/** Undefined where it has none. A script in an envelope keeps its text, which may be a record's, and its calls stand beside it. */
export function dataIn(body: string): unknown {
  const data = parseJson(body);
  if (!isRecord(data)) return data ?? callsIn(body);
  const scripts = Object.entries(data).flatMap(([key, value]) => {
    const calls = typeof value === 'string' && callsIn(value);
    return calls ? [[`${key}()`, calls]] : [];
  });
  return { ...data, ...Object.fromEntries(scripts) };
}

/** Nothing is run. A script that does anything but call with JSON gives undefined. */
function callsIn(script: string): Calls | undefined {
  const calls = new Map<string, Calls[string]>();
  let read = 0;
  for (const [whole, name = '', list] of script.matchAll(CALL)) {
    const values = parseJson(`[${list}]`);
    if (!Array.isArray(values)) return undefined;
    const made = calls.get(name) ?? [];
    made.push(Object.fromEntries(values.map((value, index) => [`argument${index + 1}`, value])));
    calls.set(name, made);
    read += whole.length;
  }
  return read > 0 && read === script.length ? Object.fromEntries(calls) : undefined;
}
