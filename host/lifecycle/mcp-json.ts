import { readFile, realpath } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { RoteError } from '../../shared/result/result.ts';
import { parseJson, unlessMissing } from '../files/json-file.ts';

export interface Registration {
  status: 'added' | 'unchanged' | 'served_by_rote';
  /** The entry that offers the app's tools. */
  name: string;
  path: string;
}

type Variables = Record<string, string>;

interface Entry {
  command?: unknown;
  args?: unknown;
}

const LEFT_ALONE = 'The file was left as it is. Mend it, then run `rote register`.';
const ROTE_PROGRAM = /(^|[/\\])rote(-mcp)?(@[\w.-]+|\.js|\.cmd|\.exe)?$/i;

/** Adds a generated server to an MCP client's file. Only text is inserted, so everything else stays byte for byte. */
export async function registerServer(path: string, app: string, entry: string, env?: Variables): Promise<Registration> {
  const bytes = (await unlessMissing(readFile(path))) ?? Buffer.alloc(0);
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new RoteError('invalid_input', `${path} is not UTF-8 text.`, LEFT_ALONE);
  const start = text.startsWith('\ufeff') ? 1 : 0;
  const body = text.slice(start);
  const { registration, edited } = withServer(body, path, app, entry, env);
  // A link to a shared file stays a link.
  if (edited !== body) await writeFile((await unlessMissing(realpath(path))) ?? path, text.slice(0, start) + edited);
  return registration;
}

export function withServer(
  given: string,
  path: string,
  app: string,
  entry: string,
  env?: Variables,
): { registration: Registration; edited: string } {
  const text = given.trim() === '' ? '{}\n' : given;
  const data = parseJson(text, path, LEFT_ALONE) as { mcpServers?: Record<string, Entry | null> };
  const root = parseTree(text) as Node;
  const holder = root.type === 'object' ? findNodeAtLocation(root, ['mcpServers']) : root;
  const twin = root.children?.filter(({ children }) => children?.[0]?.value === 'mcpServers')[1];
  if (twin || (holder && holder.type !== 'object')) {
    const line = text.slice(0, (twin ?? holder)?.offset).split(/\r\n?|\n/).length;
    throw new RoteError(
      'invalid_input',
      `${path} needs one "mcpServers" object, and has something else at line ${line}.`,
      LEFT_ALONE,
    );
  }
  const servers = Object.entries(data.mcpServers ?? {}).map(([name, server]) => ({
    name,
    words: [server?.command, server?.args].flat().filter((word) => typeof word === 'string'),
  }));
  const own = servers.find(({ words }) => words.includes(entry));
  const present = own ?? servers.find(({ name, words }) => servesApp(name, words, app));
  if (present)
    return { registration: { status: own ? 'unchanged' : 'served_by_rote', name: present.name, path }, edited: given };
  // Another server may have the app's name.
  let name = app;
  for (let count = 2; servers.some((server) => server.name === name); count += 1) name = `${app}-${count}`;
  const server = { command: 'node', args: [entry], env };
  const edits = holder ? append(text, holder, name, server) : append(text, root, 'mcpServers', { [name]: server });
  return { registration: { status: 'added', name, path }, edited: applyEdits(text, edits) };
}

/** Whether the entry is `rote serve`, and not one that `--apps` keeps to other apps. */
function servesApp(name: string, words: string[], app: string): boolean {
  const line = words.join(' ');
  const isRote = name === 'rote' || (words.some((word) => ROTE_PROGRAM.test(word)) && words.includes('serve'));
  const apps = /--apps[ =](\S+)/.exec(line)?.[1]?.toLowerCase().split(',');
  return isRote && (apps?.includes(app) ?? true);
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
