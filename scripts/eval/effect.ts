import { fold } from '../../shared/language/words.ts';
import { MARKER } from '../../shared/recipe/marker.ts';
import type { Arguments, Recipe } from '../../shared/recipe/recipe.ts';
import type { Success } from '../../shared/result/result.ts';
import { changesBetween, READ_MARK, type Snapshot } from './apps/real-app.ts';

/** Enough of a noun to find it in a table's name, whatever its ending. */
const STEM = 4;
/** A shorter text is found in any data by chance. */
const TELLING = { inValue: 6, asValue: 4 };

const quoted = (text: string): string => `"${text}"`;

/**
 * Whether a call that no task judges did what its tool's name says, by the app's data before and after it. A read must
 * change nothing and return stored records of its type. A write must change a record of its type, and store what was typed.
 */
export function judgeEffect(
  { risk, intent, steps }: Pick<Recipe, 'risk' | 'intent' | 'steps'>,
  args: Arguments,
  result: Success,
  before: Snapshot,
  after: Snapshot,
): 'done' | 'false success' | 'unchecked' {
  const { changes } = changesBetween(before, after);
  const keys = Object.keys(after).filter((key) => !key.startsWith(READ_MARK));
  // Where an app stores one kind of thing, that is the kind, whatever it is called.
  const hasOneKind = new Set(keys.map((key) => key.split(' ')[0])).size === 1;
  const stem = (intent.entity.split('_').at(-1) ?? '').slice(0, STEM);
  // A column's name may point at another type, as an attachment's `release_id` does.
  const ofType = (lines: string[]): string[] =>
    lines.map(fold).filter((line) => hasOneKind || line.replace(/"\w+":/g, '').includes(stem));
  if (risk === 'safe') {
    const records = ofType(keys.map((key) => `${key} ${JSON.stringify(after[key])}`));
    const key = steps.flatMap((step) => (step.do === 'read' && step.list?.key) || [])[0];
    const rows = Array.isArray(result.items) ? result.items : [];
    const holds = (...parts: string[]): boolean =>
      records.some((record) => parts.every((part) => record.includes(part)));
    // A page may put a name together from whole values, such as a first and a last name.
    const isStored = (text: string): boolean => holds(fold(text)) || holds(...fold(text).split(' ').map(quoted));
    const isTelling = (text: string): boolean =>
      text.length >= TELLING.inValue ? isStored(text) : text.length >= TELLING.asValue && holds(quoted(fold(text)));
    const texts = Object.values(result.item ?? {}).flatMap((value) => String(value).split('\n'));
    const isShown = key ? rows.length > 0 && rows.every((row) => isStored(String(row[key]))) : texts.some(isTelling);
    return changes.length > 0 ? 'false success' : isShown ? 'done' : 'unchecked';
  }
  // A toggle may already be as it is set, and a button's effect may lie outside the data.
  if (changes.length === 0) return /^(create|update|delete)$/.test(intent.effect) ? 'false success' : 'unchecked';
  const [marker] = MARKER.exec(JSON.stringify(args)) ?? [''];
  // A record of another type may refer to this one, so a new record counts only where its own kind is named so.
  const isOwnKind = (line: string): boolean => intent.effect !== 'create' || hasOneKind || kindOf(line).includes(stem);
  const own = ofType(changes).filter((line) => line.includes(marker) && isOwnKind(line));
  const isNew = (line: string): boolean => line.includes(': absent became ');
  return own.some((line) => intent.effect !== 'create' || isNew(line)) ? 'done' : 'unchecked';
}

/** The table that a changed line is from, and the values that say what type its record has. */
function kindOf(line: string): string {
  return [
    line.split(' ')[0],
    ...(line.match(/"\w*(type|kind|taxonomy)":"[^"]*"/g) ?? []).map((pair) => pair.split(':')[1]),
  ].join(' ');
}
