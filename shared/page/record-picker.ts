import { actionOf } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import { cellsOf, headersOf } from './cells.ts';
import type { Option } from './choices.ts';
import { ancestorsOf, closest, contains, isEnabled, queryVisible, surfaceOf, textHolders, textOf } from './dom.ts';
import { elementOf, refOf } from './registry.ts';
import { markupWords } from './scan/controls.ts';
import { BUTTONS, checkedState, nameOf, tooltipOf } from './semantics.ts';

const ROWS = 'tbody > tr, [role=row]:not(:has([role=columnheader]))';
const BOXES = '[type=radio], [type=checkbox], [role=radio], [role=checkbox]';
const SEARCHES = '[type=search], [role=searchbox], [role=search] input, input[placeholder*=search i]';

const namesRecord = phraseTest('name,title,label,subject,titel,nom,titre,nombre,名前,タイトル');
const chooses = phraseTest('select,choose,pick,use,done,auswählen,wählen,choisir,sélectionner,seleccionar,選択');
const isTick = phraseTest('check,done');

/** The rows that show some of these texts, as options. Any cell of its own names a row. */
export function rowOptions(holders: Element[], trigger?: Element): Option[] {
  const rows = [...new Set(holders.flatMap((holder) => closest(holder, ROWS) ?? []))].filter(
    (row) => !(trigger && contains(row, trigger)) && cellsOf(row).length > 1,
  );
  const texts = rows.map((row) => cellsOf(row).map((cell) => (cell.querySelector(BUTTONS) ? '' : textOf(cell))));
  return rows.flatMap((row, index) => {
    const cells = texts[index] ?? [];
    const text = cells[headersOf(row).findIndex(namesRecord)] || cells.find((each) => /\p{L}/u.test(each));
    const box = [...row.querySelectorAll(BOXES)].find(surfaceOf);
    // A click on the middle of a row could land on any of its commands.
    const handle =
      box ??
      queryVisible(row, `a, ${BUTTONS}`).find((control) => chooses(nameOf(control))) ??
      textHolders(cellsOf(row)[cells.indexOf(text ?? '')] ?? row)[0];
    if (!text || !handle) return [];
    const isOwn = (cell: string): boolean => texts.every((others) => others === cells || !others.includes(cell));
    const aliases = cells.filter((cell) => cell && cell !== text && isOwn(cell));
    return { ref: refOf(handle), text, aliases, selected: box !== undefined && checkedState(box) === true };
  });
}

/** The drawer or dialog that holds a row, and not the field that opened it. */
function pickerAround(triggerRef: number, optionRef: number): Element | undefined {
  const [trigger, option] = [elementOf(triggerRef), elementOf(optionRef)];
  if (!trigger || !option || !closest(option, ROWS)) return undefined;
  return ancestorsOf(option).findLast((box) => !contains(box, trigger));
}

export function pickerSearch(triggerRef: number, optionRef: number): number | undefined {
  const field = pickerAround(triggerRef, optionRef)?.querySelector(SEARCHES);
  return field?.checkVisibility() ? refOf(field) : undefined;
}

/** The one button that takes a picker's ticked row, or the first that puts the picker away. */
export function pickerButton(triggerRef: number, optionRef: number, wanted: 'take' | 'leave'): number | undefined {
  const picker = pickerAround(triggerRef, optionRef);
  const buttons = (picker ? queryVisible(picker, BUTTONS) : []).filter((button) => {
    if (!isEnabled(button) || closest(button, 'table, [role=grid], [role=search]')) return false;
    const name = nameOf(button) || tooltipOf(button);
    const words = name || [button, ...button.querySelectorAll('svg, use, i')].map(markupWords).join(' ');
    const action = actionOf(words);
    if (wanted === 'leave') return action === 'cancel' || action === 'close' || /^[×✕]$/.test(name);
    return action === 'save' || (!action && (name ? chooses(name) && !/\ball\b/i.test(name) : isTick(words)));
  });
  return buttons[0] && (wanted === 'leave' || buttons.length === 1) ? refOf(buttons[0]) : undefined;
}
