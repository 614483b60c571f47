import { frameBehind } from '../engine/find.ts';
import { fold } from '../language/words.ts';
import { pageTooLarge } from '../rehearse/rehearser.ts';
import { revealHidden } from '../rehearse/reveal.ts';
import { RoteError } from '../result/result.ts';
import type { Frame } from '../tab/frame.ts';
import { until } from '../tab/waiting.ts';
import type { Sighting } from './act.ts';
import { ownOrigin } from './frames.ts';
import type { OutlineOptions, Token } from './page/outline.ts';
import teachScript from './teach.gen.ts';

export interface Named {
  frame: Frame;
  ref: number;
  /** How it looked when last seen, for when the page has drawn it anew. */
  seen?: Sighting;
}

/** A frame whose document is being replaced gets this long to have one. */
const REWRITTEN_MS = 500;
/** Older refs are forgotten, so that a long lesson does not fill the memory. */
const MOST_REFS = 50_000;

/** Short numbers for elements. One is never given to two, so an old ref cannot name a new element. */
export class Refs {
  private readonly numbers = new Map<number, number>();
  private readonly named = new Map<number, Named>();

  constructor(private next: number = 1) {}

  /** For another tab: it knows none of these elements, and gives none of their numbers. */
  continued(): Refs {
    return new Refs(this.next);
  }

  numberOf(frame: Frame, ref: number): number {
    const known = this.numbers.get(ref);
    if (known) return known;
    this.numbers.set(ref, this.next);
    this.named.set(this.next, { frame, ref });
    this.numbers.delete(this.named.get(this.next - MOST_REFS)?.ref ?? 0);
    this.named.delete(this.next - MOST_REFS);
    return this.next++;
  }

  get(number: number): Named {
    const named = this.named.get(number);
    if (named) return named;
    if (number < this.next) throw staleRef(number);
    throw new RoteError('invalid_input', `No snapshot has given the ref ${number}.`, 'Take one with page_snapshot.');
  }
}

export function staleRef(number: number): RoteError {
  return new RoteError(
    'selector_not_found',
    `Ref ${number} has left the page.`,
    'Take a new snapshot with page_snapshot.',
  );
}

export interface Viewer {
  /** Without it, the outline has no refs. */
  refs?: Refs;
  /** The origins whose frames may be shown. */
  mayShow(origin: string): Promise<boolean> | boolean;
}

/** A frame and the frames in it, as indented lines. Undefined where the region has left the page. */
export async function outlineOf(
  frame: Frame,
  viewer: Viewer,
  options: OutlineOptions = {},
): Promise<string[] | undefined> {
  await revealHidden(frame, teachScript);
  const lines = await frame.use(teachScript).outline(options);
  if (!lines) return undefined;
  if ('tooLarge' in lines) throw pageTooLarge(lines.tooLarge);
  const spell = (part: string | Token): string =>
    typeof part === 'string'
      ? inert(part)
      : `[${viewer.refs ? `${viewer.refs.numberOf(frame, part.ref)} ` : ''}${inert(part.text)}]`;
  const sought = options.text === undefined ? '' : fold(options.text);
  const shown: string[] = [];
  for (const { depth, parts, frame: ref } of lines) {
    const indent = sought ? '' : ' '.repeat(depth);
    const isWanted = fold(parts.map((part) => (typeof part === 'string' ? part : part.text)).join(' ')).includes(
      sought,
    );
    if (isWanted) shown.push(indent + parts.map(spell).join(' '));
    const inner = ref === undefined ? undefined : await frameBehind({ frame, ref });
    const origin = inner && ownOrigin(inner);
    if (!inner) continue;
    const innerLines =
      origin && !(await viewer.mayShow(origin))
        ? [`(from ${origin}; give this frame as region to ask for it)`]
        : await until(frame.tab, () => outlineOf(inner, viewer, { text: options.text }), REWRITTEN_MS);
    for (const line of innerLines ?? []) shown.push(`${indent} ${line}`);
  }
  return shown;
}

/** A page's own text must not pass for a ref. */
function inert(text: string): string {
  return text.replace(/\[(?=\d+ )/g, '(');
}

/** What is new in an outline, and which refs are gone from it. */
export function differences(before: string[], after: string[]): { appeared?: string; gone?: string } {
  const only = (lines: string[], others: string[]): string[] => {
    const left = new Map<string, number>();
    for (const line of others) left.set(line.trim(), (left.get(line.trim()) ?? 0) + 1);
    return lines.filter((line) => {
      const count = left.get(line.trim()) ?? 0;
      left.set(line.trim(), count - 1);
      return count <= 0;
    });
  };
  const refsIn = (lines: string[]): string[] => lines.join('\n').match(/(?<=\[)\d+(?= )/g) ?? [];
  const remaining = new Set(refsIn(after));
  const appeared = only(after, before).join('\n');
  const gone = refsIn(before).filter((ref) => !remaining.has(ref));
  return { ...(appeared && { appeared }), ...(gone.length > 0 && { gone: asRanges(gone.map(Number)) }) };
}

function asRanges(numbers: number[]): string {
  const all = new Set(numbers);
  return numbers
    .filter((number) => !all.has(number - 1))
    .sort((first, second) => first - second)
    .map((start) => {
      let end = start;
      while (all.has(end + 1)) end += 1;
      return end > start ? `${start}-${end}` : start;
    })
    .join(',');
}
