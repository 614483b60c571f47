import { actionOf } from '../language/actions.ts';
import { formatHinted } from '../language/day-formats.ts';
import { inLatin } from '../language/latin.ts';
import { markIn } from '../language/numbers.ts';
import { phraseTest, snakeCase, unusedName, wordsOf } from '../language/words.ts';
import type { InputField } from '../page/scan/page-map.ts';
import type { Parameter } from '../recipe/recipe.ts';
import { clip } from '../result/limits.ts';
import { isVerb } from '../risk/words.ts';
import { isIdentifier } from './routes.ts';

/** Parameter names that Rote itself gives to every tool, or to every list. */
const RESERVED = new Set(['repeat', 'limit', 'offset']);
const PROMPT_WORDS = new Set('your the a an please here optional input txt no specified selected clear'.split(' '));
/** Markup names a choice for the id that it sends, and a tool takes the option's text. */
const ID_PART = /^id[-_]|[-_]ids?(\[\])?$|(?<=[a-z])Ids?$/g;
const LEADING_VERB = /^(please )?(enter|type|select|choose|write|leave|add|new) /i;
const COMMON_NAMES = 'title name subject description body content comment message tag tags text note'.split(' ');
/** Words, and no abbreviation or code such as `mm` or `f12`. */
const READABLE = /^(?=.*([aeiouy][^aeiouy_]|[^aeiouy_][aeiouy]))[a-z_]+$/;
const MOST = {
  /** A label of more words is a question or a hint. A name in markup may be longer, since it spells more out. */
  labelWords: 3,
  markupWords: 5,
  labelCharacters: 80,
  /** More options are the app's data, and would crowd a tool's schema. */
  options: 25,
  /** Of options that are data, a few show a model what kind is wanted. */
  examples: 3,
  exampleCharacters: 40,
};

const FORMAT_BY_TYPE: Record<string, string> = {
  email: 'email',
  url: 'uri',
  date: 'date',
  'datetime-local': 'local-date-time',
  time: 'local-time',
  month: 'month',
  week: 'week',
  color: 'color',
  tel: 'phone',
  numeric: 'numeric',
};
/** A plain text field whose name says that it wants more than any text. */
const FORMAT_BY_WORD: [string, (text: string) => boolean][] = [
  ['email', phraseTest('email,e mail')],
  ['date', phraseTest('date,deadline,birthday,datum,fecha')],
  ['color', phraseTest('color,colour')],
  ['phone', phraseTest('phone,telephone,tel,telefon,mobile,fax,téléphone,teléfono,電話')],
  ['host', phraseTest('host,hostname,domain')],
  ['uri', phraseTest('url,website,homepage')],
  [
    'numeric',
    phraseTest(
      'hours,minutes,estimated time,duration,weight,stock,price,amount,quantity,qty,cost,preis,betrag,menge,prix,precio',
    ),
  ],
];
const FORMAT_NOTES: Record<string, string> = {
  date: 'YYYY-MM-DD',
  numeric: 'a number such as 1250 or 12.5',
  'local-date-time': 'YYYY-MM-DDTHH:MM',
  'local-time': 'HH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  color: '#rrggbb',
};

export const namesTags: (text: string) => boolean = phraseTest('tag,tags,keywords,schlagworte,étiquettes,etiquetas');

/** "Move to…" and "Assign to" ask where a record goes. */
export function namesDestination(label: string): boolean {
  return /^\w+ to\W*$/i.test(label) && (isVerb(label) || actionOf(label) === 'rename');
}

function shortName(text: string, mostWords: number = MOST.labelWords): string {
  const words = wordsOf(text.replace(/\(.*\)/, '').replace(LEADING_VERB, '')).filter((word) => !PROMPT_WORDS.has(word));
  return words.length <= mostWords && !text.trim().endsWith('?') ? snakeCase(words.join(' '), mostWords) : '';
}

/** A field's parameter name: its label where that is short and in English, else what its markup calls it. */
export function parameterName(field: InputField, language: string, taken: string[], fallback: string): string {
  if (namesDestination(field.label)) return unusedName('to', (name) => taken.includes(name));
  // In a picker of two lists, the words that name the left list, such as "available", are no part of the field's name.
  const sideless = (text: string): string =>
    field.transfer ? text.replace(/^available |[-_ ](old|from|source|left)$/gi, '') : text;
  const fromMarkup = shortName(
    sideless(field.name)
      .replace(/^.*\[(\w+)\](\[\])?$/, '$1')
      .replace(ID_PART, ''),
    MOST.markupWords,
  );
  const common = wordsOf(`${field.label} ${field.placeholder} ${field.hint}`).flatMap(
    (word) => COMMON_NAMES.find((name) => word === name || (name !== 'tag' && word.startsWith(name))) ?? [],
  );
  // The markup's name is used where the label is doubtful. The text before an editor, for one, is often its tab or
  // toolbar.
  const trustsMarkup =
    field.label === field.placeholder ||
    (/^add /i.test(field.label) && COMMON_NAMES.concat('email').includes(fromMarkup)) ||
    (language !== 'en' && READABLE.test(fromMarkup)) ||
    (field.multiline && COMMON_NAMES.includes(fromMarkup) && !COMMON_NAMES.includes(shortName(field.label)));
  // An editor's label may only say what kind of block the caret is in.
  if (field.multiline && /^paragraph\b/i.test(field.label) && !taken.includes(fallback)) return fallback;
  const label = trustsMarkup && fromMarkup ? '' : shortName(sideless(field.label));
  const [name = fallback, ...others] = [
    label,
    fromMarkup,
    shortName(field.placeholder),
    common[0] ?? '',
    snakeCase(field.label, MOST.labelWords),
    snakeCase(inLatin(field.label || field.placeholder), MOST.labelWords),
  ].filter(Boolean);
  const isTaken = (candidate: string): boolean => taken.includes(candidate) || RESERVED.has(candidate);
  return [name, `new_${name}`, ...others].find((each) => !isTaken(each)) ?? unusedName(`new_${name}`, isTaken);
}

