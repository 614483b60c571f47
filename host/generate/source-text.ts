const WIDTH = 120;
const INDENT = '  ';
/** Characters that could end a line, or hide or reorder what a reader sees. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Cs}\u200b\ufeff]/gu;

/** Source code, as opposed to data. Only names that Rote made may be put in one. */
export class Code {
  constructor(
    readonly name: string,
    readonly args?: unknown[],
  ) {}
}

/** JSON data and `Code` as JavaScript, on one line where that fits. `used` is the width already taken. */
export function print(value: unknown, indent: string = '', used: number = indent.length): string {
  const line = printFlat(value);
  const group = groupOf(value);
  if (!group || group.items.length === 0 || used + line.length < WIDTH) return line;
  const [only] = group.items;
  if (value instanceof Code && group.items.length === 1) return `${group.open}${print(only?.[1], indent, WIDTH)})`;
  const inner = indent + INDENT;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) {
    const filled = wrap(
      value.map((item) => `${quote(item)},`),
      WIDTH - inner.length,
    );
    return ['[', ...filled.map((line) => inner + line), `${indent}]`].join('\n');
  }
  const lines = group.items.map(
    ([label, item]) => `${inner}${label}${print(item, inner, inner.length + label.length)},`,
  );
  return [group.open, ...lines, indent + group.close].join('\n');
}

/** Text for a comment or a table cell: one line, which cannot end a block comment. */
export function inertLine(text: string): string {
  return text.replace(UNSEEN, ' ').replace(/\s+/g, ' ').replaceAll('*/', '* /').trim();
}

export function inertMarkdown(text: string): string {
  return inertLine(text)
    .replace(/[\\`*[\]<>|#&~$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[-+=]/gu, '\\$&')
    .replace(/:(?=\/\/)|(?<=\bwww)\./gi, '\\$&');
}

/** Breaks text between its words, or between the given pieces. */
export function wrap(text: string | string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of typeof text === 'string' ? text.split(' ') : text) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Fills each `{{name}}` in one pass, so that a value is never searched for placeholders. */
export function fillTemplate(template: string, values: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (_whole, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`The template needs a value for ${name}.`);
    return value;
  });
}

interface Group {
  open: string;
  items: [label: string, value: unknown][];
  close: string;
}

function groupOf(value: unknown): Group | undefined {
  if (value instanceof Code) {
    return value.args && { open: `${value.name}(`, items: value.args.map((item) => ['', item]), close: ')' };
  }
  if (Array.isArray(value)) return { open: '[', items: value.map((item) => ['', item]), close: ']' };
  if (typeof value !== 'object' || value === null) return undefined;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return { open: '{', items: entries.map(([key, item]) => [`${printKey(key)}: `, item]), close: '}' };
}

function printFlat(value: unknown): string {
  const group = groupOf(value);
  if (!group) {
    if (value instanceof Code) return value.name;
    return typeof value === 'string' ? quote(value) : JSON.stringify(value);
  }
  const items = group.items.map(([label, item]) => label + printFlat(item)).join(', ');
  const padding = group.open === '{' && items ? ' ' : '';
  return `${group.open}${padding}${items}${padding}${group.close}`;
}

function printKey(key: string): string {
  // Written plainly, this key would set the object's prototype.
  if (key === '__proto__') return `[${quote(key)}]`;
  return /^[a-z_]\w*$/i.test(key) ? key : quote(key);
}

function quote(text: string): string {
  const escaped = text
    .replace(/[\\']/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}
