import { hashData } from '../../shared/recipe/hash.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import type { Check, Step } from '../../shared/recipe/step.ts';
import type { List, Locator, Target } from '../../shared/recipe/target.ts';
import { describeStep } from '../../shared/recipe/wording.ts';
import { PARAM, SPELLINGS, type Spelling, TARGET } from './builders.ts';
import { Code, inertLine, print, wrap } from './source-text.ts';

const NAME_WORDS = 6;
/** The fields of steps, checks and views that hold a target. */
const TARGET_FIELDS = new Set(['target', 'to', 'whenOn', 'guard']);

/**
 * Spells the parts of recipes as builder calls, and gives each list, target and shared sequence a name.
 * Names are handed out in the order of first use, so a tool added at the end changes none.
 */
export class AppHelpers {
  readonly definitions: string[] = [];
  readonly buildersUsed = new Set<string>();
  private readonly names = new Map<string, string>();

  constructor(private readonly taken: Set<string>) {}

  call([name, ...fields]: Spelling, data: object): Code {
    this.buildersUsed.add(name);
    const entries = Object.entries(data).filter(([, value]) => value !== undefined);
    const rest = entries.filter(([field]) => !fields.includes(field));
    const positional = fields.map((field) => (data as Record<string, unknown>)[field]);
    return new Code(name, rest.length > 0 ? [...positional, Object.fromEntries(rest)] : positional);
  }

  step({ do: kind, ...fields }: Step, recipe: Recipe): Code {
    return this.call(SPELLINGS.do[kind], this.fields(fields, recipe));
  }

  check({ check: kind, ...fields }: Check, recipe: Recipe): Code {
    return this.call(SPELLINGS.check[kind], this.fields(fields, recipe));
  }

  sequence(steps: Step[], recipe: Recipe): Code {
    const summary = wrap(inertLine(`${steps.map(describeStep).join('. ')}.`), 114);
    const comment =
      summary.length > 1 ? `/**\n${summary.map((line) => ` * ${line}\n`).join('')} */\n` : `/** ${summary} */\n`;
    const ends = [steps[0], steps.at(-1)].flatMap((step) => (step ? wordsOfStep(step) : []));
    const name = this.define(steps, [ends.join(' ')], () => steps.map((step) => this.step(step, recipe)), comment);
    return new Code(`...${name}`);
  }

  /** The fields of a step, check or view, with their targets, lists and parameters spelled out. */
  fields(data: object, recipe: Recipe): object {
    const spell = (field: string, value: unknown): unknown => {
      if (typeof value !== 'object' || value === null) return value;
      if (TARGET_FIELDS.has(field)) return this.target(value as Target, recipe);
      if (field === 'list') return this.list(value as List, recipe);
      return 'param' in value ? this.call(PARAM, value) : value;
    };
    return Object.fromEntries(Object.entries(data).map(([field, value]) => [field, spell(field, value)]));
  }

  private target({ row, ...target }: Target, recipe: Recipe): Code {
    const words = wordsOfTarget(target);
    const spell = (): Code =>
      this.call(TARGET, { ...target, locators: target.locators.map((each) => this.locator(each)) });
    const named = new Code(this.define(target, [words, `${recipe.id} ${words}`], spell));
    if (!row) return named;
    return this.call(['inRow', 'list', 'key', 'target'], { ...this.fields(row, recipe), target: named });
  }

  private locator({ by, ...fields }: Locator): Code {
    return this.call(SPELLINGS.by[by], fields);
  }

  private list(list: List, { id, intent }: Recipe): Code {
    const entity = plainWords(intent.entity).slice(0, NAME_WORDS).join(' ') || 'main';
    return new Code(this.define(list, [`${entity} rows`, `${id} rows`], () => list));
  }

  private define(data: unknown, proposals: string[], spell: () => unknown, comment: string = ''): string {
    const key = hashData(data);
    const known = this.names.get(key);
    if (known) return known;
    const value = spell();
    const candidates = proposals.map(camelCase);
    let name = candidates.find((candidate) => !this.taken.has(candidate));
    for (let count = 2; name === undefined || this.taken.has(name); count += 1) name = `${candidates[0]}${count}`;
    this.taken.add(name);
    this.names.set(key, name);
    const start = `const ${name} = `;
    this.definitions.push(`${comment}${start}${print(value, '', start.length)};`);
    return name;
  }
}

function wordsOfStep(step: Step): string[] {
  const subject = 'target' in step && step.target ? plainWords(step.target.description).slice(0, 2) : [];
  return [step.do, ...subject];
}

/** At least two words, so that the name has a capital letter and cannot be a tool's or a keyword. */
function wordsOfTarget({ description }: Pick<Target, 'description'>): string {
  const words = plainWords(description);
  const short = words.length > NAME_WORDS ? [...words.slice(0, NAME_WORDS - 1), ...words.slice(-1)] : words;
  return [...(short.length < 2 ? ['the'] : []), ...(short.length === 0 ? ['element'] : short)].join(' ');
}

function plainWords(text: string): string[] {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z][a-z\d]{0,19}/g) ?? [];
  return words.filter((word) => !['the', 'a', 'an', 's'].includes(word));
}

function camelCase(words: string): string {
  return words.replace(/[ _]+(.?)/g, (_whole, first: string) => first.toUpperCase());
}
