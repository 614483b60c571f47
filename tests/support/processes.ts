import { execFileSync } from 'node:child_process';

export interface RunningProcess {
  pid: number;
  parent: number;
  megabytes: number;
  command: string;
}

/** Every living process. One that has ended and only waits for its parent to notice is left out. */
export function listProcesses(): RunningProcess[] {
  const listing = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,rss=,stat=,args='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return listing.split('\n').flatMap((line) => {
    const [, pid, parent, kilobytes, state, command = ''] =
      /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line) ?? [];
    if (!pid || state?.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), megabytes: Number(kilobytes) / 1024, command }];
  });
}

export function descendantsOf(pid: number, all = listProcesses()): RunningProcess[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

/** Those of the processes that are still running. */
export function survivors(processes: RunningProcess[]): RunningProcess[] {
  return listProcesses().filter((now) =>
    processes.some(({ pid, command }) => pid === now.pid && command === now.command),
  );
}
