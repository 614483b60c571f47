import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs one of the system's programs, with no shell, and resolves with what it printed. */
export type RunProgram = (program: string, args: string[]) => Promise<string>;

export const runProgram: RunProgram = async (program: string, args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args, { timeout: 10_000, windowsHide: true })).stdout;
