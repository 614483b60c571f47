import { cpus, loadavg } from 'node:os';

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1] ?? Number.NaN;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** A Markdown table whose first row is its header. */
export function table([header = [], ...rows]: (string | number)[][]): string {
  const line = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

export function machine(): string {
  return `${cpus().length} cores (${cpus()[0]?.model}), load ${loadavg()[0]?.toFixed(1)}, Node ${process.versions.node}`;
}

/** Prints whether a target is met. A miss fails the run. */
export function holdTo(target: string, measured: string, isMet: boolean): void {
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${target}: ${measured}`);
  if (!isMet) process.exitCode = 1;
}
