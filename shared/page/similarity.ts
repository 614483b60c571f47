import { actionOf, namesMany } from '../language/actions.ts';
import { fold, overlap, wordsOf } from '../language/words.ts';
import type { Fingerprint } from '../recipe/target.ts';

/** Each weight follows how well a property tells controls apart, and how often it survives a release. */
const WEIGHTS = {
  name: 4,
  testId: 4,
  id: 2.5,
  fieldName: 3,
  href: 2,
  otherAttribute: 1,
  role: 1,
  tag: 0.5,
  classes: 1,
  context: 1.5,
  neighbours: 1.5,
};

function weightOf(attribute: string): number {
  if (attribute.startsWith('data-') && attribute !== 'data-tooltip') return WEIGHTS.testId;
  if (attribute === 'id') return WEIGHTS.id;
  if (attribute === 'name' || attribute === 'value') return WEIGHTS.fieldName;
  return attribute === 'href' ? WEIGHTS.href : WEIGHTS.otherAttribute;
}

function withoutCounts(name: string): string[] {
  return wordsOf(name).filter((word) => !/^\d+$/.test(word));
}

function nameLikeness(learned: string, found: string): number {
  if (fold(learned) === fold(found)) return 1;
  const sameAction = actionOf(learned) !== undefined && actionOf(learned) === actionOf(found);
  return Math.max(0.9 * overlap(withoutCounts(learned), withoutCounts(found)), sameAction ? 0.5 : 0);
}

/** From 0 to 1, over the properties that the learned element had. */
export function similarity(learned: Fingerprint, found: Fingerprint): number {
  const parts: [weight: number, likeness: number][] = [
    [WEIGHTS.tag, Number(learned.tag === found.tag)],
    [WEIGHTS.role, Number(learned.role === found.role)],
  ];
  if (learned.name) parts.push([WEIGHTS.name, nameLikeness(learned.name, found.name ?? '')]);
  else if (found.name) parts.push([WEIGHTS.otherAttribute, 0]);
  for (const key of ['classes', 'context', 'neighbours'] as const) {
    if (learned[key]?.length && found[key]) parts.push([WEIGHTS[key], overlap(learned[key], found[key])]);
  }
  for (const [name, value] of Object.entries(learned.attributes ?? {})) {
    const other = found.attributes?.[name];
    // An attribute that went says less than one that now holds something else.
    parts.push([weightOf(name) * (other === undefined ? 0.4 : 1), Number(other === value)]);
  }
  const total = parts.reduce((sum, [weight]) => sum + weight, 0);
  return parts.reduce((sum, [weight, likeness]) => sum + weight * likeness, 0) / total;
}

const FAMILIES: Record<string, string> = {
  textbox: 'text',
  searchbox: 'text',
  spinbutton: 'text',
  combobox: 'text',
  listbox: 'text',
  checkbox: 'toggle',
  switch: 'toggle',
  radio: 'radio',
};

/** Whether the element found is some other control, however alike the rest is. */
export function isAnotherControl(learned: Fingerprint, found: Fingerprint, commits: boolean): boolean {
  const family = FAMILIES[learned.role ?? ''];
  if (family !== FAMILIES[found.role ?? '']) return true;
  const [before, now] = [learned.name ?? '', found.name ?? ''];
  if (fold(before) === fold(now)) return false;
  if (learned.neighbours?.some((neighbour) => fold(neighbour) === fold(now.slice(0, 60)))) return true;
  if (family || !before) return false;
  const [wordsBefore, wordsNow] = [withoutCounts(before), withoutCounts(now)];
  if (wordsBefore.join() === wordsNow.join()) return false;
  if (actionOf(before) && actionOf(now) && actionOf(before) !== actionOf(now)) return true;
  if (namesMany(before) !== namesMany(now)) return true;
  // One button often serves both ways ("Close", then "Reopen"), so a committing one must still say the same thing.
  const saysTheSame =
    wordsBefore.every((word) => wordsNow.includes(word)) ||
    (actionOf(before) !== undefined && actionOf(before) === actionOf(now));
  return commits && !saysTheSame;
}
