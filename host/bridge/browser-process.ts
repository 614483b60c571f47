import { type RunProgram, runProgram } from '../run-program.ts';

/** The process of the browser that has started this host. On Windows a cmd.exe stands between, and ends with the host. */
export async function browserProcess(
  parent: number = process.ppid,
  system: string = process.platform,
  run: RunProgram = runProgram,
): Promise<number> {
  if (system !== 'win32') return parent;
  const query = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${parent}').ParentProcessId`;
  const answer = await run('powershell', ['-NoProfile', '-NonInteractive', '-Command', query]).catch(() => undefined);
  return Number(answer) || parent;
}
