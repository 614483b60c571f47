import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

type Run = (program: string, args: string[]) => Promise<{ stdout: string }>;

const runHidden: Run = (program, args) => promisify(execFile)(program, args, { windowsHide: true });

/** The process of the browser that has started this host. On Windows a cmd.exe stands between, and ends with the host. */
export async function browserProcess(
  parent: number = process.ppid,
  system: string = process.platform,
  run: Run = runHidden,
): Promise<number> {
  if (system !== 'win32') return parent;
  const query = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${parent}').ParentProcessId`;
  const answer = await run('powershell', ['-NoProfile', '-NonInteractive', '-Command', query]).catch(() => undefined);
  return Number(answer?.stdout) || parent;
}
