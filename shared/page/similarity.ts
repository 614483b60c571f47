import { actionOf } from '../language/actions.ts';
import { fold, overlap } from '../language/words.ts';
import type { Fingerprint } from '../recipe/target.ts';
import { isOpposite, labelWords, meansAnotherThing, type Stakes, topicOf } from './rewording.ts';

/** Each weight follows how well a property tells controls apart, and how often it survives a release. */
const WEIGHTS = {
  name: 4,
  testId: 4,
  id: 2.5,
  fieldName: 3,
  href: 3,
  otherAttribute: 1,
  role: 0.7,
  tag: 0.3,
  classes: 1,
  context: 1.5,
  neighbours: 1.5,
};
/**
 * A property that is gone, as a class is once it is hashed, counts for this share of its weight. It says less than one
 * that now holds something else.
 */
const MISSING_SHARE = 0.25;
const NEIGHBOUR_LIKENESS = 0.4;
/** These repeat the label, and change with it. */
const WORDED_ATTRIBUTES = /^(aria-label|title|placeholder|data-tooltip)$/;

function weightOf(attribute: string): number {
  if (WORDED_ATTRIBUTES.test(attribute)) return WEIGHTS.otherAttribute;
  if (attribute.startsWith('data-')) return WEIGHTS.testId;
  if (attribute === 'id') return WEIGHTS.id;
  if (attribute === 'name' || attribute === 'value') return WEIGHTS.fieldName;
  return attribute === 'href' ? WEIGHTS.href : WEIGHTS.otherAttribute;
}

function nameLikeness(learned: string, found: string): number {
  if (fold(learned) === fold(found)) return 1;
  const [before, now] = [labelWords(learned), labelWords(found)];
  const isSameAction = actionOf(learned) !== undefined && actionOf(learned) === actionOf(found);
  const isKept = before.length > 0 && before.every((word) => now.includes(word));
  const isSameTopic = (isSameAction || isKept) && topicOf(learned).join() === topicOf(found).join();
  return Math.max(0.9 * overlap(before, now), isSameTopic ? 0.8 : 0, isSameAction ? 0.4 : 0);
}

/** The parts of the context one by one, so that a form that lost its id is still a form. */
export function contextParts(context: string[] = []): string[] {
  return context.flatMap((entry) => entry.match(/"[^"]*"|\S+/g) ?? []);
}

function neighbourLikeness(learned: Fingerprint, found: Fingerprint): number {
  const words = ({ neighbours = [] }: Fingerprint): string[] => neighbours.flatMap(labelWords);
  return overlap(words(learned), words(found));
}

/** From 0 to 1, over the properties that the learned element had. */
export function similarity(learned: Fingerprint, found: Fingerprint): number {
  const parts: [weight: number, likeness: number][] = [
    [WEIGHTS.tag, Number(learned.tag === found.tag)],
    [WEIGHTS.role, Number(learned.role === found.role)],
  ];
  if (learned.name) parts.push([WEIGHTS.name, nameLikeness(learned.name, found.name ?? '')]);
  else if (found.name) parts.push([WEIGHTS.name, 0]);
  if (learned.classes?.length) {
    parts.push([
      WEIGHTS.classes * (found.classes?.length ? 1 : MISSING_SHARE),
      overlap(learned.classes, found.classes ?? []),
    ]);
  }
  if (learned.context?.length)
    parts.push([WEIGHTS.context, overlap(contextParts(learned.context), contextParts(found.context))]);
  if (learned.neighbours?.length && found.neighbours)
    parts.push([WEIGHTS.neighbours, neighbourLikeness(learned, found)]);
  for (const [name, value] of Object.entries(learned.attributes ?? {})) {
    const other = found.attributes?.[name];
    const likeness =
      other !== undefined && WORDED_ATTRIBUTES.test(name) ? nameLikeness(value, other) : Number(other === value);
    parts.push([weightOf(name) * (other === undefined ? MISSING_SHARE : 1), likeness]);
  }
  const total = parts.reduce((sum, [weight]) => sum + weight, 0);
  return parts.reduce((sum, [weight, likeness]) => sum + weight * likeness, 0) / total;
}

/** Compares the attributes by which the app's own code knows a control. */
export function identityOf(learned: Fingerprint, found: Fingerprint): 'same' | 'other' | 'unknown' {
  const compared = Object.entries(learned.attributes ?? {})
    .filter(
      ([name, value]) => value && weightOf(name) > WEIGHTS.otherAttribute && found.attributes?.[name] !== undefined,
    )
    .map(([name, value]) => ({ name, isSame: found.attributes?.[name] === value }));
  // Ids are renamed more freely than what a server or a test depends on.
  if (compared.some(({ name, isSame }) => !isSame && name !== 'id')) return 'other';
  return compared.some(({ isSame }) => isSame) ? 'same' : 'unknown';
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
export function isAnotherControl(learned: Fingerprint, found: Fingerprint, stakes: Stakes): boolean {
  const family = FAMILIES[learned.role ?? ''];
  if (family !== FAMILIES[found.role ?? '']) return true;
  const isItsHolder = found.role !== learned.role && learned.context?.[0]?.split(' ')[0] === found.role;
  if (found.role && isItsHolder) return true;
  const [before, now] = [learned.name ?? '', found.name ?? ''];
  if (stakes !== 'read' && isOpposite(learned.text ?? '', found.text ?? '')) return true;
  if (fold(before) === fold(now)) return false;
  const identity = identityOf(learned, found);
  // The neighbour may have been reworded too.
  const bar = Math.max(NEIGHBOUR_LIKENESS, nameLikeness(before, now));
  const isNeighbour = learned.neighbours?.some((neighbour) => nameLikeness(neighbour, now.slice(0, 60)) > bar);
  if (isNeighbour && !(family === 'text' && identity === 'same')) return true;
  // Counts, and the record's own number, come and go in a label.
  if (before !== '' && labelWords(before).join() === labelWords(now).join()) return false;
  if (identity === 'other') return true;
  if (family) return family !== 'text' && isOpposite(before, now);
  if (meansAnotherThing(before, now, stakes)) return true;
  // With nothing else to know it by, "Delete" is not "Delete project".
  return stakes === 'commit' && identity !== 'same' && topicOf(now).some((word) => !topicOf(before).includes(word));
}

/** Whether a control of the same name stands in another form, dialog or part of the page. Asks for neighbours only in doubt. */
export function isElsewhere(learned: Fingerprint, found: Fingerprint, neighbours: () => string[]): boolean {
  const holder = ({ context = [] }: Fingerprint): string | undefined =>
    context.find((entry) => /^(form|dialog)/.test(entry));
  const inDialog = ({ context = [] }: Fingerprint): boolean => context.some((entry) => entry.startsWith('dialog'));
  // A dialog's Delete is not the page's Delete, which is still there while the dialog opens.
  if (inDialog(learned) && !inDialog(found)) return true;
  const identity = identityOf(learned, found);
  if (identity === 'same' || !learned.neighbours?.length) return false;
  if (identity === 'unknown' && String(learned.context) === String(found.context)) return false;
  const [before = '', now = ''] = [holder(learned), holder(found)];
  const isRenamed = before.includes(' ') && now.includes(' ') && before !== now && /#/.test(before) === /#/.test(now);
  const likeness = neighbourLikeness(learned, { ...found, neighbours: neighbours() });
  return isRenamed ? likeness < 0.5 : likeness === 0;
}
