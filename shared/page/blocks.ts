import { tidy } from '../language/words.ts';
import { activeElement, contains, queryVisible } from './dom.ts';
import { elementOf, refOf } from './registry.ts';
import { valueOfField } from './rows.ts';
import { APPENDER, BUTTONS, EDITABLE } from './semantics.ts';

/** What to click for the caret to enter a block editor: its first paragraph, or its offer to add one. */
export function firstBlock(ref: number): number | undefined {
  const list = elementOf(ref);
  const block = list && (queryVisible(list, EDITABLE)[0] ?? queryVisible(list, `${APPENDER}:is(${BUTTONS})`)[0]);
  return block && refOf(block);
}

/** The text of the paragraph that has the caret, if that is in the editor. */
export function textAtCaret(ref: number): string | undefined {
  const [list, active] = [elementOf(ref), activeElement() as HTMLElement | undefined];
  return list && active?.isContentEditable && contains(list, active) ? tidy(valueOfField(active)) : undefined;
}

export function hasNoBlocks(ref: number): boolean {
  const list = elementOf(ref);
  return list !== undefined && !list.querySelector('img, figure, iframe, table') && tidy(valueOfField(list)) === '';
}
