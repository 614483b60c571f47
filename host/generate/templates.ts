import { join } from 'node:path';
import { RoteError } from '../../shared/result/result.ts';
import { readText } from '../files/json-file.ts';
import { DIST, LICENCES_FILE } from '../package-paths.ts';

const NAMES = [
  'index.mjs',
  'runtime.mjs',
  LICENCES_FILE,
  'script-helpers.mjs',
  'commands.mjs.tpl',
  'README.md.tpl',
  'test-task.md.tpl',
] as const;
export type Templates = Record<(typeof NAMES)[number], string>;

export async function loadTemplates(): Promise<Templates> {
  const read = async (name: string): Promise<[string, string]> => {
    const path = join(DIST, 'templates', name);
    const text = await readText(path);
    if (text === undefined) throw new RoteError('state_error', `${path} is missing.`, 'Run `npm run build`.');
    return [name, text];
  };
  return Object.fromEntries(await Promise.all(NAMES.map(read))) as Templates;
}