/**
 * Whether options can be an enum. Those with plain values are part of the app; those with ids are its data, and change.
 */
function areFixed(options: NonNullable<InputField['options']>): boolean {
  const isCounted =
    options.every(({ value }) => isIdentifier(value)) && !options.every(({ value, text }) => value === text);
  return (
    options.length <= MOST.options && !isCounted && new Set(options.map(({ text }) => text)).size === options.length
  );
}

export function examplesOf(labels: string[]): string {
  const quoted = labels.slice(0, MOST.examples).map((label) => `"${label.slice(0, MOST.exampleCharacters)}"`);
  return `such as ${quoted.join(', ')}`;
}

/** A placeholder that starts with a number shows the form that a value must have. */
function exampleIn({ placeholder }: InputField): string | undefined {
  return /^\d/.test(placeholder) ? placeholder : undefined;
}

export function labelFor(field: InputField): string {
  return [field.label, field.placeholder].find((text) => text && text !== exampleIn(field)) ?? field.name;
}

/** The JSON Schema for a field. `offered` are the options that its popup showed. */
export function parameterFor(field: InputField, offered: string[] = []): Parameter {
  const label = clip(labelFor(field), MOST.labelCharacters);
  switch (field.kind) {
    case 'toggle':
      return { type: 'boolean', description: label };
    case 'file':
      return {
        type: 'object',
        description: `${label || 'A file'}: {name, text} or {name, base64}`,
        required: ['name'],
        properties: {
          name: { type: 'string' },
          mime_type: { type: 'string' },
          text: { type: 'string' },
          base64: { type: 'string' },
        },
      };
    case 'choice': {
      const texts = field.options?.map(({ text }) => text) ?? offered;
      const isFixed = field.options !== undefined && areFixed(field.options);
      const one: Parameter = isFixed ? { type: 'string', enum: texts } : { type: 'string' };
      const description = isFixed ? label : `${label || 'An option'}, by name, ${examplesOf(texts)}`;
      return field.multiple ? { type: 'array', items: one, description } : { ...one, description };
    }
    case 'text': {
      const { minimum, maximum, maxLength } = field.limits;
      if (/^(number|range)$/.test(field.type))
        return {
          type: 'number',
          description: label,
          ...(minimum !== undefined && { minimum }),
          ...(maximum !== undefined && { maximum }),
        };
      const holdsNumber =
        (/^-?\d+$/.test(field.value) || [field.value, field.hint].some(markIn)) &&
        !COMMON_NAMES.includes(shortName(label));
      const format =
        FORMAT_BY_TYPE[field.type] ??
        (formatHinted(`${field.hint} ${field.label}`) && !/h+:m/i.test(field.hint) ? 'date' : undefined) ??
        (field.multiline
          ? undefined
          : FORMAT_BY_WORD.find(([, says]) =>
              says(`${field.name} ${field.label} ${/date/.test(field.hint) ? field.hint : ''}`),
            )?.[0]) ??
        (holdsNumber ? 'numeric' : undefined);
      const note = format && FORMAT_NOTES[format];
      const example = exampleIn(field);
      return {
        type: 'string',
        description: note ? `${label}, as ${note}` : example ? `${label}, ${examplesOf([example])}` : label,
        ...(format && { format }),
        ...(maxLength && { maxLength }),
      };
    }
  }
}

const choosesNothing = phraseTest(
  'none,no,not set,nothing,select,choose,loading,searching,results,keine,aucun,ninguno',
);

/** An option that is a real value, and harmless to rehearse. The last is least likely to be a heading or "none". */
export function optionToTry(options: { text: string; selected: boolean }[]): string | undefined {
  const isValue = ({ text }: { text: string }): boolean =>
    /[\p{L}\p{N}]/u.test(text) &&
    !choosesNothing(text) &&
    !/^(delete|clear|wipe|create|logout|run|send|pay|cancel)$/.test(actionOf(text) ?? '');
  const distinct = options.filter(({ text }) => options.filter((other) => other.text === text).length === 1);
  return distinct.findLast((option) => !option.selected && isValue(option))?.text;
}
