import type { Check, Step } from '../../shared/recipe/step.ts';
import type { List, Locator, Target, Value } from '../../shared/recipe/target.ts';

/** A builder's name, then the fields it takes by position. Any other field goes in a last, optional object. */
export type Spelling = readonly [name: string, ...fields: string[]];

const STEPS: Record<Step['do'], Spelling> = {
  open: ['open', 'url'],
  click: ['click', 'target'],
  double_click: ['doubleClick', 'target'],
  right_click: ['rightClick', 'target'],
  hover: ['hover', 'target'],
  fill: ['fill', 'target', 'value'],
  select: ['select', 'target', 'value'],
  set_checked: ['setChecked', 'target', 'value'],
  press: ['press', 'key'],
  drag: ['drag', 'target', 'to'],
  upload: ['upload', 'target', 'value'],
  download: ['download', 'target'],
  scroll: ['scroll', 'to'],
  wait_for: ['waitFor'],
  answer_dialog: ['answerDialog'],
  confirm: ['confirmIfAsked', 'action'],
  read: ['read'],
};

const CHECKS: Record<Check['check'], Spelling> = {
  request: ['expectRequest', 'method', 'path'],
  storage: ['expectStorage'],
  text: ['expectText', 'text'],
  row: ['expectRow', 'list', 'key'],
  target: ['expectTarget', 'target'],
};

const LOCATORS: Record<Locator['by'], Spelling> = {
  role: ['byRole', 'role', 'name'],
  attribute: ['byAttribute', 'name', 'value'],
  label: ['byLabel', 'text'],
  role_text: ['byRoleText', 'role', 'text'],
  css: ['byCss', 'selector'],
  text: ['byText', 'text'],
  position: ['byPosition', 'selector'],
};

/** By the field that tells the kinds apart. The generator writes calls from this table, and the builders undo them. */
export const SPELLINGS = { do: STEPS, check: CHECKS, by: LOCATORS };
export const OPEN = STEPS.open;
export const TARGET: Spelling = ['target', 'description', 'locators'];
export const PARAM: Spelling = ['param', 'param'];

type Builder = (...values: never[]) => object;

function builderOf([name, ...fields]: Spelling, fixed: object = {}): [string, Builder] {
  const build = (...values: unknown[]): object => ({
    ...fixed,
    ...Object.fromEntries(fields.map((field, index) => [field, values[index]])),
    ...(values[fields.length] as object | undefined),
  });
  return [name, build];
}

/** What `commands.mjs` spells recipes with. */
export const builders: Record<string, Builder> = Object.fromEntries([
  ...Object.entries(SPELLINGS).flatMap(([tag, kinds]) =>
    Object.entries(kinds).map(([kind, spelling]) => builderOf(spelling, { [tag]: kind })),
  ),
  builderOf(TARGET),
  builderOf(PARAM),
  ['inRow', (list: List, key: Value, target: Target): Target => ({ ...target, row: { list, key } })],
]);
