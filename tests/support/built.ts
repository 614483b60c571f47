import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/root.ts';

let building: Promise<unknown> | undefined;

/** Brings dist/ up to date, which is quick when it is. Tests that need no build do not pay for one. */
export async function ensureBuilt(): Promise<void> {
  building ??= promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/build/main.ts'], { cwd: ROOT });
  await building;
}
