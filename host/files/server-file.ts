import { readFile, realpath } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { RoteError } from '../../shared/result/result.ts';
import { parseJson, unlessMissing } from './json-file.ts';

interface Entry {
  command?: unknown;
  args?: unknown;
}

/** Reads an MCP client's file, which need not exist, and writes back what `edit` makes of its text. */
export async function editServerFile<Result extends { edited: string }>(
  path: string,
  hint: string,
  edit: (text: string) => Result,
): Promise<Result> {
  const bytes = (await unlessMissing(readFile(path))) ?? Buffer.alloc(0);
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new RoteError('invalid_input', `${path} is not UTF-8 text.`, hint);
  const start = text.startsWith('\ufeff') ? 1 : 0;
  const body = text.slice(start);
  const result = edit(body);
  // A link to a shared file stays a link.
  if (result.edited !== body)
    await writeFile((await unlessMissing(realpath(path))) ?? path, text.slice(0, start) + result.edited);
  return result;
}

/** The text of an MCP client's file, whose servers stand under `key`. */
export class ServerFile {
  /** Each with the words of its command line. */
  readonly servers: { name: string; words: string[] }[];
  private readonly text: string;
  private readonly root: Node;
  private readonly holder?: Node;

  constructor(
    given: string,
    path: string,
    private readonly key: string,
    hint: string,
  ) {
    this.text = given.trim() === '' ? '{}\n' : given;
    const data = parseJson(this.text, path, hint) as Record<string, Record<string, Entry | null>>;
    this.root = parseTree(this.text) as Node;
    this.holder = this.root.type === 'object' ? findNodeAtLocation(this.root, [key]) : this.root;
    const twin = this.root.children?.filter(({ children }) => children?.[0]?.value === key)[1];
    if (twin || (this.holder && this.holder.type !== 'object')) {
      const line = this.text.slice(0, (twin ?? this.holder)?.offset).split(/\r\n?|\n/).length;
      throw new RoteError(
        'invalid_input',
        `${path} needs one "${key}" object, and has something else at line ${line}.`,
        hint,
      );
    }
    this.servers = Object.entries(data[key] ?? {}).map(([name, server]) => ({
      name,
      words: [server?.command, server?.args].flat().filter((word) => typeof word === 'string'),
    }));
  }

  /** The text with one more server. Only text is inserted, so everything else stays byte for byte. */
  with(name: string, server: object): string {
    const { text, holder, root, key } = this;
    return applyEdits(text, holder ? append(text, holder, name, server) : append(text, root, key, { [name]: server }));
  }
}

/** Adds a last property in the file's own indentation. The library's `modify` would reformat the property before it. */
function append(text: string, object: Node, key: string, value: object): Edit[] {
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer =
    /[ \t]*/.exec(
      text
        .slice(0, object.offset)
        .split(/\r\n?|\n/)
        .at(-1) ?? '',
    )?.[0] ?? '';
  const inner = newline + outer + unit;
  const property = `${inner}${JSON.stringify(key)}: ${JSON.stringify(value, null, unit).replaceAll('\n', inner)}`;
  const close = object.offset + object.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const last = object.children?.at(-1);
  const lastEnd = last && last.offset + last.length;
  const addition = property + (/[\r\n]/.test(text.slice(end, close)) ? '' : newline + outer);
  if (lastEnd === undefined || nextToken(text, lastEnd) === ',') return [{ offset: end, length: 0, content: addition }];
  return [{ offset: lastEnd, length: end - lastEnd, content: `,${text.slice(lastEnd, end)}${addition}` }];
}

function nextToken(text: string, offset: number): string | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()];
}
