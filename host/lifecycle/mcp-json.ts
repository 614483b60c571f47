import { editServerFile, ServerFile } from '../files/server-file.ts';

export interface Registration {
  status: 'added' | 'unchanged' | 'served_by_rote';
  /** The entry that offers the app's tools. */
  name: string;
  path: string;
}

type Variables = Record<string, string>;

const LEFT_ALONE = 'The file was left as it is. Mend it, then run `rote register`.';
const ROTE_PROGRAM = /(^|[/\\])rote(-mcp)?(@[\w.-]+|\.js|\.cmd|\.exe)?$/i;

/** Adds a generated server to an MCP client's file. */
export async function registerServer(path: string, app: string, entry: string, env?: Variables): Promise<Registration> {
  return (await editServerFile(path, LEFT_ALONE, (text) => withServer(text, path, app, entry, env))).registration;
}

export function withServer(
  given: string,
  path: string,
  app: string,
  entry: string,
  env?: Variables,
): { registration: Registration; edited: string } {
  const file = new ServerFile(given, path, 'mcpServers', LEFT_ALONE);
  const { servers } = file;
  const own = servers.find(({ words }) => words.includes(entry));
  const present = own ?? servers.find(({ name, words }) => servesApp(name, words, app));
  if (present)
    return { registration: { status: own ? 'unchanged' : 'served_by_rote', name: present.name, path }, edited: given };
  // Another server may have the app's name.
  let name = app;
  for (let count = 2; servers.some((server) => server.name === name); count += 1) name = `${app}-${count}`;
  return {
    registration: { status: 'added', name, path },
    edited: file.with(name, { command: 'node', args: [entry], env }),
  };
}

/** Whether the entry is `rote serve`, and not one that `--apps` keeps to other apps. */
function servesApp(name: string, words: string[], app: string): boolean {
  const line = words.join(' ');
  const isRote = name === 'rote' || (words.some((word) => ROTE_PROGRAM.test(word)) && words.includes('serve'));
  const apps = /--apps[ =](\S+)/.exec(line)?.[1]?.toLowerCase().split(',');
  return isRote && (apps?.includes(app) ?? true);
}
